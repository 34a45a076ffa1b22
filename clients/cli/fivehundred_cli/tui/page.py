"""What the lobby and the table share: asking the server, and saying when that fails."""

from typing import Any

from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from fivehundred_client import Json, Refused, Unreachable

from ..errors import Problem
from ..sitting import Sitting
from ..text import harmless
from .canvas import Canvas, Picture
from .palette import ALARM, FACE


class Go(Message):
    """Open a table that is already watched, or the lobby."""

    def __init__(self, table: str | None) -> None:
        super().__init__()
        self.table = table


class YourTurn(Message):
    """The table has begun, or ceased, to wait for this player."""

    def __init__(self, waiting: bool) -> None:
        super().__init__()
        self.waiting = waiting


def complain(node: DOMNode, message: str) -> None:
    node.app.notify(harmless(message), severity="error", markup=False)


class Page(Screen[None]):
    def __init__(self, sitting: Sitting) -> None:
        super().__init__()
        self.sitting = sitting
        self.offline = False

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()

    async def ask(self, command: str, /, **fields: Any) -> Json | None:
        """The acknowledgement, or None once the player has been told why there is none."""
        try:
            return await self.sitting.client.send(command, **fields)
        except (Refused, Unreachable) as failure:
            complain(self, str(failure))
            return None

    async def rule_options(self) -> Json | None:
        try:
            return await self.sitting.client.get("/api/rules")
        except (Refused, Unreachable) as failure:
            complain(self, str(failure))
            return None

    def remember(self) -> None:
        try:
            self.sitting.profile.save()
        except Problem as problem:
            complain(self, str(problem))

    def draw_offline(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, ALARM)
        canvas.line(
            canvas.region, 0, ("Connection lost. Reconnecting… Any seat of yours is kept.", f"bold {FACE}")
        )
