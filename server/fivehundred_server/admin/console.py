"""An operator's side of a server: reading its stores, changing its users, and giving it orders."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from typing import NamedTuple

from ..accounts.invitations import Invitations, clean_code
from ..accounts.passwords import Passwords
from ..accounts.tokens import Tokens
from ..accounts.users import Users
from ..clock import MINUTE, SECOND
from ..config import Config
from ..db.database import Database
from ..protocol.ids import is_table_id, new_table_id, tidy_table_id
from ..protocol.refusals import UNREADABLE, BadRequest, NotFound, Unavailable, UnknownTable
from ..protocol.text import clean_chat
from ..protocol.users import Person
from ..store.interface import END_OF_TIME, Store
from ..stores import used_stores
from ..tables.model.table import Table
from ..tables.runtime.lease import BEATS_IN_A_LEASE
from ..tables.runtime.room import Room
from . import orders as o

MOST_TABLES = 1000
_ANSWER_SECONDS, _POLL_SECONDS = 20, 0.05
_MOST_CANDIDATES = 20


class NotRunning(Unavailable):
    def __init__(self) -> None:
        super().__init__("No server is running on these stores.")


class Candidate(NamedTuple):
    user: Person
    created_at: int
    tables: list[str]


class SeveralMatch(BadRequest):
    def __init__(self, typed: str, candidates: list[Candidate]) -> None:
        super().__init__(f"“{typed}” could be any of these. Give the id of the one whom you mean.")
        self.candidates = candidates


@asynccontextmanager
async def console_of(config: Config) -> AsyncIterator["Console"]:
    """Open a server's stores, whether it is running or stopped."""
    with closing(Passwords()) as passwords:
        async with used_stores(config) as stores:
            yield Console(config, stores.live, stores.archive, passwords)


class Console:
    def __init__(self, config: Config, store: Store, database: Database, passwords: Passwords) -> None:
        self._store, self._clock, self._lease = store, config.clock, BEATS_IN_A_LEASE * config.heartbeat
        self._orders, self._invitations = o.Orders(store, config.clock), Invitations(database, None)
        self.users = Users(database, Tokens(database, store, config.clock), passwords, config.clock)

    async def find(self, typed: str, *, banned: bool = False) -> Person:
        """The one user with this id, username or name. Of guests who share it, only the (un)banned count."""
        name = re.sub(r"\s*\(\d+\)\s*$", "", typed)  # A table numbers its namesakes.
        found = await self.users.called(typed, banned) or await self.users.called(name, banned)
        if not found:
            raise NotFound(f"Nobody {'who is banned ' * banned}has the name or id “{typed}”.")
        if len(found) == 1 and (name == typed or found[0][0].name == typed):
            return found[0][0]
        candidates = [Candidate(*each, await self._store.tables_of(each[0].id)) for each in found]
        raise SeveralMatch(typed, sorted(candidates, key=lambda each: not each.tables)[:_MOST_CANDIDATES])

    async def tables(self) -> AsyncIterator[Table | str]:
        """The unfinished tables, private ones too. One that cannot be read is given as its id."""
        for table_id in filter(is_table_id, await self._store.overdue(END_OF_TIME, MOST_TABLES)):
            room = Room(table_id, self._store, self._clock, think=0)
            try:
                if await room.catch_up() and not room.table.over:
                    yield room.table
            except UNREADABLE:
                yield table_id

    async def online(self) -> list[o.Online]:
        everyone: dict[str, o.Online] = {}
        for answer in await self._ask(o.RollCall(until=self._soon())):
            for here in answer.online:
                elsewhere = everyone.get(here.user.id, o.Online(here.user, 0, []))
                tables = sorted({*here.tables, *elsewhere.tables})
                everyone[here.user.id] = o.Online(here.user, here.connections + elsewhere.connections, tables)
        return sorted(everyone.values(), key=lambda each: each.user.name.casefold())

    async def remove(self, user: Person) -> None:
        await self._ask(o.Remove(user, until=self._soon()))

    async def set_banned(self, user: Person, banned: bool) -> bool:
        """Ban a user, or let them back. False if no server has yet seen to their seats: the order stands."""
        await self.users.set_banned(user, banned)
        order = o.ApplyBan(user, until=self._clock() + o.LONGEST_STANDING)
        try:
            await self._ask(order, stands=True)
        except Unavailable:
            return False
        await self._orders.withdraw(lambda each: each.id == order.id)
        return True

    async def close_table(self, typed: str) -> None:
        room = Room(tidy_table_id(typed), self._store, self._clock, think=0)
        if not (is_table_id(room.id) and await room.catch_up()):
            raise UnknownTable
        if room.table.over:
            raise BadRequest("That table's game is over already.")
        await self._ask(o.Close(room.id, until=self._soon()))

    async def announce(self, text: str | None, minutes: int) -> str:
        """Tell everyone who connects in the next minutes. With no text it is news of a restart."""
        now, soon = self._clock(), "a minute" if minutes == 1 else f"{minutes} minutes"
        restart = f"The server will restart within {soon}. Your game will carry on where it left off."
        said = restart if text is None else clean_chat(text.encode(errors="replace").decode())
        if not await self._processes():
            raise NotRunning
        await self.withdraw_announcement()
        order = o.Announce(said, now if text is None else None, until=now + minutes * MINUTE)
        await self._ask(order, stands=True)
        return said

    async def withdraw_announcement(self) -> None:
        await self._orders.withdraw(lambda order: isinstance(order, o.Announce))

    async def require_code(self, typed: str | None) -> str:
        """Store the invitation code, which is made up if none is given."""
        made_up = new_table_id()
        code = f"{made_up[:5]}-{made_up[5:]}" if typed is None else clean_code(typed)
        await self._invitations.store(code)
        return code

    async def drop_code(self) -> None:
        await self._invitations.store(None)

    async def members_link(self) -> str | None:
        """Have a running server take up the stored code. Gives its link, if it is then members-only."""
        with suppress(NotRunning):
            return (await self._ask(o.ReadCode(until=self._soon())))[0].link
        return None

    async def _ask(self, order: o.AnyOrder, *, stands: bool = False) -> list[o.Answer]:
        """Give an order, and wait for every process to answer. Unless it `stands`, it is then withdrawn."""
        answers: dict[str, o.Answer] = {}
        await self._orders.post(order)
        try:
            async with asyncio.timeout(_ANSWER_SECONDS):
                while awaited := await self._processes() - answers.keys():
                    await asyncio.sleep(_POLL_SECONDS)
                    for process in awaited:
                        if answer := await self._orders.answer_of(order, process):
                            answers[process] = answer
        except TimeoutError:
            raise Unavailable(
                f"A server process did not answer in {_ANSWER_SECONDS} seconds. "
                "This may not have been done, and it is safe to try again."
            ) from None
        finally:
            if not stands:
                await self._orders.withdraw(lambda each: each.id == order.id)
        if not answers:
            raise NotRunning
        if refusal := next((answer.refusal for answer in answers.values() if answer.refusal), None):
            raise BadRequest(refusal)
        return list(answers.values())

    async def _processes(self) -> set[str]:
        return set(await self._store.processes(self._clock() - self._lease))

    def _soon(self) -> int:
        return self._clock() + 2 * _ANSWER_SECONDS * SECOND
