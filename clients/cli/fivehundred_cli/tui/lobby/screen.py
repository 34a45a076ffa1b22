"""The lobby's layout and keys."""

from functools import partial
from urllib.parse import urlsplit

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from ...session.bot_games import play_now
from ...session.exercises import Learner, is_new, puzzles
from ...session.session import Session
from ...words.language import t
from ...words.text import semicolons
from ..buttons import Button, draw_buttons, press_key
from ..canvas import Canvas, Picture
from ..cards import draw_card
from ..course import CourseScreen
from ..daily import enter_daily
from ..exercise import go_through
from ..palette import FELT, FELT_TEXT, GOLD, TEXT
from ..rulebook import show_rules
from .listing import ListingScreen
from .new_game import NewGame

# The server sends changes to the list of tables, but not to that of tournaments.
_RELIST_SECONDS = 10


class LobbyScreen(ListingScreen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._new_game = NewGame(self)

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
        ways = [*self._new_game.counts(), *self._with_bots(), *self._with_people(), *self._practice()]
        # Where there is no seat to take, Enter watches too.
        keys = [*self.keys(), *(key._replace(key="enter") for key in self.keys() if key.key == "w")]
        press_key(event, [*ways, *self._settings(), *keys, *self._more_keys(), *self.notice_buttons])

    async def _load(self) -> None:
        await self._new_game.load()
        await self.load_list()

    def _with_bots(self) -> list[Button]:
        play = partial(self.go, play_now, self.session, self._new_game.players)
        return [Button("p", t.lobby.play_now(), play, main=True), *self._new_game.opponents()]

    def _with_people(self) -> list[Button]:
        new, rules = self._new_game, self.session.profile.rules
        make_table = partial(new.choose_rules, for_a_table=True)
        quick = partial(self.go, partial(self.session.quick_play, players=new.players))
        return [
            Button("a", t.lobby.quick_play(), quick),
            *[Button("m", t.lobby.with_my_rules(), partial(quick, rules))] * bool(new.house_rules),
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
        rules = Button("h", t.lobby.house_rules(), partial(self.start, self._new_game.choose_rules))
        return [rules, Button("l", t.lobby.language(), self.ask_for_language)]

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
        if counts := self._new_game.counts():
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
        if differences := semicolons(self._new_game.house_rules):
            canvas.line(words, 2, (t.lobby.my_rules(differences=differences), FELT_TEXT), align="left")
        draw_buttons(canvas, 0, self._settings(), align="right", flat=True)
        draw_buttons(canvas, 4, self._practice(), align="right", flat=True)
        if self.session.news.offline:
            self.draw_offline(canvas)
