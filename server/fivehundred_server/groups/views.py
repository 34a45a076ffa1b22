"""What a member is sent about a group."""

from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from ..logs.runtime import Runtime
from ..pads import views as pad_views
from ..pads.pads import Pads
from ..protocol import groups as wire
from ..protocol import limits
from ..protocol.pads import PadRow
from ..protocol.refusals import UNREADABLE, UnknownPad
from ..protocol.updates import Named
from ..protocol.users import Person, shown_name
from ..store.interface import BUS
from ..tables.model.names import told_apart
from ..tables.model.table import Table
from ..tables.views import rows
from ..tables.views.view import settings_view
from .model import Group
from .record import Record, Records, Tally
from .seating import Seating, own_table, present_at


def visit(group: str, user: str) -> tuple[str, str]:
    """The store keeps presence by log. A group has none, so it uses the one that is always there."""
    return BUS, f"{group}:{user}"


@dataclass(frozen=True)
class Scene:
    """A group and all that its page shows, at one moment."""

    group: Group
    tables: list[Table]
    shared: wire.Group
    now: int

    def seen_by(self, user: str) -> wire.Group:
        group = self.group
        usual = [table for table in self.tables if table.settings.slow == group.settings.slow]
        own = own_table(usual, user, self.now)
        removed = group.removed.values() if user == group.owner else ()
        return replace(
            self.shared,
            tables=tuple(wire.GroupTable(rows.row(t), t.seat_of(user)) for t in self.tables if t.members),
            removed=tuple(Named(person.id, shown_name(person.name)) for person in removed),
            you=wire.GroupYou(table=own.id if own else None, gather_at=group.gather_at(user, self.now)),
        )


class Scenes:
    def __init__(self, runtime: Runtime, records: Records, seating: Seating, pads: Pads) -> None:
        self._runtime, self._records, self._seating, self._pads = runtime, records, seating, pads

    async def of(self, group: Group) -> Scene:
        tables, record = await self._seating.tables_of(group), await self._records.of(group.id)
        settings = group.settings
        shared = wire.Group(
            id=group.link,
            name=group.name,
            owner=group.owner,
            settings=settings_view(settings, group.name, bool(settings.hints), settings.rated),
            call_link=settings.call_link or None,
            members=_members(group, record, await self.here(group, tables)),
            partnerships=_partnerships(group, record),
            games=record.games,
            tables=(),
            pads=tuple(await self._open_pads(group)),
            removed=(),
            you=wire.GroupYou(table=None, gather_at=0),
        )
        return Scene(group, tables, shared, self._runtime.clock())

    async def here(self, group: Group, tables: list[Table]) -> set[str]:
        users = {visit(group.id, user)[1]: user for user in group.members}
        gone = self._runtime.lease.gone(await self._runtime.store.attendance(BUS, list(users)))
        return {user for name, user in users.items() if name not in gone}.union(*map(present_at, tables))

    async def _open_pads(self, group: Group) -> list[PadRow]:
        found = []
        for pad_id in await self._records.latest_pads(group.id, limits.PADS_SHOWN_IN_A_GROUP):
            with suppress(UnknownPad, *UNREADABLE):
                found.append(await self._pads.load(pad_id))
        return [pad_views.row(pad) for pad in found if not pad.closed]


def row(group: Group) -> wire.GroupRow:
    return wire.GroupRow(id=group.link, name=group.name, owner=group.owner, members=len(group.members))


def people_of(group: Group) -> dict[str, Person]:
    """Its members, each under a name that no other has."""
    named: dict[str, Person] = {}
    for user, person in group.members.items():
        named[user] = told_apart(person, named.values())
    return named


def _members(group: Group, record: Record, here: set[str]) -> tuple[wire.GroupMember, ...]:
    members = (
        wire.GroupMember(
            id=user,
            name=shown_name(person.name),
            username=person.username,
            bot=person.bot,
            here=user in here,
            **record.people.get(user, Tally())._asdict(),
        )
        for user, person in people_of(group).items()
    )
    return tuple(sorted(members, key=lambda member: -member.won))


def _partnerships(group: Group, record: Record) -> tuple[wire.GroupPartnership, ...]:
    pairs = (
        wire.GroupPartnership(users, *tally)
        for users, tally in record.partnerships.items()
        if all(user in group.members for user in users)
    )
    best_first = sorted(pairs, key=lambda pair: (-pair.won, pair.games, pair.users))
    return tuple(best_first[: limits.PARTNERSHIPS_SHOWN])
