"""Tournaments' commands, and what becomes of a user's tournaments when they sign in or are deleted."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from heapq import nlargest
from typing import Any

from msgspec.structs import replace

from fivehundred import Rules
from fivehundred_words import m

from ...clock import DAY, MINUTE
from ...logs.broadcast import Viewer
from ...protocol import limits
from ...protocol import tournament_commands as c
from ...protocol import tournaments as wire
from ...protocol.ids import is_member_id, new_id, new_tournament_id, tidy_table_id
from ...protocol.refusals import (
    UNREADABLE,
    DamagedTournament,
    Forbidden,
    NotFound,
    RateLimited,
    Unavailable,
    UnknownTournament,
)
from ...protocol.users import Person
from ...quotas import Quotas
from ...tables.runtime.lobby import Lobby
from ...tables.runtime.tables import repeat_key
from .. import entries as e
from .. import views
from ..archive import TournamentArchive
from ..model import creation, decisions, members
from ..model.members import Listed
from ..model.tournament import Tournament
from .night import PUBLIC, Night, Nights, invited_under, listed_under

_KEY_LIFE = 30 * MINUTE
_COST_OF_A_RESULT = 0.1  # A hall has hundreds, which come all at once.
_MOST_OWN, _MOST_INVITED, _MOST_PUBLIC = 100, 5, 20


class Tournaments:
    def __init__(
        self,
        nights: Nights,
        archive: TournamentArchive,
        lobby: Lobby,
        quotas: Quotas,
        find_user: Callable[[str], Awaitable[Person]],
        default_rules: Rules,
    ) -> None:
        self._store, self._clock, self._nights = nights.runtime.store, nights.runtime.clock, nights
        self._quotas, self._find_user, self._default_rules = quotas, find_user, default_rules
        self._archive, self._lists, self._lobby = archive, archive.lists, lobby

    async def obey(self, viewer: Viewer, command: c.TournamentCommand) -> dict[str, Any] | None:
        """Carry out a command, and give the fields of its acknowledgement."""
        caller = viewer.caller
        match command:
            case c.Create():
                return {"tournament": await self._create(caller, command)}
            case c.List():
                finished = (
                    {"finished": await self._archive.directed_by(caller.id)} if command.finished else {}
                )
                return {"tournaments": await self._listed(caller.id), **finished}
            case c.AddNames():
                return {"entrants": await self._add_names(caller, command)}
            case c.ListMembers():
                return {"members": await self._members(caller, command)}
            case c.Rename() | c.DropMember() | c.OfferLink():
                await self._change_list(caller, command)
            case c.AcceptLink():
                await self._accept_link(caller, command)
            case c.Repeat():
                return {"tournament": await self._repeat(caller, command)}
            case c.Watch():
                await self._watch(viewer, command)
            case c.Unwatch():
                self._unwatch(viewer, command.tournament)
            case c.Enter():
                self._check_may_watch(viewer, command.tournament)
                await self._check_room_for(caller.id, command.tournament, directing=False)
                await self._act(caller, command)
                await self._watch(viewer, command)
            case c.Add():
                named = await self._act(caller, command)
                return {"invited": not (named and (await self.load(command.tournament)).is_in(named.id))}
            case _:
                await self._act(caller, command)
        return None

    async def load(self, tournament_id: str) -> Tournament:
        """From the live store, or else from the archive."""
        night = self._nights[tournament_id]
        await night.refresh()
        if night.loaded and not night.loaded.closed:
            return night.loaded
        archived = await self._archive.load(tournament_id)
        (following,) = await self._store.heads([archived.next_id])
        return replace(archived, repeated=bool(following) or await self._archive.has(archived.next_id))

    async def is_own(self, user: str, tournament_id: str) -> bool:
        return tournament_id in await self._ids_of(user)

    def disconnect(self, viewer: Viewer) -> None:
        for tournament_id in list(viewer.tournaments):
            self._unwatch(viewer, tournament_id)

    async def transfer(self, guest: Person, account: Person) -> None:
        """Give an account a guest's places and invitations. If they are one user, only the name changes."""
        listed = {each: await self._namesakes(each, account) for each in await self._ids_of(guest.id)}
        await self._in_all(
            guest.id, lambda t: decisions.signed_in(t, guest.id, account, listed.get(t.id, ()))
        )
        await self._archive.transfer(guest.id, account)

    async def remove_everywhere(self, person: Person) -> None:
        await self._in_all(person.id, lambda t: decisions.gone(t, person.id))

    async def forget(self, person: Person) -> None:
        """A series' members are deleted with the last of its directors, who alone gave their names."""
        for live in await self._load_all(listed_under(person.id)):
            await self._record(live)
        await self._in_all(person.id, lambda t: decisions.deleted(t, person.id))
        alone = await self._lists.directed_alone(person.id)
        await self._in_all(person.id, lambda t: decisions.members_erased(t) if t.series in alone else None)
        for series in alone:
            await self._lists.erase(series)
        await self._archive.forget(person)

    async def exported(self, user: str) -> AsyncIterator[wire.Tournament]:
        live = sorted(await self._store.logs_of(listed_under(user)))
        for tournament_id in dict.fromkeys([*await self._archive.of_user(user), *live]):
            with suppress(UnknownTournament, DamagedTournament):
                yield await asyncio.to_thread(views.whole, await self.load(tournament_id))

    async def upgrade(self) -> None:
        """List the nights, and place again the finished ones, that an earlier version stored."""
        listed = {each.row.id for each in await self._lobby.tournaments()}
        for tournament_id in set(await self._store.logs_of(PUBLIC)) - listed:
            with suppress(UnknownTournament, *UNREADABLE):
                await self._nights[tournament_id].run(lambda t: None if t.over else e.Redated())
        await self._archive.rescore()

    async def _ids_of(self, user: str) -> list[str]:
        """The live tournaments that name a user, or to which they are invited."""
        return await self._store.logs_of(listed_under(user)) + await self._store.logs_of(invited_under(user))

    async def _in_all(self, user: str, decide: Callable[[Tournament], e.Change | None]) -> None:
        for tournament_id in await self._ids_of(user):
            with suppress(UnknownTournament, *UNREADABLE):
                night = self._nights[tournament_id]
                await night.run(decide)
                await self._finish_work(night)

    async def _act(self, caller: Person, command: c.Existing) -> Person | None:
        """Gives the user whom the command brings in, if it names one."""
        self._quotas.tournament_changes.spend(
            caller.id, _COST_OF_A_RESULT if isinstance(command, c.Result) else 1
        )
        named, listed = await self._named(caller, command), list[Listed]()
        if named or isinstance(command, c.Enter | c.AddTable):
            listed = await self._namesakes(command.tournament, named.person if named else caller)
        await self._run(command.tournament, lambda t: decisions.decide(t, caller, command, named, listed))
        return named.person if named else None

    async def _run(self, tournament_id: str, decide: Callable[[Tournament], e.Change | None]) -> None:
        night = self._nights[tournament_id]
        try:
            await night.run(decide)
        except UnknownTournament:
            decide(await self.load(tournament_id))
        else:
            await self._finish_work(night)

    async def _namesakes(self, tournament_id: str, person: Person) -> list[Listed]:
        """Nobody is kept out for want of the archive."""
        night = self._nights[tournament_id]
        with suppress(UnknownTournament, Unavailable, *UNREADABLE):
            if (series := (night.loaded or await night.load()).series) != tournament_id:
                return await self._lists.namesakes(series, person)
        return []

    async def _add_names(self, caller: Person, command: c.AddNames) -> tuple[str, ...]:
        self._quotas.tournament_changes.spend(caller.id)
        t, key = await self.load(command.tournament), command.key or new_id()
        night, is_repeat = self._nights[t.id], key in t.added and caller.id == t.director.id
        if not is_repeat:
            decisions.check(t, caller, c.AddNames)
        self._quotas.names.spend(caller.id, min(len(command.names), limits.ENTRANTS) + len(command.absent))
        if not is_repeat and (command.names or not command.absent):
            listed = await self._lists.everyone(t)
            await night.run(decisions.decide, caller, replace(command, key=key), None, listed)
            t = night.state
            await self._finish_work(night)
        if command.absent:
            # After those who came, so that a namesake of theirs is someone else. A repeat finds them listed.
            await self._lists.record(members.with_absent(t, command, await self._lists.everyone(t)))
        return t.added.get(key, ())

    async def _members(self, caller: Person, command: c.ListMembers) -> list[wire.Member]:
        if (t := await self.load(command.tournament)).director.id != caller.id:
            raise Forbidden(m.director.only())
        self._quotas.tournament_changes.spend(caller.id, _COST_OF_A_RESULT)
        return views.members(t, await self._lists.everyone(t), await self._lists.usernames(t.offers))

    async def _change_list(self, caller: Person, command: c.Rename | c.DropMember | c.OfferLink) -> None:
        self._quotas.tournament_changes.spend(caller.id)
        decisions.check(t := await self.load(command.tournament), caller, type(command))
        await self._record(t)
        listed = await self._lists.everyone(t)
        if isinstance(command, c.OfferLink):
            member = members.member(t, command.user, listed).person
            account = None if command.to is None else await self._find_user(command.to)
            await self._run(t.id, lambda now: decisions.link_offered(now, member, account))
        elif isinstance(command, c.DropMember):
            await self._drop(t, command, listed)
        elif (now := members.renamed(t, command, listed)) and now.id != command.user:
            await self._merge(command.user, now, keeps_name=False)
        elif now:
            await self._lists.rename(now)
            await self._rename_in(t.series, now)

    async def _drop(self, t: Tournament, command: c.DropMember, listed: list[Listed]) -> None:
        if (found := members.known(t, listed).get(user := command.user)) is None:
            return None
        if t.is_in(user) and not t.over:
            raise Forbidden(m.hall.is_in_tonight(name=found.person.name))
        if not command.erase:
            return await self._lists.unlist(t.series, user)
        members.member(t, user, listed)
        await self._in_all(user, lambda each: decisions.deleted(each, user))
        return await self._lists.erase(t.series, only=user)

    async def _accept_link(self, caller: Person, command: c.AcceptLink) -> None:
        self._quotas.tournament_changes.spend(caller.id)
        t = await self.load(command.tournament)
        own = [each for each in await self._lists.namesakes(t.series, caller) if each.person.id == caller.id]
        if caller.id not in t.offers and own and own[0].named_by_director:
            return  # A repeat.
        decisions.check(t, caller, c.AcceptLink)
        await self._record(t)
        linked = replace(caller, name=t.offers[caller.id].name)
        await self._merge(t.offers[caller.id].id, linked, keeps_name=True)
        await self._rename_in(t.series, linked)

    async def _rename_in(self, series: str, person: Person) -> None:
        await self._in_all(person.id, lambda t: decisions.renamed(t, person) if t.series == series else None)

    async def _record(self, t: Tournament) -> None:
        """Bring the series' list up to date with a night, before changing it."""
        if t.unfiled:
            await self._lists.record(t)

    async def _merge(self, member: str, into: Person, *, keeps_name: bool) -> None:
        """The live nights go last, since a retry starts from what this one says."""
        await self._archive.transfer(member, into, keeps_name=keeps_name)
        await self._in_all(member, lambda t: decisions.signed_in(t, member, into))

    async def _named(self, caller: Person, command: c.Existing) -> decisions.NamedUser | None:
        typed = command.by if isinstance(command, c.Substitute) else None
        typed = command.user if isinstance(command, c.Add | c.HandOver) else typed
        if typed is None:
            return None
        t = await self.load(command.tournament)
        if caller.id != t.director.id:
            # This may repeat a handing over. Of any other user, the caller learns nothing.
            with suppress(NotFound, Forbidden):
                if (await self._find_user(typed)).id == t.director.id:
                    return decisions.NamedUser(t.director, in_series=True)
            decisions.check(t, caller, type(command))
        if is_member_id(typed):
            if not t.has_real_cards:
                raise Forbidden(m.hall.needs_real_cards())
            listed = [] if typed in t.entrants else await self._lists.everyone(t)
            return decisions.NamedUser(members.member(t, typed, listed).person, in_series=True)
        try:
            person = await self._find_user(typed)
        except NotFound:
            raise NotFound(m.director.no_such_user()) from None
        in_series = any(other.series == t.series for other in await self._load_all(listed_under(person.id)))
        named = decisions.NamedUser(
            person, in_series or await self._archive.is_in_series(person.id, t.series)
        )
        if named.has_agreed(t):
            directing = isinstance(command, c.HandOver)
            await self._check_room_for(person.id, t.id, directing=directing, name=person.name)
        return named

    async def _finish_work(self, night: Night) -> None:
        """So that the tables have a command's effect by the time that it is acknowledged."""
        if night.state.unsynced or night.state.unfiled:
            # The command is stored, and any process will finish what follows from it.
            await night.wait_for_jobs()

    async def _create(self, caller: Person, command: c.Create) -> str:
        tournament_id = new_tournament_id()
        earlier = await self.load(tidy_table_id(command.after)) if command.after is not None else None
        if earlier and earlier.director.id != caller.id:
            raise Forbidden(m.director.not_your_series())
        created = creation.create(caller, command, self._default_rules, earlier.series if earlier else "")
        if command.key is not None:
            key = f"tournament:{repeat_key(caller, command.key)}"
            tournament_id = await self._store.set_key(key, tournament_id, _KEY_LIFE)
        await self._open(tournament_id, replace(created, series=created.series or tournament_id))
        return tournament_id

    async def _repeat(self, caller: Person, command: c.Repeat) -> str:
        t = await self.load(command.tournament)
        decisions.check(t, caller, c.Repeat)
        # The new one comes first, so that the old one never points at nothing.
        if not t.repeated:
            await self._open(t.next_id, creation.repeated(caller, t))
            await self._act(caller, command)
        return t.next_id

    async def _open(self, tournament_id: str, created: e.Created) -> None:
        self._quotas.new_tables.spend(created.user.id)
        await self._check_room_for(created.user.id, tournament_id, directing=True)
        await self._nights[tournament_id].create(created)

    async def _watch(self, viewer: Viewer, command: c.Watch | c.Enter) -> None:
        self._check_may_watch(viewer, command.tournament)
        t, night = await self.load(command.tournament), self._nights[command.tournament]
        night.watchers.add(viewer, t, command.changes)
        viewer.tournaments.add(night.id)
        night.schedule()

    def _unwatch(self, viewer: Viewer, tournament_id: str) -> None:
        if tournament_id in viewer.tournaments:
            viewer.tournaments.remove(tournament_id)
            (night := self._nights[tournament_id]).watchers.remove(viewer)
            night.schedule()

    def _check_may_watch(self, viewer: Viewer, tournament_id: str) -> None:
        count = len({tournament_id, *viewer.tournaments})
        self._quotas.at_most(limits.TOURNAMENTS_PER_CONNECTION, count, m.quota.tournaments)

    async def _check_room_for(
        self, user: str, tournament_id: str, *, directing: bool, name: str = ""
    ) -> None:
        others = [t for t in await self._unfinished(listed_under(user)) if t.id != tournament_id]
        if directing:
            most, count = limits.TOURNAMENTS_DIRECTED, sum(t.director.id == user for t in others)
            why = m.director.directing_too_many(most=most, name=name)
        else:
            most, count = limits.TOURNAMENTS_ENTERED, sum(t.is_in(user) for t in others)
            why = m.night.in_too_many(most=most, name=name)
        if self._quotas.exceeds(most, count + 1):
            raise RateLimited(why)

    async def _listed(self, user: str) -> list[wire.TournamentRow]:
        own = await self._unfinished(listed_under(user))
        own += await self._load_all(invited_under(user), _MOST_INVITED)
        rows = [views.row(t, user) for t in sorted(own, key=lambda t: -t.changed_at)]
        found = {
            row.id: row for row in sorted(rows, key=lambda row: not row.yours) if row.yours or row.invited
        }

        def interest(listing: wire.Listing) -> tuple[bool, bool, int]:
            """Tonight's come first, and of those the ones that people have entered."""
            return listing.changed_at > self._clock() - DAY, listing.row.entrants > 0, listing.changed_at

        public = (each for each in await self._lobby.tournaments() if each.row.id not in found)
        rows = [*found.values(), *(each.row for each in nlargest(_MOST_PUBLIC, public, interest))]
        return [replace(row, name=creation.title(str(row.name), row.director)) for row in rows]

    async def _unfinished(self, listed: str, most: int = _MOST_OWN) -> list[Tournament]:
        return [t for t in await self._load_all(listed, most) if not t.over]

    async def _load_all(self, listed: str, most: int = _MOST_OWN) -> list[Tournament]:
        found = []
        for tournament_id in sorted(await self._store.logs_of(listed))[:most]:
            with suppress(UnknownTournament, *UNREADABLE):
                found.append(await self._nights[tournament_id].load())
        return found
