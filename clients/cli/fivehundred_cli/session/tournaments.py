"""The tournaments that a session watches, and what the player does in one."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from fivehundred_client import Client, Fairness, Json, Refused, Unreachable
from fivehundred_client.fairness import sealed
from fivehundred_client.protocol import RoundTable, TournamentAction, TournamentRow, TournamentUpdate

from ..console.output import save_new
from ..errors import Problem
from ..words.language import t
from ..words.parsing import find_entrant
from ..words.text import Section
from ..words.tournaments import board_sections, is_a_hall, ladder_section, rounds_over, still_playing
from .addresses import normal_id

# A duplicate's records open a moment after its round is said to be over.
_TRIES_AT_A_RECORD, _SECONDS_BETWEEN_TRIES = 4, 0.3


def actions_in(state: TournamentUpdate) -> dict[str, TournamentAction]:
    """By their commands' last words. To enter again only to name a partner is `partner`."""
    return {
        "partner" if "with" in each.get("needs", ()) else each["command"].removeprefix("tournament."): each
        for each in state["actions"]
    }


class Results(NamedTuple):
    """What is fetched of a tournament, which needs no connection."""

    id: str
    get: Callable[[str], Awaitable[Any]]
    download: Callable[[str], Awaitable[bytes]]

    async def part(self, path: str = "") -> Any:
        return await self.get(f"/api/tournaments/{self.id}{path}")

    async def hands(self, round_number: int | None = None) -> list[Section]:
        """Of one round, or else of all that are over. Where there are none, the server says why."""
        whole = await self.part()
        numbers = [round_number] if round_number else range(1, max(1, rounds_over(whole)) + 1)
        found = [each for n in numbers for each in board_sections(whole, await self.part(f"/rounds/{n}"))]
        return [*found, (t.night.to_see_a_hand(), [t.night.how_to_see_a_hand()])]

    async def ladder(self) -> list[Section]:
        return [ladder_section(await self.part("/ladder"))]

    async def save(self, name: str) -> str:
        """Save the standings, and give the news of it."""
        path = Path(name or t.night.file_name(id=self.id))
        save_new(path, await self.download(f"/api/tournaments/{self.id}/standings.csv"))
        return t.night.saved(path=str(path))


class FollowedTournament:
    """One tournament. `state` is the last that the player was shown."""

    def __init__(self, client: Client, user: str, tournament: str) -> None:
        self.client, self.user, self.id = client, user, tournament
        self.state = client.tournaments[tournament]
        self.results = Results(tournament, client.get, client.download)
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
        return any(each["id"] == self.user and not each.get("withdrawn") for each in self.state["entrants"])

    @property
    def is_own(self) -> bool:
        return self.is_director or self.is_entered

    @property
    def actions(self) -> dict[str, TournamentAction]:
        return actions_in(self.state)

    @property
    def pairing(self) -> str | None:
        return t.night.awaited(name=self.awaited_partner) if self.awaited_partner else self.state["pairing"]

    @property
    def watchable(self) -> list[RoundTable]:
        return [] if self.state["sealed"] or is_a_hall(self.state) else still_playing(self.state)

    @property
    def is_called(self) -> bool:
        """Whether a table waits for the player, to which they have not yet been taken."""
        return (you := self.state["you"]) is not None and you["table"] != self._taken_to

    def has_dropped_out(self, before: TournamentUpdate, table: str) -> bool:
        """Whether the player had a seat at this table, and has since withdrawn or been taken out."""
        return before["you"] is not None and before["you"]["table"] == table and not self.is_entered

    def clock(self) -> tuple[str, float]:
        """Its state, if there is one, and the seconds left by the server's time, not this computer's."""
        state = self.state
        if not (until := state["ends_at"] or state["starts_at"]):
            return "paused" if state["paused"] else "", 0
        left = max(0.0, (until - state["now"]) / 1000 - (time.monotonic() - self._seen_at))
        return "break" if state["starts_at"] else "running" if left else "up", left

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
            raise Problem(t.night.no_fixed_partners())
        partner = None if typed is None else find_entrant(self.state, typed)
        await self.send("enter", **{"with": partner["id"] if partner else ""})
        self.awaited_partner = None if partner else typed

    async def name_awaited_partner(self) -> None:
        typed, self.awaited_partner = self.awaited_partner, None
        # If two now answer to the name, or the pair is made, the player is asked again or has no choice.
        with suppress(Problem, Refused, Unreachable):
            if typed and "partner" in self.actions:
                if find_entrant(self.state, typed):
                    await self.name_partner(typed)
                else:
                    self.awaited_partner = typed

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
        return cast(list[TournamentRow], (await self._client.send("tournament.list"))["tournaments"])

    async def follow(self, tournament: str) -> FollowedTournament:
        if tournament not in self._client.tournaments:
            self._followed.pop(tournament, None)
            await self._client.send("tournament.watch", tournament=tournament)
        return self[tournament]

    async def open(
        self, typed: str, *, enter: bool = False, partner: str | None = None
    ) -> FollowedTournament:
        """Turn to a tournament. With `enter`, anyone but its director enters if they may.

        At a hall they may well be on its list already, and have only come to look.
        """
        followed = await self.follow(normal_id(typed))
        if partner and followed.actions.keys() & {"enter", "partner"}:
            await followed.name_partner(partner)
        elif (
            enter and "enter" in followed.actions and not (followed.is_director or is_a_hall(followed.state))
        ):
            await followed.send("enter")
        followed.refresh()
        for other in [self[each] for each in self._client.tournaments if each != followed.id]:
            if not other.is_own or other.state["status"] == "over":
                await self._client.send("tournament.unwatch", tournament=other.id)
                self._followed.pop(other.id, None)
        return followed
