"""Sends one table's commands, and moves on from it. The table's menus, moves and prompts act through it."""

from collections import deque
from functools import partial

from fivehundred_client.protocol import Action, HandScored

from ...updates import action_fields
from ...words.language import t
from ..base_screen import BaseScreen, Go
from ..canvas import Button, Press

_MOST_HANDS = 1000


class TableController:
    def __init__(self, screen: BaseScreen, table: str) -> None:
        self.screen, self.session, self.table = screen, screen.session, table
        self.user_id = self.session.user["id"]
        # Solo and the demo have one table, and nowhere else to go.
        self.has_lobby = self.session.invite(table) is not None
        # The id of the tournament that the table is in, once its first update has said so.
        self.tournament: str | None = None
        self.sheet: deque[HandScored] = deque(maxlen=_MOST_HANDS)

    async def request(self, command: str, /, **fields: object) -> bool:
        """Send a command about this table. True, unless it raises."""
        answer = await self.session.client.send(command, table=self.table, **fields)
        if command in ("table.leave", "table.rematch"):
            self.screen.post_message(Go(answer.get("table")))
        return True

    def send(self, command: str, /, **fields: object) -> None:
        """Send a command without waiting. Its effect comes back as an update."""
        self.screen.spawn(self.request(command, **fields))

    def perform(self, action: Action, /, **fields: object) -> None:
        """Send an action that the server has listed, with any fields that are the player's to choose."""
        command = action["command"]
        send = partial(self.send, command, **action_fields(action), **fields)
        if caution := action.get("caution"):
            # After an answer it is not y again, which a key held down would press.
            self.confirm(action["label"], caution, send, "g" if command == "answer" else "y")
        else:
            send()

    def confirm(self, label: str, note: str, press: Press, key: str = "y") -> None:
        self.screen.confirm(t.tui.confirm(label=label), note, label, press, key)

    def button(self, key: str, action: Action | None, *, main: bool = False) -> list[Button]:
        """A button for the action, or none unless the server has listed it with a label."""
        if not action or "label" not in action:
            return []
        return [Button(key, action["label"], partial(self.perform, action), main)]

    def go_back(self) -> None:
        self.screen.post_message(Go(None))

    def move_on(self) -> None:
        """To the table's tournament, or else the lobby."""
        self.screen.post_message(Go(self.tournament))
