"""An operator's side of a server: reading its stores, changing its users, and giving it orders."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from typing import NamedTuple, TypeVar

from msgspec.json import encode

from ..accounts.invitations import Invitations, clean_code
from ..accounts.passwords import Passwords
from ..accounts.tokens import Tokens
from ..accounts.users import Users
from ..clock import MINUTE
from ..config import Config
from ..db.database import Database
from ..logs.bus import Bus, Message
from ..logs.runtime import Runtime
from ..protocol.ids import is_table_id, new_id, new_table_id, tidy_table_id
from ..protocol.refusals import UNREADABLE, Unavailable, UnknownTable
from ..protocol.text import clean_chat
from ..protocol.users import Person
from ..store.interface import END_OF_TIME, Store, update_key
from ..stores import used_stores
from ..tables.codec import CODEC
from ..tables.model.table import Table
from ..tables.runtime.tables import mark_gone, tables_of
from . import agent as o

A = TypeVar("A")

MOST_TABLES = 1000
_ANSWER_SECONDS = 20
_MOST_CANDIDATES = 20


class AdminError(Exception):
    """Only an operator reads it, so it is in English."""


class NoAnswer(AdminError):
    pass


class NotRunning(NoAnswer):
    def __init__(self) -> None:
        super().__init__("No server is running on these stores.")


class Candidate(NamedTuple):
    user: Person
    created_at: int
    tables: list[str]


class SeveralMatch(AdminError):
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
        self._store, self._clock, self._invitations = store, config.clock, Invitations(database, None)
        self._bus = Bus.of(Runtime(store, config.clock, config.heartbeat))
        self.users = Users(database, Tokens(database, self._bus), passwords, config.clock)

    async def find(self, typed: str, *, banned: bool = False) -> Person:
        """The one user with this id, username or name. Of guests who share it, only the (un)banned count."""
        name = re.sub(r"\s*\(\d+\)\s*$", "", typed)  # A table numbers its namesakes.
        found = await self.users.called(typed, banned) or await self.users.called(name, banned)
        if not found:
            raise AdminError(f"Nobody {'who is banned ' * banned}has the name or id “{typed}”.")
        if len(found) == 1 and (name == typed or found[0][0].name == typed):
            return found[0][0]
        candidates = [Candidate(*each, await tables_of(self._store, each[0].id)) for each in found]
        raise SeveralMatch(typed, sorted(candidates, key=lambda each: not each.tables)[:_MOST_CANDIDATES])

    async def tables(self) -> AsyncIterator[Table | str]:
        """The unfinished tables, private ones too. One that cannot be read is given as its id."""
        for table_id in filter(is_table_id, await self._store.overdue(END_OF_TIME, MOST_TABLES)):
            try:
                if (table := await self._table(table_id)) and not table.over:
                    yield table
            except UNREADABLE:
                yield table_id

    async def online(self) -> list[o.Online]:
        everyone: dict[str, o.Online] = {}
        for answer in await self._ask(o.RollCall(), list[o.Online]):
            for here in answer:
                elsewhere = everyone.get(here.user.id, o.Online(here.user, 0, []))
                tables = sorted({*here.tables, *elsewhere.tables})
                everyone[here.user.id] = o.Online(here.user, here.connections + elsewhere.connections, tables)
        return sorted(everyone.values(), key=lambda each: each.user.name.casefold())

    async def remove(self, user: Person) -> None:
        await self._ask(o.Remove(user), object)

    async def set_banned(self, user: Person, banned: bool) -> bool:
        """Ban a user, or let them back. False if their seats are left to the next server to start."""
        await self.users.set_banned(user, banned)
        await mark_gone(self._store, user.id, banned)
        try:
            await self._ask(o.ApplyBan(user), object)
        except (NoAnswer, Unavailable):
            await self._bus.send(o.ApplyBan(user))  # A server whose database is down goes on trying.
            return False
        return True

    async def close_table(self, typed: str) -> None:
        table_id = tidy_table_id(typed)
        if not (is_table_id(table_id) and (table := await self._table(table_id))):
            raise UnknownTable
        if table.over:
            raise AdminError("That table's game is over already.")
        await self._ask(o.Close(table_id), object)

    async def announce(self, text: str | None, minutes: int) -> str:
        """Tell everyone who connects in the next minutes. With no text it is news of a restart."""
        now, soon = self._clock(), "a minute" if minutes == 1 else f"{minutes} minutes"
        restart = f"The server will restart within {soon}. Your game will carry on where it left off."
        said = restart if text is None else clean_chat(text.encode(errors="replace").decode())
        if not await self._bus.runtime.lease.living():
            raise NotRunning
        restart_of = now if text is None else None
        await self._store_announcement(o.Announcement(new_id(), said, now + minutes * MINUTE, restart_of))
        return said

    async def withdraw_announcement(self) -> None:
        with suppress(NotRunning):
            await self._store_announcement(None)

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
            return (await self._ask(o.ReadCode(), str | None))[0]  # type: ignore[arg-type]
        return None

    async def _store_announcement(self, announcement: o.Announcement | None) -> None:
        await update_key(
            self._store, o.ANNOUNCEMENT, lambda _: encode(announcement).decode(), o.ANNOUNCEMENT_KEPT
        )
        await self._ask(o.ReadAnnouncement(), object)

    async def _table(self, table_id: str) -> Table | None:
        return CODEC.load(table_id, await self._store.read(table_id, 0))

    async def _ask(self, order: Message, answer: type[A]) -> list[A]:
        """Give an order, and wait for every process to answer."""
        answers, from_all = await self._bus.ask(order, answer, _ANSWER_SECONDS)
        if not from_all:
            raise NoAnswer(
                f"A server process did not answer in {_ANSWER_SECONDS} seconds. "
                "This may not have been done, and it is safe to try again."
            )
        if not answers:
            raise NotRunning
        return answers
