"""The lobby's layout and keys."""

from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import urlsplit

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from ...session.exercises import Learner, is_new, puzzles
from ...session.session import Session
from ...words.language import t
from ...words.text import semicolons
from ..base_screen import BaseScreen
from ..buttons import Button, draw_buttons, press_key
from ..canvas import Canvas, Picture
from ..cards import draw_card
from ..course import CourseScreen
from ..daily import go_to_daily
from ..exercise import go_through
from ..palette import FELT, FELT_TEXT, GOLD, PANEL, TEXT
from ..rulebook import show_rules
from ..sheet import STEPS
from .listing import Listing, join_by_link
from .new_game import NewGame

# The server sends changes to the list of tables, but not to that of tournaments.
_RELIST_SECONDS = 10


class LobbyScreen(BaseScreen):
    def __init__(self, session: Session, linger: float = 1) -> None:
        super().__init__(session)
        self._linger = linger
        self._new_game, self._listing = NewGame(self), Listing(self)

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_banner, id="banner")
        yield Picture(self._draw_ways, id="ways")
        yield Picture(self._listing.draw_tables, id="tables")
        yield Picture(self._listing.draw_details, id="details")
        yield Picture(self._draw_keys, id="keys")

    def on_mount(self) -> None:
        self.run_worker(self._load())
        relist = self._listing.list_tournaments
        self.set_interval(_RELIST_SECONDS, lambda: self.run_worker(relist(), group="list", exclusive=True))

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        if event.key in STEPS:
            self._listing.view.step(STEPS[event.key])
        ways = [*self._new_game.counts(), *self._with_bots(), *self._with_people(), *self._practice()]
        press_key(
            event, [*ways, *self._settings(), *self._listing.buttons(), *self._keys(), *self.notice_buttons]
        )

    def on_mouse_scroll_down(self) -> None:
        self._listing.view.step(1)

    def on_mouse_scroll_up(self) -> None:
        self._listing.view.step(-1)

    async def _load(self) -> None:
        await self._new_game.load()
        await self._listing.load()

    def _button(
        self, key: str, label: str, task: Callable[[], Awaitable[None]], main: bool = False
    ) -> Button:
        return Button(key, label, partial(self.start, task), main)

    def _with_bots(self) -> list[Button]:
        play = self._button("p", t.lobby.play_now(), self._new_game.play_now, main=True)
        return [play, *self._new_game.opponents()]

    def _with_people(self) -> list[Button]:
        starting = self._new_game
        own_rules = partial(starting.quick_play, self.session.profile.rules)
        return [
            self._button("a", t.lobby.quick_play(), starting.quick_play),
            *[self._button("m", t.lobby.with_my_rules(), own_rules)] * bool(starting.house_rules),
            self._button("n", t.lobby.new_table(), partial(starting.choose_rules, for_a_table=True)),
            self._button("j", t.lobby.join_by_link(), partial(join_by_link, self)),
        ]

    def _practice(self) -> list[Button]:
        return [
            self._button("i", t.lobby.i_am_new() if is_new(self.session) else t.lobby.learn(), self._learn),
            Button("z", t.lobby.puzzles(), self._puzzles),
            self._button("d", t.lobby.daily_deal(), partial(go_to_daily, self)),
        ]

    def _settings(self) -> list[Button]:
        rules = self._button("h", t.lobby.house_rules(), self._new_game.choose_rules)
        return [rules, Button("l", t.lobby.language(), self.ask_for_language)]

    def _keys(self) -> list[Button]:
        rules = self._button(
            "r", t.lobby.how_to_play(), partial(show_rules, self, self.session.profile.rules)
        )
        return [rules, Button("q", t.common.quit(), self.app.exit)]

    async def _learn(self) -> None:
        if learner := await self.attempt(Learner.enrol(self.session)):
            self.app.push_screen(CourseScreen(learner, self.app.pop_screen, self._linger))

    def _puzzles(self) -> None:
        self.start(lambda: self.attempt(go_through(self.app, puzzles(self.session.client), self._linger)))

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
        if self.offline:
            self.draw_offline(canvas)

    def _draw_keys(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        if self._listing.ids:
            buttons = [Button("↑↓", t.lobby.tables()), *self._listing.buttons()]
            draw_buttons(canvas, 0, buttons, align="left", flat=True)
        draw_buttons(canvas, 0, self._keys(), align="right", flat=True)
