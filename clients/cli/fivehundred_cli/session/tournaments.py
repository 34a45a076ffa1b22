"""The tournaments that a session watches, and what the player does in one."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import cast

from fivehundred_client import Client, Fairness, Json, Refused, Unreachable
from fivehundred_client.fairness import sealed
from fivehundred_client.protocol import (
    Boards,
    Ladder,
    TournamentAction,
    TournamentRow,
    TournamentUpdate,
)

from ..console.files import save_new
from ..errors import Problem
from ..words.parsing import find_entrant
from ..words.tournaments import people_in, rounds_over
from .addresses import normal_id

# A duplicate's records open a moment after its round is said to be over.
_TRIES_AT_A_RECORD, _SECONDS_BETWEEN_TRIES = 4, 0.3


async def save_standings(download: Callable[[str], Awaitable[bytes]], tournament: str, path: Path) -> None:
    save_new(path, await download(f"/api/tournaments/{tournament}/standings.csv"))


class FollowedTournament:
    """One tournament. `state` is the last that the player was shown."""

    def __init__(self, client: Client, user: str, tournament: str) -> None:
        self.client, self.user, self.id = client, user, tournament
        self.state = client.tournaments[tournament]
        # A partner who was named before they had entered.
        self.awaited_partner: str | None = None
        self._seen_at = time.monotonic()
        # The player is taken to each table once, and may then wander.
        self._taken_to: str | None = None
        self._unchecked: tuple[int, str] | None = None

    @property
    def is_director(self) -> bool:
        return self.state["director"]["id"] == self.user

    @property
    def is_entered(self) -> bool:
        return any(each["id"] == self.user for each in people_in(self.state))

    @property
    def is_own(self) -> bool:
        return self.is_director or self.is_entered

    @property
    def may_enter(self) -> bool:
        return (action := self.action("enter")) is not None and "needs" not in action

    @property
    def may_name_partner(self) -> bool:
        return (action := self.action("enter")) is not None and "needs" in action

    @property
    def is_called(self) -> bool:
        """Whether a table waits for the player, to which they have not yet been taken."""
        return (you := self.state["you"]) is not None and you["table"] != self._taken_to

    def has_dropped_out(self, before: TournamentUpdate, table: str) -> bool:
        """Whether the player had a seat at this table, and has since withdrawn or been taken out."""
        return before["you"] is not None and before["you"]["table"] == table and not self.is_entered

    def action(self, name: str) -> TournamentAction | None:
        return next((a for a in self.state["actions"] if a["command"] == f"tournament.{name}"), None)

    def seconds_until(self, moment: int) -> float:
        """By the server's clock, which need not agree with this computer's."""
        return max(0.0, (moment - self.state["now"]) / 1000 - (time.monotonic() - self._seen_at))

    def refresh(self) -> TournamentUpdate:
        """Move on to the latest that the client has heard. Gives the state before."""
        before, self.state = self.state, self.client.tournaments.get(self.id, self.state)
        if self.state is not before:
            self._seen_at = time.monotonic()
        if not self.state["you"]:
            self._taken_to = None
        return before

    async def send(self, name: str, /, **fields: object) -> Json:
        """Send a command, and fetch its effect, which could otherwise take a second to come."""
        answer = await self.client.send(f"tournament.{name}", tournament=self.id, **fields)
        if name != "enter":
            await self.client.send("tournament.watch", tournament=self.id)
        return answer

    async def take_seat(self) -> str:
        """Watch the player's table, if they have one. Gives where they belong: it, or the tournament."""
        if not (you := self.state["you"]):
            return self.id
        await self.client.send("table.watch", table=you["table"])
        self._taken_to = you["table"]
        return you["table"]

    async def name_partner(self, typed: str | None) -> None:
        """Enter with a partner, or with none. One who has not entered yet is named when they do."""
        if typed and not self.state["settings"]["pairs"]:
            raise Problem("Partners change every round in this tournament, so you cannot name one.")
        partner = find_entrant(self.state, typed) if typed else None
        await self.send("enter", **{"with": partner["id"] if partner else ""})
        self.awaited_partner = None if partner else typed

    async def name_awaited_partner(self) -> None:
        if not (typed := self.awaited_partner):
            return
        self.awaited_partner = None
        # If two now answer to the name, or the pair is made, the player is asked again or has no choice.
        with suppress(Problem, Refused, Unreachable):
            if self.may_name_partner and find_entrant(self.state, typed):
                await self.name_partner(typed)
            elif self.may_name_partner:
                self.awaited_partner = typed

    async def bring_in(self, name: str, field: str, typed: str, /, **fields: object) -> Json:
        """Send a command whose `field` names an entrant, or else anyone with an account."""
        entrant = find_entrant(self.state, typed)
        try:
            return await self.send(name, **{field: entrant["id"] if entrant else typed}, **fields)
        except Refused as refusal:
            if entrant or refusal.code != "not_found":
                raise
            raise Problem(
                f"{refusal.message} Give an entrant's name or a username. A guest enters by the link first."
            ) from None

    def check_later(self, round_number: int, table: str) -> None:
        self._unchecked = round_number, table

    async def late_verdict(self) -> Fairness | None:
        """The check of a duplicate's shuffle, once its round is over."""
        if not self._unchecked or self._unchecked[0] > rounds_over(self.state):
            return None
        (_, table), self._unchecked = self._unchecked, None
        with suppress(Refused, Unreachable):
            for _ in range(_TRIES_AT_A_RECORD):
                verdict = await self.client.check_fairness(table, brief=True)
                if verdict != sealed(self.client.language):
                    return verdict
                await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
        return None

    async def boards(self, round_number: int) -> Boards:
        return cast(Boards, await self.client.get(f"/api/tournaments/{self.id}/rounds/{round_number}"))

    async def ladder(self) -> Ladder:
        return cast(Ladder, await self.client.get(f"/api/tournaments/{self.id}/ladder"))


