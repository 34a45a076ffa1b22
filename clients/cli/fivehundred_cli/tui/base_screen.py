"""The base of the lobby's and the table's screens: requests to the server, and showing their errors."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Literal, TypeVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from fivehundred_client import Json, Refused, Unreachable
from fivehundred_client.protocol import Invite

from ..errors import Problem
from ..session.session import Session
from ..words.language import LANGUAGE_NAMES, t
from ..words.text import harmless
from .buttons import Button, draw_buttons
from .canvas import Canvas, Picture
from .dialogs import Menu
from .palette import ALARM, FACE, KITTY, THEME

Answer = TypeVar("Answer")


@dataclass
class Go(Message):
    """Open a table or a tournament that is already watched, or the lobby."""

    table: str | None


@dataclass
class OpenFinishedGame(Message):
    """Go from a finished game to its review, the player's mistakes, or a hand again."""

    at: Literal["review", "mistakes", "hand"]
    seat: int | None


@dataclass
class YourTurn(Message):
    """The table has begun, or ceased, to wait for this player."""

    waiting: bool


@dataclass
class LanguageChosen(Message):
    tag: str


class NoticeRead(Message):
    """The player has dismissed the operator's notice."""


def show_error(node: DOMNode, message: str, seconds: float = 5) -> None:
    node.app.notify(harmless(message), severity="error", markup=False, timeout=seconds)


class CardApp(App[Answer]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name


class PictureScreen(Screen[None]):
    """A screen made of pictures."""

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()

    async def attempt(self, request: Awaitable[Answer]) -> Answer | None:
        """The request's answer, or None once the player has been shown why there is none."""
        try:
            return await request
        except (Problem, Refused, Unreachable) as failure:
            show_error(self, str(failure))
            return None


class BaseScreen(PictureScreen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.offline = False
        self.notice = ""
        self._is_starting = False

    def start(self, task: Callable[[], Awaitable[object]]) -> None:
        """One at a time, so that a double click cannot make two tables."""

        async def run() -> None:
            try:
                await task()
            finally:
                self._is_starting = False

        if not self._is_starting:
            self._is_starting = True
            self.run_worker(run())

    @property
    def notice_buttons(self) -> list[Button]:
        return [Button("exclamation_mark", t.lobby.read(), self._read_notice)] if self.notice else []

    def draw_notice(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, KITTY)
        room = canvas.region.shrink((0, 9, 0, 1))
        canvas.line(room, 0, (t.lobby.from_the_server(text=self.notice), f"bold {FACE}"), align="left")
        draw_buttons(canvas, 0, self.notice_buttons, align="right")

    def _read_notice(self) -> None:
        dismiss = Button("d", t.common.dismiss(), lambda: self.post_message(NoticeRead()))
        self.app.push_screen(Menu(t.lobby.from_the_server(text=""), [dismiss], self.notice))

    def redraw(self) -> None:
        self.set_class(bool(self.notice), "noticed")
        super().redraw()

    async def request(self, command: str, /, **fields: object) -> Json | None:
        return await self.attempt(self.session.client.send(command, **fields))

    async def go(self, entering: Awaitable[str]) -> None:
        if place := await self.attempt(entering):
            self.post_message(Go(place))

    async def accept(self, invite: Invite) -> None:
        await self.go(self.session.sit(invite["table"]))

    def ask_for_language(self) -> None:
        items = [
            Button(str(number), name, partial(self.post_message, LanguageChosen(tag)))
            for number, (tag, name) in enumerate(LANGUAGE_NAMES.items(), 1)
        ]
        self.app.push_screen(Menu(t.lobby.language(), items))

    def remember(self, **changes: object) -> None:
        """Save these in the profile, with whatever else has changed there."""
        try:
            self.session.profile.keep(**changes)
        except Problem as problem:
            show_error(self, str(problem))
        self.redraw()

    def draw_offline(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, ALARM)
        canvas.line(canvas.region, 0, (t.connection.lost(), f"bold {FACE}"))
