"""What an operator can see and do, written once for the command and the page.

Each order is checked, then logged, and then carried out, so none is done without its line in the log.
"""

import asyncio
import getpass
import os
import re
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from msgspec import structs
from msgspec.json import encode

from fivehundred_words import m

from ..accounts.invitations import Invitations, clean_code
from ..accounts.passwords import Passwords
from ..accounts.tokens import Tokens
from ..accounts.users import Users
from ..archive.reviews import hands_waiting
from ..clock import MINUTE
from ..config import Config
from ..db.database import Database
from ..logs.bus import Bus, Message
from ..logs.runtime import Runtime
from ..moderation.action_log import Actions, Actor
from ..moderation.policy import Moderation, ModerationChanged
from ..moderation.reports import Reports
from ..moderation.statuses import singled_out, statuses_of
from ..protocol import limits
from ..protocol import operating as wire
from ..protocol.ids import is_table_id, new_id, new_table_id, tidy_table_id
from ..protocol.refusals import UNREADABLE, Forbidden, NotFound, Stale, Unavailable, UnknownTable
from ..protocol.text import clean_chat, clean_lines
from ..protocol.users import Person
from ..store.interface import END_OF_TIME, Store, update_key
from ..store.sqlite.store import SqliteStore
from ..stores import used_stores
from ..tables.codec import CODEC
from ..tables.model.table import Table
from ..tables.runtime.tables import mark_gone, tables_of
from . import agent as o
from .health import VERSION, SelfReport, last_backup, people_in, problems_of, worst_certificate

A = TypeVar("A")

MOST_TABLES = 1000
_MOST_COUNTED = 100_000
# The page gives up on a request after 15 s.
_ANSWER_SECONDS, _PAGE_SECONDS, _HEALTH_SECONDS = 20, 10, 3
_MOST_CANDIDATES = 20


class AdminError(Exception):
    """Only the command meets it, so it is in English."""


class NotRunning(Unavailable):
    default_message = m.operator_refusal.not_running()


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
            database, bus = stores.archive, Bus.of(Runtime(stores.live, config.clock, config.heartbeat))
            users = Users(database, Tokens(database, bus), passwords, config.clock)
            yield Console(database, bus, users, Moderation(database, bus), _at_the_keyboard())


async def log_copying(config: Config, action: wire.OperatorAction) -> None:
    """Log a backup or a restore that was made. Neither migrates, so an older version's data has no log."""
    database = Database(config.database_url, config.data_dir)
    try:
        with suppress(Unavailable):
            if await database.is_current():
                await Actions(database, config.clock).record(_at_the_keyboard(), action)
    finally:
        await database.close()


def _at_the_keyboard() -> Actor:
    try:
        return Actor(os.environ.get("SUDO_USER") or getpass.getuser(), "command")
    except (KeyError, OSError):  # A container's user may have no name.
        return Actor(f"uid {os.getuid()}", "command")


