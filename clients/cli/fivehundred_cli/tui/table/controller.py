"""Sends one table's commands, and moves on from it. The table's menus, moves and prompts act through it."""

from functools import partial
from typing import Literal

from fivehundred_client.protocol import (
    Action,
)

from ...updates import action_fields
from ..base_screen import BaseScreen, Go, OpenFinishedGame
from ..buttons import Button
from ..daily import show_daily


class TableController:
    def __init__(self, screen: BaseScreen, table: str) -> None:
        self.screen, self.session, self.table = screen, screen.session, table
        self.user_id = self.session.user["id"]
        # Solo and the demo have one table, and nowhere else to go.
        self.has_lobby = self.session.invite(table) is not None
        # The id of the tournament that the table is in, once its first update has said so.
        self.tournament: str | None = None

    async def request(self, command: str, /, **fields: object) -> bool:
        """Whether a command about this table was accepted. If not, the player is shown why."""
        return await self.screen.request(command, table=self.table, **fields) is not None

    def send(self, command: str, /, **fields: object) -> None:
        """Send a command without waiting. Its effect comes back as an update."""
        self.screen.run_worker(self.request(command, **fields))

    def perform(self, action: Action, /, **fields: object) -> None:
        """Send an action that the server has listed, with any fields that are the player's to choose."""
        self.send(action["command"], **action_fields(action), **fields)

    def button(self, key: str, label: str, action: Action | None, *, main: bool = False) -> list[Button]:
        """A button for the action, or none if the server has not listed it."""
        return [Button(key, label, partial(self.perform, action), main)] if action else []

    def finished_game_buttons(self, seat: int | None) -> list[Button]:
        """For a game that is over."""

        def button(key: str, label: str, wish: Literal["review", "mistakes", "hand"]) -> Button:
            return Button(key, label, lambda: self.screen.post_message(OpenFinishedGame(wish, seat)))

        own = [button("y", "Your mistakes", "mistakes")] if seat is not None else []
        return [*own, button("v", "Review", "review"), button("h", "Play a hand again…", "hand")]

    def go_back(self) -> None:
        self.screen.post_message(Go(None))

    def move_on(self) -> None:
        """To the table's tournament, or else the lobby."""
        self.screen.post_message(Go(self.tournament))

    def show_daily(self, day: str) -> None:
        self.screen.run_worker(show_daily(self.screen, day))

    def leave(self) -> None:
        self.screen.run_worker(self._move_on("table.leave", self.table, None))

    def rematch(self, **fields: object) -> None:
        self.screen.run_worker(self._move_on("table.rematch", self.table, None, **fields))

    def follow(self, table: str) -> None:
        self.screen.run_worker(self._move_on("table.watch", table, table))

    async def _move_on(self, command: str, table: str, destination: str | None, **fields: object) -> None:
        if answer := await self.screen.request(command, table=table, **fields):
            self.screen.post_message(Go(answer["table"] if command == "table.rematch" else destination))