class Tournaments:
    """The player's own stay watched, so that a new round reaches them anywhere."""

    def __init__(self, client: Client, user: str) -> None:
        self._client, self._user = client, user
        self._followed: dict[str, FollowedTournament] = {}

    @property
    def is_up_to_date(self) -> bool:
        """Whether the player has been shown all that the client has heard."""
        return all(self[each].state is heard for each, heard in self._client.tournaments.items())

    def __getitem__(self, tournament: str) -> FollowedTournament:
        """One that the client watches."""
        if tournament not in self._followed:
            self._followed[tournament] = FollowedTournament(self._client, self._user, tournament)
        return self._followed[tournament]

    def get(self, tournament: str) -> FollowedTournament | None:
        return self[tournament] if tournament in self._client.tournaments else None

    async def listed(self) -> list[TournamentRow]:
        """The player's unfinished ones, and then some public ones."""
        try:
            return cast(list[TournamentRow], (await self._client.send("tournament.list"))["tournaments"])
        except Refused as refusal:
            if refusal.code != "bad_request":
                raise
            return []  # An older server has none.

    async def follow(self, tournament: str) -> FollowedTournament:
        if tournament not in self._client.tournaments:
            self._followed.pop(tournament, None)
            await self._client.send("tournament.watch", tournament=tournament)
        return self[tournament]

    async def open(
        self, typed: str, *, enter: bool = False, partner: str | None = None
    ) -> FollowedTournament:
        """Turn to a tournament. With `enter`, anyone but its director enters if they may."""
        followed = await self.follow(normal_id(typed))
        if partner and (followed.may_enter or followed.may_name_partner):
            await followed.name_partner(partner)
        elif enter and followed.may_enter and not followed.is_director:
            await followed.send("enter")
        followed.refresh()
        for other in [self[each] for each in self._client.tournaments if each != followed.id]:
            if not other.is_own or other.state["status"] == "over":
                await self._client.send("tournament.unwatch", tournament=other.id)
                self._followed.pop(other.id, None)
        return followed
