"""The base of the lobby's and the table's screens: requests to the server, and showing their errors."""

from collections.abc import Awaitable, Callable
from typing import Literal, TypeVar

from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from fivehundred_client import Json, Refused, Unreachable
from fivehundred_client.protocol import Invite

from ..errors import Problem
from ..session.session import Session
from ..words.text import harmless
from .buttons import Button, draw_buttons
from .canvas import Canvas, Picture
from .dialogs import Menu
from .palette import ALARM, FACE, KITTY

Answer = TypeVar("Answer")


class Go(Message):
    """Open a table or a tournament that is already watched, or the lobby."""

    def __init__(self, table: str | None) -> None:
        super().__init__()
        self.table = table


class OpenFinishedGame(Message):
    """Go from a finished game to its review, the player's mistakes, or a hand again."""

    def __init__(self, at: Literal["review", "mistakes", "hand"], seat: int | None) -> None:
        super().__init__()
        self.at, self.seat = at, seat


class YourTurn(Message):
    """The table has begun, or ceased, to wait for this player."""

    def __init__(self, waiting: bool) -> None:
        super().__init__()
        self.waiting = waiting


class NoticeRead(Message):
    """The player has dismissed the operator's notice."""


def show_error(node: DOMNode, message: str, seconds: float = 5) -> None:
    node.app.notify(harmless(message), severity="error", markup=False, timeout=seconds)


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

    def start(self, task: Callable[[], Awaitable[None]]) -> None:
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
        return [Button("exclamation_mark", "Read", self._read_notice)] if self.notice else []

    def draw_notice(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, KITTY)
        canvas.line(
            canvas.region.shrink((0, 9, 0, 1)), 0, (f"Notice: {self.notice}", f"bold {FACE}"), align="left"
        )
        draw_buttons(canvas, 0, self.notice_buttons, align="right")

    def _read_notice(self) -> None:
        dismiss = Button("d", "Dismiss it", lambda: self.post_message(NoticeRead()))
        self.app.push_screen(Menu("From the server's operator", [dismiss], self.notice))

    def redraw(self) -> None:
        self.set_class(bool(self.notice), "noticed")
        super().redraw()

    async def request(self, command: str, /, **fields: object) -> Json | None:
        return await self.attempt(self.session.client.send(command, **fields))

    async def accept(self, invite: Invite) -> None:
        if table := await self.attempt(self.session.sit(invite["table"])):
            self.post_message(Go(table))

    def save_profile(self) -> None:
        try:
            self.session.profile.save()
        except Problem as problem:
            show_error(self, str(problem))

    def draw_offline(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, ALARM)
        canvas.line(
            canvas.region, 0, ("Connection lost. Reconnecting… Any seat of yours is kept.", f"bold {FACE}")
        )
