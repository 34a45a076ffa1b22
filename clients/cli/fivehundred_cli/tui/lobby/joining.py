"""Joins a table or a tournament from the lobby, and offers the other ways in when that is refused."""

from collections.abc import Callable
from functools import partial

from fivehundred_client import Refused, Unreachable

from ...errors import Problem
from ...session.addresses import find_table, is_tournament, normal_id, same_server_key
from ...updates import may_knock, ways_in
from ..base_screen import BaseScreen, Go, show_error
from ..buttons import Button
from ..dialogs import Menu, Question


class Joining:
    def __init__(self, screen: BaseScreen) -> None:
        self._screen, self._session = screen, screen.session

    async def enter(self, command: str, table: str, **fields: object) -> None:
        try:
            await self._session.client.send(command, table=table, **fields)
        except Refused as refusal:
            self._offer_other_ways(table, refusal, may_watch=command != "table.watch")
        except Unreachable as failure:
            show_error(self._screen, str(failure))
        else:
            self._screen.post_message(Go(table))

    def _offer_other_ways(self, table: str, refusal: Refused, *, may_watch: bool) -> None:
        def entering(command: str, **fields: object) -> Callable[[], None]:
            return partial(self._screen.start, partial(self.enter, command, table, **fields))

        verbs = {"table.join": "Take", "table.ask_seat": "Ask for"}
        items = [
            Button(
                str(way["seat"] + 1),
                f"{verbs[way['command']]} seat {way['seat'] + 1}",
                entering(way["command"], seat=way["seat"]),
            )
            for way in ways_in(refusal.actions)
        ]
        if may_knock(refusal.actions):
            items.append(Button("k", "Ask the host for one more seat", entering("table.knock")))
        if items:
            self._screen.app.push_screen(Menu("For players only", items, refusal.message))
        elif may_watch and refusal.code in ("seat_taken", "forbidden"):
            watch = Button("w", "Watch it", entering("table.watch"))
            self._screen.app.push_screen(Menu("No seat for you there", [watch], refusal.message))
        else:
            show_error(self._screen, refusal.message)

    async def open_tournament(self, tournament: str, *, enter: bool) -> None:
        followed = await self._screen.attempt(self._session.tournaments.open(tournament, enter=enter))
        if followed and (place := await self._screen.attempt(followed.take_seat())):
            self._screen.post_message(Go(place))

    async def join_by_id(self) -> None:
        question = Question("Join a table or a tournament", "its id, or the link you were sent")
        typed = await self._screen.app.push_screen_wait(question)
        if not typed:
            return
        try:
            server, spelt = find_table(typed)
        except Problem as problem:
            show_error(self._screen, str(problem))
            return
        table = normal_id(spelt)
        elsewhere = server is not None and same_server_key(server) != same_server_key(self._session.url)
        try:
            if is_tournament(table):
                table = await (await self._session.tournaments.open(table, enter=True)).take_seat()
            else:
                await self._session.sit(table)
        except Refused as refusal:
            if refusal.code == "not_found" and elsewhere:
                advice = f"If it is on another server, run: fivehundred join {typed}"
                show_error(self._screen, f"{refusal.message} {advice}")
            else:
                self._offer_other_ways(table, refusal, may_watch=True)
        except Unreachable as failure:
            show_error(self._screen, str(failure))
        else:
            self._screen.post_message(Go(table))
