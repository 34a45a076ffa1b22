"""The lobby's layout, and its ways to start a game: how many play, against whom, and by which rules."""

from functools import partial
from urllib.parse import urlsplit

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from fivehundred_client import Json
from fivehundred_client.protocol import Catalogue

from ...session.bot_games import opponents_level, play_now
from ...session.exercises import Learner, is_new, puzzles
from ...session.session import Session, player_counts, with_players
from ...words.language import t
from ...words.text import semicolons
from ..base_screen import Go
from ..canvas import Button, Canvas, Picture, Press, draw_buttons, numbered, press_key
from ..cards import draw_card
from ..course import CourseScreen
from ..daily import enter_daily
from ..palette import FELT, FELT_TEXT, GOLD, TEXT
from ..rulebook import show_rules
from ..settings import SettingsDraft, SettingsForm
from ..table.exercise import go_through
from .listing import ListingScreen

# The server sends changes to the list of tables, but not to that of tournaments.
_RELIST_SECONDS = 10


class LobbyScreen(ListingScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._house_rules: list[str] = []
        self._catalogue: Catalogue | None = None
        # How many are to play, once the player has said.
        self._players: int | None = None

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_banner, id="banner")
        yield Picture(self._draw_ways, id="ways")
        yield Picture(self.draw_tables, id="tables")
        yield Picture(self.draw_details, id="details")
        yield Picture(self.draw_keys, id="keys")

    def on_mount(self) -> None:
        self.spawn(self._load())
        relist = self.list_tournaments
        self.set_interval(_RELIST_SECONDS, lambda: self.run_worker(relist(), group="list", exclusive=True))

    def on_key(self, event: events.Key) -> None:
        ways = [*self._counts(), *self._with_bots(), *self._with_people(), *self._practice()]
        # Where there is no seat to take, Enter watches too.
        keys = [*self.keys(), *(key._replace(key="enter") for key in self.keys() if key.key == "w")]
        press_key(event, [*ways, *self._settings(), *keys, *self._more_keys(), *self.notice_buttons])

    async def _load(self) -> None:
        await self.app.attempt(self._load_rules())
        await self.load_list()

    async def _load_rules(self) -> None:
        self._catalogue, rules = await self.session.catalogue(), self.session.profile.rules
        self._house_rules = (await self.session.rulebook(rules))["house_rules"] if rules else []
        self.redraw()

    def _counts(self) -> list[Button]:
        def choose(players: int) -> None:
            self._players = players
            self.redraw()

        if not self._catalogue:
            return []
        chosen = self._players or self._catalogue["default"]["players"]
        return [
            Button(str(count), t.form.word(value=count), partial(choose, count), main=count == chosen)
            for count in player_counts(self._catalogue)
        ]

    async def _choose_rules(self, for_a_table: bool = False) -> None:
        session, catalogue = self.session, await self.session.catalogue()

        async def apply(fields: Json) -> None:
            table = await self.session.create(fields) if for_a_table else None
            self._players = fields["rules"]["players"]
            # Who turned up tonight is no house rule, so the number is not remembered.
            self.remember(rules=await self.session.for_players(fields["rules"]))
            if table:
                self.post_message(Go(table))
            else:
                await self._load_rules()

        # What was remembered from another server may name options that this one lacks.
        known = {k: value for k, value in (session.profile.rules or {}).items() if k in catalogue["default"]}
        book = await self.app.attempt(session.rulebook(known, with_players("", self._players)))
        rules = book["rules"] if book else catalogue["default"]
        heading = t.lobby.new_table() if for_a_table else t.lobby.your_house_rules()
        verb = t.lobby.make_the_table() if for_a_table else t.common.save()
        draft = SettingsDraft(catalogue["settings"]) if for_a_table else None
        await self.app.push_screen_wait(SettingsForm(heading, verb, session, catalogue, rules, draft, apply))

    def _with_bots(self) -> list[Button]:
        play = Button("p", t.lobby.play_now(), partial(self.go, play_now, self.session, self._players), True)
        if not self._catalogue:
            return [play]
        levels: list[tuple[str, Press]] = []
        for level in self._catalogue["levels"]:
            about = t.list.labelled(first=level["label"], last=level["description"])
            levels.append((about, partial(self.remember, opponents=level["name"])))
        label = t.lobby.opponents_button(level=opponents_level(self.session.profile, self._catalogue))
        return [play, Button("o", label, partial(self.menu, t.lobby.your_opponents(), numbered(levels)))]

    def _with_people(self) -> list[Button]:
        rules, make_table = self.session.profile.rules, partial(self._choose_rules, for_a_table=True)
        quick = partial(self.go, partial(self.session.quick_play, players=self._players))
        return [
            Button("a", t.lobby.quick_play(), quick),
            *[Button("m", t.lobby.with_my_rules(), partial(quick, rules))] * bool(self._house_rules),
            Button("n", t.lobby.new_table(), partial(self.start, make_table)),
            Button("j", t.lobby.join_by_link(), partial(self.go, self.join_by_link)),
        ]

    def _practice(self) -> list[Button]:
        learn = t.lobby.i_am_new() if is_new(self.session) else t.lobby.learn()
        return [
            Button("i", learn, partial(self.start, self._learn)),
            Button("z", t.lobby.puzzles(), partial(self.start, self._solve_puzzles)),
            Button("d", t.lobby.daily_deal(), partial(self.go, enter_daily, self)),
        ]

    def _settings(self) -> list[Button]:
        rules = Button("h", t.lobby.house_rules(), partial(self.start, self._choose_rules))
        about = Button("b", t.about.short(), partial(self.start, self.show_about))
        return [rules, Button("l", t.lobby.language(), self.ask_for_language), about]

    def _more_keys(self) -> list[Button]:
        rules = partial(self.start, show_rules, self, self.session.profile.rules)
        return [Button("r", t.lobby.how_to_play(), rules), Button("q", t.common.quit(), self.app.exit)]

    async def _learn(self) -> None:
        self.app.push_screen(CourseScreen(await Learner.enrol(self.session), self.app.pop_screen))

    async def _solve_puzzles(self) -> None:
        await go_through(self.app, puzzles(self.session.client))

    def draw_keys(self, canvas: Canvas) -> None:
        super().draw_keys(canvas)
        draw_buttons(canvas, 0, self._more_keys(), align="right", flat=True)

    def _draw_ways(self, canvas: Canvas) -> None:
        if counts := self._counts():
            draw_buttons(canvas, 1, [Button(t.option.players(), ""), *counts])
        draw_buttons(canvas, 3, self._with_bots())
        draw_buttons(canvas, 5, self._with_people())

    def _draw_banner(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, FELT)
        for index, card in enumerate(("JK", "JH", "JD")):
            draw_card(canvas, Region(2 + index * 8, 1, 7, 3), card)
        words = Region(28, 1, canvas.width - 29, 3)
        who = t.lobby.who_where(name=self.session.user["name"], server=urlsplit(self.session.url).netloc)
        canvas.line(words, 0, (t.lobby.banner(), f"bold {GOLD}"), align="left")
        canvas.line(words, 1, (who, TEXT), align="left")
        if differences := semicolons(self._house_rules):
            canvas.line(words, 2, (t.lobby.my_rules(differences=differences), FELT_TEXT), align="left")
        draw_buttons(canvas, 0, self._settings(), align="right", flat=True)
        draw_buttons(canvas, 4, self._practice(), align="right", flat=True)
        if self.session.news.offline:
            self.draw_offline(canvas)
