"""Sends one tournament's commands, and moves on from it. Its screen and menus act through this."""

from collections.abc import Awaitable, Callable

from textual.screen import Screen

from fivehundred_client.protocol import TournamentUpdate

from ...session.tournaments import FollowedTournament
from ..base_screen import BaseScreen, Go


class TournamentController:
    def __init__(self, screen: BaseScreen, followed: FollowedTournament) -> None:
        self.screen, self.session, self.followed = screen, screen.session, followed

    @property
    def state(self) -> TournamentUpdate:
        return self.followed.state

    @property
    def link(self) -> str:
        return self.session.invite(self.followed.id) or self.followed.id

    def run(self, request: Awaitable[object]) -> None:
        """Without waiting. A failure is shown to the player."""
        self.screen.run_worker(self.screen.attempt(request))

    def send(self, name: str, /, **fields: object) -> None:
        self.run(self.followed.send(name, **fields))

    def show(self, dialog: Screen[None]) -> None:
        self.screen.app.push_screen(dialog)

    def go(self, finding: Callable[[], Awaitable[str]]) -> None:
        """Open the table or the tournament that `finding` watches."""

        async def go() -> None:
            self.screen.post_message(Go(await finding()))

        self.run(go())

    def watch(self, table: str) -> None:
        self.go(lambda: self.session.watch(table))

    def open_next_night(self) -> None:
        """The director makes it if need be, and anyone else enters it."""

        async def find() -> str:
            following = self.state["next"] or (await self.followed.send("repeat"))["tournament"]
            return await (await self.session.tournaments.open(following, enter=True)).take_seat()

        self.go(find)