@dataclass(frozen=True)
class Console:
    """A server's has no `actor`, and gives orders only once it is `acting_as` someone."""

    database: Database
    bus: Bus
    users: Users
    moderation: Moderation
    actor: Actor | None = None

    def acting_as(self, operator: Person) -> "Console":
        return replace(self, actor=Actor(operator.name, "page"))

    @property
    def reports(self) -> Reports:
        return Reports(self.database, self.bus.runtime.clock)

    @property
    def actions(self) -> Actions:
        return Actions(self.database, self.bus.runtime.clock)

    @property
    def _store(self) -> Store:
        return self.bus.runtime.store

    # What an operator sees.

    async def find(self, typed: str, *, banned: bool = False) -> Person:
        """The one user with this id, username or name. Of guests who share it, only the (un)banned count."""
        name = _without_number(typed)
        found = await self.users.called(typed, banned) or await self.users.called(name, banned)
        if not found:
            raise AdminError(f"Nobody {'who is banned ' * banned}has the name or id “{typed}”.")
        if len(found) == 1 and (name == typed or found[0][0].name == typed):
            return (await self.status(found[0][0].id)).user
        candidates = [Candidate(*each, await tables_of(self._store, each[0].id)) for each in found]
        raise SeveralMatch(typed, sorted(candidates, key=lambda each: not each.tables)[:_MOST_CANDIDATES])

    async def status(self, user: str) -> wire.UserStatus:
        """By id. That of a guest who has signed in gives their account."""
        if not (user.isprintable() and (found := await statuses_of(self.database, [user]))):
            raise NotFound(m.refusal.no_such_player())
        return found[user]

    async def search(self, typed: str) -> list[wire.UserStatus]:
        """All whom this may mean, or with no name, all who are banned, silenced or operators."""
        if not typed.strip():
            return await singled_out(self.database)
        ids = [
            person.id
            for name in dict.fromkeys((typed, _without_number(typed)))
            for banned in (False, True)
            for person, _ in await self.users.called(name, banned)
        ]
        found = await statuses_of(self.database, ids)
        return list(dict.fromkeys(found[each] for each in ids if each in found))

    async def tables(self) -> wire.ListedTables:
        """The unfinished tables, private ones too."""
        ids, tables, unreadable = await self._table_ids(), [], []
        for table_id in ids[:MOST_TABLES]:
            try:
                if (table := await self._table(table_id)) and not table.over:
                    tables.append(_listed(table))
            except UNREADABLE:
                unreadable.append(table_id)
            await asyncio.sleep(0)  # In a server, people are playing.
        return wire.ListedTables(tables, unreadable, len(ids) > MOST_TABLES)

    async def online(self) -> list[wire.Online]:
        everyone: dict[str, wire.Online] = {}
        for answer in await self._ask(o.RollCall(), list[wire.Online]):
            for here in answer:
                before = everyone.get(here.user.id, wire.Online(here.user, 0, []))
                tables = sorted({*here.tables, *before.tables})
                everyone[here.user.id] = wire.Online(here.user, here.connections + before.connections, tables)
        return sorted(everyone.values(), key=lambda each: each.user.name.casefold())

    async def health(self) -> wire.Health:
        """As much as can be learnt, whatever is down."""
        live, archive = await asyncio.gather(self._of_live_store(), self._of_archive())
        tables, reports, all_answered = live or (0, [], False)
        open_reports, backed_up_at, coach_queue = archive or (None, None, None)
        facts = wire.Health(
            now=self.bus.runtime.clock(),
            version=VERSION,
            problems=[],
            people=people_in(reports),
            tables=tables,
            open_reports=open_reports,
            coach_queue=coach_queue,
            live=wire.StoreHealth("SQLite" if isinstance(self._store, SqliteStore) else "Redis", bool(live)),
            archive=wire.StoreHealth("SQLite" if self.database.is_sqlite else "PostgreSQL", bool(archive)),
            backup=last_backup(reports, backed_up_at),
            certificate=worst_certificate(reports),
            processes=sorted((each.process for each in reports), key=lambda each: (each.host, each.pid)),
        )
        if self._is_on_the_page and not reports:  # Its own process runs, though its lease has lapsed.
            all_answered = False
        return structs.replace(facts, problems=list(problems_of(facts, all_answered)))

    async def policy(self) -> wire.Policy:
        await self.moderation.refresh()
        return self.moderation.policy

    async def members_link(self) -> str | None:
        """Have a running server take up the stored code. Gives its link, if it is then members-only."""
        with suppress(NotRunning):
            return (await self._ask(o.ReadCode(), str | None))[0]  # type: ignore[arg-type]
        return None

    # Orders.

    async def remove(self, user: Person) -> None:
        await self._check_running()
        await self._log("remove", user.id, user.name)
        await self._ask(o.Remove(user), object)

    async def set_banned(self, user: Person, banned: bool) -> bool:
        """Ban a user, or let them back. False if their seats are left to the next server to start."""
        if banned and self._is_on_the_page and (await self.status(user.id)).operator:
            raise Forbidden(m.operator_refusal.bans_operator())  # One stolen account could lock out the rest.
        await self._log("ban" if banned else "unban", user.id, user.name)
        await self.users.set_banned(user, banned)
        await mark_gone(self._store, user.id, banned)
        try:
            await self._ask(o.ApplyBan(user), object)
        except Unavailable:
            await self.bus.send(o.ApplyBan(user))  # A server whose database is down goes on trying.
            return False
        return True

    async def set_silenced(self, user: Person, silenced: bool) -> None:
        await self._log("silence" if silenced else "unsilence", user.id, user.name)
        await self._moderate(self.moderation.set_silenced(user.id, silenced))

    async def close_table(self, typed: str) -> None:
        table_id = tidy_table_id(typed)
        if not (is_table_id(table_id) and (table := await self._table(table_id))):
            raise UnknownTable
        if table.over:
            raise Stale(m.operator_refusal.over_already())
        await self._check_running()
        await self._log("close_table", table_id)
        await self._ask(o.Close(table_id), object)

    async def close_report(self, number: int, closed: bool) -> None:
        await self.reports.check_exists(number)
        await self._log("close_report" if closed else "reopen_report", str(number))
        await self.reports.set_closed(number, closed)

    async def announce(self, text: str | None, minutes: int) -> str:
        """Tell everyone who connects in the next minutes. With no text it is news of a restart."""
        now, soon = self.bus.runtime.clock(), "a minute" if minutes == 1 else f"{minutes} minutes"
        restart = f"The server will restart within {soon}. Your game will carry on where it left off."
        said = restart if text is None else clean_chat(text.encode(errors="replace").decode(), "announcement")
        await self._check_running()
        await self._log("announce", detail=said)
        restart_of = now if text is None else None
        await self._store_announcement(o.Announcement(new_id(), said, now + minutes * MINUTE, restart_of))
        return said

    async def withdraw_announcement(self) -> None:
        await self._log("withdraw_announcement")
        with suppress(NotRunning):
            await self._store_announcement(None)

    async def require_code(self, typed: str | None) -> str:
        """Store the invitation code, which is made up if none is given."""
        made_up = new_table_id()
        code = f"{made_up[:5]}-{made_up[5:]}" if typed is None else clean_code(typed)
        await self._log("require_code")
        await Invitations(self.database, None).store(code)
        return code

    async def drop_code(self) -> None:
        await self._log("drop_code")
        await Invitations(self.database, None).store(None)

    async def change_policy(self, change: wire.PolicyChange) -> None:
        wanted = structs.asdict(change)
        if change.contact is not None:
            wanted["contact"] = clean_lines(
                " ".join(change.contact.split()), "contact", limits.CONTACT_LENGTH
            )
        if change.house_rules is not None:
            wanted["house_rules"] = clean_lines(change.house_rules, "house_rules", limits.HOUSE_RULES_LENGTH)
        before = structs.asdict(await self.policy())
        changes = {name: value for name, value in wanted.items() if value not in (None, before[name])}
        for name, value in changes.items():
            if isinstance(value, bool):
                await self._log("require_account" if value else "allow_guests", name)
            else:
                await self._log("set_contact" if name == "contact" else "set_house_rules", detail=value)
        await self._moderate(self.moderation.change_policy(changes))

    # These two are the command's alone: with either, one account could become another.

    async def set_operator(self, user: Person, is_operator: bool) -> None:
        if is_operator and user.username is None:
            raise AdminError(f"{user.name} is a guest. An operator needs an account, with a password.")
        await self._log("make_operator" if is_operator else "unmake_operator", user.id, user.name)
        await self._moderate(self.moderation.set_operator(user.id, is_operator))

    async def reset_password(self, user: Person) -> str:
        """Gives the new one."""
        if user.username is None:
            raise Forbidden(m.refusal.guest_has_no_password(name=user.name))
        await self._log("reset_password", user.id, user.name)
        await self.users.set_password(user, password := "-".join(secrets.token_hex(2) for _ in range(4)))
        return password

    @property
    def _is_on_the_page(self) -> bool:
        return self.actor is not None and self.actor.via == "page"

    async def _log(self, action: wire.OperatorAction, target: str = "", detail: str = "") -> None:
        assert self.actor
        await self.actions.record(self.actor, action, target, detail)

    async def _moderate(self, change: Awaitable[None]) -> None:
        """Make a change, and wait until every process has it."""
        await change
        await self.bus.send(ModerationChanged())  # Unlike a question, it is still heard by one that is late.
        with suppress(NotRunning):
            await self._ask(ModerationChanged(), object)

    async def _store_announcement(self, announcement: o.Announcement | None) -> None:
        await update_key(
            self._store, o.ANNOUNCEMENT, lambda _: encode(announcement).decode(), o.ANNOUNCEMENT_KEPT
        )
        await self._ask(o.ReadAnnouncement(), object)

    async def _of_live_store(self) -> tuple[int, list[SelfReport], bool] | None:
        """The number of tables, each process's report, and whether all answered. None if it is down."""
        with suppress(Unavailable):
            await self._store.ping()
            # An older version's process gives None.
            answers, from_all = await self.bus.ask(o.CheckHealth(), SelfReport | None, _HEALTH_SECONDS)  # type: ignore[arg-type]
            return len(await self._table_ids()), list(filter(None, answers)), from_all
        return None

    async def _of_archive(self) -> tuple[int, int | None, int] | None:
        """Open reports, the time of the last backup by hand, and the coach's queue. None if it is down."""
        with suppress(Unavailable):
            await self.database.ping()
            backed_up_at = await self.actions.last_time("backup")
            return await self.reports.count_open(), backed_up_at, await hands_waiting(self.database)
        return None

    async def _table_ids(self) -> list[str]:
        return list(filter(is_table_id, await self._store.overdue(END_OF_TIME, _MOST_COUNTED)))

    async def _table(self, table_id: str) -> Table | None:
        return CODEC.load(table_id, await self._store.read(table_id, 0))

    async def _check_running(self) -> None:
        if not await self.bus.runtime.lease.living():
            raise NotRunning

    async def _ask(self, order: Message, answer: type[A]) -> list[A]:
        """Give an order, and wait for every process to answer."""
        seconds = _PAGE_SECONDS if self._is_on_the_page else _ANSWER_SECONDS
        answers, from_all = await self.bus.ask(order, answer, seconds)
        if not from_all:
            raise Unavailable(m.operator_refusal.no_answer(seconds=seconds))
        if not answers:
            raise NotRunning
        return answers


def _without_number(name: str) -> str:
    """A table numbers its namesakes."""
    return re.sub(r"\s*\(\d+\)\s*$", "", name[: 4 * limits.NAME_LENGTH])


def _listed(table: Table) -> wire.ListedTable:
    """Built from allowed fields, like a view."""
    return wire.ListedTable(
        id=table.id,
        name=table.name,
        status=("paused" if table.paused else "playing") if table.started else "waiting",
        private=table.settings.private,
        rated=table.settings.rated,
        scores=tuple(table.game.scores),
        host=table.host,
        people=[wire.ListedSeat(seat.person, seat.present) for seat in table.people.values()],
    )
