"""The base of the lobby's and the table's screens: requests to the server, and showing their errors."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.notifications import SeverityLevel
from textual.screen import Screen
from textual.worker import Worker

from fivehundred_client import Refused, Unreachable

from ..errors import Problem
from ..session.session import Session
from ..words.about import describe_failure, describe_server
from ..words.language import LANGUAGE_NAMES, t
from ..words.text import harmless
from .canvas import Button, Canvas, Picture, Press, draw_buttons, numbered
from .dialogs import Menu, PagesDialog, Result, sections_page
from .palette import ALARM, FACE, KITTY, PANEL, THEME

Answer = TypeVar("Answer")


@dataclass
class Go(Message):
    """Open a table or a tournament that is already watched, or the lobby."""

    table: str | None


@dataclass
class LanguageChosen(Message):
    tag: str


class CardApp(App[Answer]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, linger: float = 1) -> None:
        """`linger` scales how long cards and summaries are held."""
        super().__init__()
        self.linger = linger
        self.register_theme(THEME)
        self.theme = THEME.name

    def tell(self, news: str, seconds: float = 5, severity: SeverityLevel = "information") -> None:
        self.notify(harmless(news), severity=severity, markup=False, timeout=seconds)

    async def attempt(self, request: Awaitable[Result]) -> Result | None:
        """The request's answer, or None once the player has been shown why there is none."""
        try:
            return await request
        except (Problem, Refused, Unreachable) as failure:
            self.tell(describe_failure(failure), severity="error")
            return None

    def show_turn(self, is_yours: bool) -> None:
        self.title = t.lobby.your_turn_title() if is_yours else t.common.title()
        self._tell_terminal(f"\x1b]2;{self.title}\x07")

    def _tell_terminal(self, sequence: str) -> None:
        # Textual has no call for the window's title, and only its driver may write while it runs.
        if self._driver and not self.is_headless:
            self._driver.write(sequence)


class PictureScreen(Screen[None]):
    """A screen made of pictures, whose last line shows its `keys`."""

    AUTO_FOCUS = ""
    VERTICAL_BREAKPOINTS = [(0, "-usual-height"), (30, "-tall")]  # noqa: RUF012
    app: CardApp[Any]

    def keys(self) -> list[Button]:
        raise NotImplementedError

    def draw_keys(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        draw_buttons(canvas, 0, self.keys(), align="left", flat=True)

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()

    def spawn(self, work: Awaitable[object]) -> None:
        """Do it in the background, and show the player why if it fails."""
        self.run_worker(self.app.attempt(work))

    def menu(self, heading: str, items: Sequence[Button], note: str = "") -> None:
        self.app.push_screen(Menu(heading, items, note))

    def confirm(self, question: str, note: str, label: str, press: Press, key: str = "y") -> None:
        """Ask before something that cannot be undone."""
        self.menu(
            question, [Button("n", t.lobby.no_go_back(), lambda: None), Button(key, label, press)], note
        )


class BaseScreen(PictureScreen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._started: Worker[object] | None = None

    def start(self, task: Callable[..., Awaitable[object]], *arguments: object) -> None:
        """Like `spawn`, but one at a time, so that a double click cannot make two tables."""
        if not self._started or self._started.is_finished:
            self._started = self.run_worker(self.app.attempt(task(*arguments)))

    def go(self, entering: Callable[..., Awaitable[str | None]], *arguments: object) -> None:
        """Start it, and then show the table or the tournament that it gives, if any."""

        async def enter() -> None:
            if place := await entering(*arguments):
                self.post_message(Go(place))

        self.start(enter)

    @property
    def notice(self) -> str:
        return self.session.news.notice

    @property
    def notice_buttons(self) -> list[Button]:
        return [Button("exclamation_mark", t.lobby.read(), self._read_notice)] if self.notice else []

    def draw_notice(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, KITTY)
        room = canvas.region.shrink((0, 9, 0, 1))
        canvas.line(room, 0, (t.lobby.from_the_server(text=self.notice), f"bold {FACE}"), align="left")
        draw_buttons(canvas, 0, self.notice_buttons, align="right")

    def _read_notice(self) -> None:
        def dismiss() -> None:
            self.session.news.notice = ""
            self.redraw()

        self.menu(t.lobby.from_the_server(text=""), [Button("d", t.common.dismiss(), dismiss)], self.notice)

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self.set_class(bool(self.notice), "noticed")
        super().redraw()

    async def show_about(self) -> None:
        page = sections_page(describe_server(await self.session.about()))
        if self.is_active:
            self.app.push_screen(PagesDialog(t.about.title(), {t.about.title(): page}))

    def ask_for_language(self) -> None:
        wishes = {name: LanguageChosen(tag) for tag, name in LANGUAGE_NAMES.items()}
        self.menu(t.lobby.language(), numbered((n, partial(self.post_message, wishes[n])) for n in wishes))

    def remember(self, **changes: object) -> None:
        """Save these in the profile, with whatever else has changed there."""
        try:
            self.session.profile.keep(**changes)
        except Problem as problem:
            self.app.tell(str(problem), severity="error")
        self.redraw()

    def draw_offline(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, ALARM)
        canvas.line(canvas.region, 0, (t.connection.lost(), f"bold {FACE}"))
