"""Groups' commands, and what becomes of a user's groups when they sign in or are deleted."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from fivehundred_words import m
from fivehundred_words.typed import fold_text

from ..clock import MINUTE
from ..db.database import Database
from ..logs.broadcast import Viewer
from ..logs.bus import Bus
from ..pads import decisions as pad_decisions
from ..pads.model import Pad
from ..pads.pads import Pads
from ..protocol import commands, limits
from ..protocol import groups as c
from ..protocol import pads as pad_commands
from ..protocol.ids import is_pad_id, is_table_id, new_group_id, tidy_table_id
from ..protocol.push import Notices
from ..protocol.refusals import BadRequest, Forbidden, Unavailable, UnknownGroup
from ..protocol.users import Person
from ..quotas import Quotas
from ..tables.model import settings
from ..tables.runtime.matchmaking import Matchmaker
from ..tables.runtime.tables import Tables, repeat_key
from . import views
from .archive import GroupArchive
from .gathering import Gatherings
from .model import Group
from .record import Records
from .seating import Seating
from .watchers import Watchers

_KEY_LIFE = 30 * MINUTE


class Groups:
    def __init__(
        self,
        database: Database,
        bus: Bus,
        tables: Tables,
        matchmaker: Matchmaker,
        pads: Pads,
        notices: Notices,
        quotas: Quotas,
        connections_of: Callable[[str], Sequence[Viewer]],
    ) -> None:
        self._store, self._clock = bus.runtime.store, bus.runtime.clock
        self._pads, self._quotas, self._default_rules = pads, quotas, matchmaker.default_rules
        self._archive, self._records = GroupArchive(database), Records(database)
        self._seating = Seating(tables, matchmaker, quotas)
        self._scenes = views.Scenes(bus.runtime, self._records, self._seating, pads)
        self._gatherings = Gatherings(
            bus, self._archive, self._seating, self._scenes, notices, quotas, connections_of
        )
        self.watchers = Watchers(bus, self._archive, self._scenes)

    async def create(self, caller: Person, name: str, key: str | None) -> str:
        self._quotas.new_groups.spend(caller.id)
        link = await self._new_link(caller, key and f"create {key}")
        if not await self.is_own(caller.id, link):
            await self._check_room_for(caller)
            usual = settings.for_new_table(self._default_rules, commands.Choices(private=True))
            await self._archive.create(link, name, usual, caller.id)
        return link

    async def obey(self, viewer: Viewer, command: c.GroupCommand) -> dict[str, Any] | None:
        """Carry out a command, and give the fields of its acknowledgement."""
        caller = viewer.caller
        if isinstance(command, c.Unwatch):
            self.watchers.unwatch(viewer, command.group)
            return None
        self._quotas.group_commands.spend(caller.id)
        match command:
            case c.ListMine():
                return {"groups": await self._rows(caller.id, command.table or command.pad)}
            case c.Watch():
                group = await self._archive.at(command.group)
                group.check_not_removed(caller.id)
                if is_member := caller.id in group.members:
                    await self.watchers.watch(viewer, group)
                return {"name": group.name, "member": is_member}
            case c.Sit():
                table, seat = await self._seating.sit(
                    viewer, await self._join(caller, command.group), command
                )
                return {"table": table, "seat": seat}
            case c.Join():
                await self._join(caller, command.group)
            case c.Leave():
                await self._leave(caller, command.group)
            case c.Gather():
                await self._show(await self._gatherings.gather(caller, command.group))
            case c.NewPad():
                return {"pad": await self._new_pad(caller, command)}
            case c.Configure():
                await self._configure(caller, command)
            case c.ReplaceLink():
                return {"group": await self._replace_link(caller, command)}
            case c.Remove():
                await self._remove(caller, command)
            case c.Readmit():
                await self._readmit(caller, command)
            case c.HandOver():
                await self._hand_over(caller, command)
        return None

    async def check_link(self, link: str) -> None:
        await self._archive.at(link)

    async def is_own(self, user: str, link: str) -> bool:
        with suppress(UnknownGroup):
            return user in (await self._archive.at(link)).members
        return False

    async def file_pad(self, pad: Pad) -> None:
        if group := await self._records.file_pad(pad):
            self.watchers.changed(group)

    async def transfer(self, guest: Person, account: Person) -> None:
        await self._records.transfer(guest.id, account.id)
        for group in await self._archive.ids_of(guest.id, removed_too=True):
            with suppress(UnknownGroup):
                async with self._archive.editing(group=group) as edit:
                    await edit.transfer(guest.id, account.id)
            self.watchers.changed(group)

    async def forget(self, person: Person) -> None:
        for group in await self._archive.ids_of(person.id):
            with suppress(UnknownGroup):
                async with self._archive.editing(group=group) as edit:
                    await edit.drop(person.id)
            self.watchers.changed(group)

    async def exported(self, user: str) -> AsyncIterator[c.Group]:
        for group in await self._own(user):
            yield (await self._scenes.of(group)).seen_by(user)

    async def _join(self, caller: Person, link: str) -> Group:
        if caller.id in (group := await self._archive.at(link)).members:
            return group
        group.check_not_removed(caller.id)
        await self._check_room_for(caller)
        async with self._archive.editing(link=link) as edit:
            group = edit.group
            group.check_not_removed(caller.id)
            if caller.id not in group.members:
                self._quotas.at_most(limits.MEMBERS_OF_A_GROUP, len(group.members) + 1, m.quota.group_members)
                await edit.add(caller.id)
        self.watchers.changed(group.id)
        # Afresh, since others who joined at the same moment may be at a table already.
        return await self._archive.at(link)

    async def _leave(self, caller: Person, link: str) -> None:
        async with self._archive.editing(link=link) as edit:
            if caller.id in edit.group.members:
                await edit.drop(caller.id)
        await self._seating.release(edit.group, caller)
        await self._gatherings.withdraw(edit.group, caller.id)
        await self._show(edit.group)

    async def _configure(self, caller: Person, command: c.Configure) -> None:
        async with self._archive.editing(link=command.group) as edit:
            edit.group.check_owner(caller.id)
            if command.private is False or command.rated:
                raise BadRequest(m.group_refusal.private_and_unrated())
            usual = replace(settings.with_choices(edit.group.settings, command), name="")
            await edit.set(name=command.name or edit.group.name, settings=usual)
        await self._seating.follow(replace(edit.group, settings=usual), command)
        await self._show(edit.group)

    async def _replace_link(self, caller: Person, command: c.ReplaceLink) -> str:
        link = await self._new_link(caller, command.key and f"{command.group} {command.key}")
        if not await self.is_own(caller.id, link):
            async with self._archive.editing(link=command.group) as edit:
                edit.group.check_owner(caller.id)
                await edit.set(link=link)
            await self._show(edit.group)
        return link

    async def _remove(self, caller: Person, command: c.Remove) -> None:
        async with self._archive.editing(link=command.group) as edit:
            group = edit.group
            group.check_owner(caller.id)
            if command.user == caller.id:
                raise Forbidden(m.group_refusal.remove_self())
            if (person := group.removed.get(command.user)) is None:
                person = group.member(command.user)
                await edit.remove(person.id)
        await self._seating.put_out(group, person, caller)
        await self._gatherings.withdraw(group, person.id)
        await self._show(group)

    async def _readmit(self, caller: Person, command: c.Readmit) -> None:
        """They may then join by the link. Nobody is made a member without asking."""
        group = await self._archive.at(command.group)
        group.check_owner(caller.id)
        if command.user in group.removed:
            await self._seating.readmit(group, command.user)
            async with self._archive.editing(link=command.group) as edit:
                if command.user in edit.group.removed:
                    await edit.drop(command.user)
            await self._show(group)

    async def _hand_over(self, caller: Person, command: c.HandOver) -> None:
        async with self._archive.editing(link=command.group) as edit:
            edit.group.check_member(caller.id)
            if command.user != edit.group.owner:
                edit.group.check_owner(caller.id)
                await edit.make_owner(edit.group.member(command.user).id)
        await self._show(edit.group)

    async def _new_pad(self, caller: Person, command: c.NewPad) -> str:
        group = await self._archive.at(command.group)
        group.check_member(caller.id)
        people = views.people_of(group)
        seats = {
            group.member(p.user).id: seat for seat, p in enumerate(command.players) if p.user is not None
        }
        names = tuple(p.name if p.user is None else people[p.user].name for p in command.players)
        if len(set(map(fold_text, names))) < len(names):
            raise BadRequest(m.group_refusal.twice_on_a_pad())
        asked = pad_commands.Create(names=names, dealer=command.dealer)
        created = replace(pad_decisions.create(caller.id, asked, group.settings.rules), names_fixed=True)
        pad_id = await self._pads.create(caller, created, command.key)
        sides = {user: created.rules.variant.side_of[seat] for user, seat in seats.items()}
        await self._records.add_pad(group.id, pad_id, sides, self._clock())
        await self._show(group)
        return pad_id

    async def _show(self, group: Group) -> None:
        """What a command caused comes before its answer. If it cannot be read just now, it follows."""
        self.watchers.changed(group.id)
        with suppress(Unavailable):
            await self.watchers.show(group.id)

    async def _new_link(self, caller: Person, key: str | None) -> str:
        """The same one for a repeat."""
        link = new_group_id()
        return await self._store.set_key(f"group:{repeat_key(caller, key)}", link, _KEY_LIFE) if key else link

    async def _check_room_for(self, caller: Person) -> None:
        count = len(await self._archive.ids_of(caller.id)) + 1
        self._quotas.at_most(limits.GROUPS_PER_USER, count, m.quota.groups)

    async def _own(self, user: str, only: Sequence[str | None] | None = None) -> list[Group]:
        found = []
        for group in await self._archive.ids_of(user):
            with suppress(UnknownGroup):
                if only is None or group in only:
                    found.append(await self._archive.with_id(group))
        return sorted((g for g in found if user in g.members), key=lambda g: (fold_text(g.name), g.id))

    async def _rows(self, user: str, table_or_pad: str | None) -> list[c.GroupRow]:
        only = None if table_or_pad is None else [await self._group_of(tidy_table_id(table_or_pad))]
        return [views.row(group) for group in await self._own(user, only)]

    async def _group_of(self, table_or_pad: str) -> str | None:
        if not (is_table_id(table_or_pad) or is_pad_id(table_or_pad)):
            return None
        return await self._seating.group_of(table_or_pad) or await self._records.group_of(table_or_pad)
