"""Sends one table's commands, and moves on from it. The table's menus, moves and prompts act through it."""

from functools import partial
from typing import Literal

from fivehundred_client.protocol import Action

from ...updates import action_fields
from ...words.language import t
from ..base_screen import BaseScreen, Go, OpenFinishedGame
from ..buttons import Button
from ..canvas import Press


class TableController:
    def __init__(self, screen: BaseScreen, table: str) -> None:
        self.screen, self.session, self.table = screen, screen.session, table
        self.user_id = self.session.user["id"]
        # Solo and the demo have one table, and nowhere else to go.
        self.has_lobby = self.session.invite(table) is not None
        # The id of the tournament that the table is in, once its first update has said so.
        self.tournament: str | None = None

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

    def finished_game_buttons(self, seat: int | None) -> list[Button]:
        def button(key: str, label: str, wish: Literal["replay", "review", "mistakes", "hand"]) -> Button:
            return Button(key, label, lambda: self.screen.post_message(OpenFinishedGame(wish, seat)))

        own = [button("y", t.table.mistakes(), "mistakes")] if seat is not None else []
        return [
            *own,
            button("p", t.replay.title(), "replay"),
            button("v", t.tui.review(), "review"),
            button("h", t.tui.hand_again(), "hand"),
        ]

    def go_back(self) -> None:
        self.screen.post_message(Go(None))

    def move_on(self) -> None:
        """To the table's tournament, or else the lobby."""
        self.screen.post_message(Go(self.tournament))
