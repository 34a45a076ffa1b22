"""Those in this process who have a group open. The bus says which groups are to be read again."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from fivehundred_words import m

from ..logs.broadcast import Viewer
from ..logs.bus import Bus, Message, Missed
from ..logs.lease import Visit
from ..protocol.groups import GroupLeft, GroupMoved
from ..protocol.refusals import NewerFormat, Unavailable, UnknownGroup
from ..protocol.wording import worded
from .archive import GroupArchive
from .model import Group
from .views import Scenes, visit

# However much happens, a process puts no more on the bus than one message in this time.
TELL_SECONDS = 0.5
_MOST_NAMED = 500


class GroupsChanged(Message, frozen=True):
    groups: Sequence[str] | None  # None if there are too many to name.


@dataclass
class _Watched:
    links: dict[Viewer, str] = field(default_factory=dict)  # The id that each knows the group by.
    sent: dict[Viewer, bytes] = field(default_factory=dict)
    visitors: set[str] = field(default_factory=set)  # Those whom the store has as here.
    members: Collection[str] = ()
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Watchers:
    def __init__(self, bus: Bus, archive: GroupArchive, scenes: Scenes) -> None:
        self._bus, self._lease, self._archive, self._scenes = bus, bus.runtime.lease, archive, scenes
        self._watched: dict[str, _Watched] = {}
        self._stale: set[str] = set()
        self._untold: set[str] = set()
        bus.on(GroupsChanged, lambda changed: self.invalidate(changed.groups))
        bus.on(Missed, lambda _: self.invalidate())

    def visits(self) -> list[Visit]:
        return [visit(group, user) for group, each in self._watched.items() for user in each.visitors]

    async def watch(self, viewer: Viewer, group: Group) -> None:
        watched = self._watched.setdefault(group.id, _Watched())
        watched.links[viewer] = group.link
        watched.sent.pop(viewer, None)
        await self.show(group.id)

    def unwatch(self, viewer: Viewer, link: str | None = None) -> None:
        """One group, or all."""
        for group, watched in self._watched.items():
            if viewer in watched.links and link in (None, watched.links[viewer]):
                del watched.links[viewer]
                watched.sent.pop(viewer, None)
                self._stale.add(group)

    def changed(self, group: str) -> None:
        """Have every process read a group again, soon."""
        if len(self._untold) <= _MOST_NAMED:
            self._untold.add(group)

    async def invalidate(self, groups: Collection[str] | None = None) -> None:
        self._stale.update(self._watched.keys() if groups is None else self._watched.keys() & groups)

    async def users_changed(self, users: Collection[str]) -> None:
        """They may have been renamed, banned or deleted."""
        await self.invalidate(
            [g for g, each in self._watched.items() if not set(users).isdisjoint(each.members)]
        )

    async def tell(self) -> None:
        untold, self._untold = self._untold, set()
        try:
            if untold:
                await self._bus.send(GroupsChanged(list(untold) if len(untold) <= _MOST_NAMED else None))
        except Unavailable:
            self._untold |= untold
            raise
        await self.invalidate(untold)
        for group in list(self._stale):
            with suppress(NewerFormat):
                await self.show(group)

    async def show(self, group: str) -> None:
        """Read a group, and send it to each watcher here for whom it has changed."""
        self._stale.discard(group)
        if watched := self._watched.get(group):
            async with watched.lock:
                try:
                    await self._show(group, watched)
                except Unavailable:
                    self._stale.add(group)
                    raise
                if not (watched.links or watched.visitors) and self._watched.get(group) is watched:
                    del self._watched[group]

    async def _show(self, group_id: str, watched: _Watched) -> None:
        # Whoever begins to watch meanwhile may have joined since this reading, and has a turn to come.
        viewers, group = list(watched.links), None
        if viewers:
            with suppress(UnknownGroup):
                group = await self._archive.with_id(group_id)
        watched.members = group.members.keys() if group else ()
        for viewer in viewers:
            if viewer.caller.id not in watched.members and (link := watched.links.pop(viewer, None)):
                watched.sent.pop(viewer, None)
                why = m.group.you_left(removed=bool(group and viewer.caller.id in group.removed))
                viewer.send(b"group_left", worded(GroupLeft(link, why), viewer.language))
        await self._note_visitors(group_id, watched)
        if group and watched.links:
            scene = await self._scenes.of(group)
            for viewer in filter(watched.links.__contains__, viewers):
                if (link := watched.links[viewer]) != group.link:
                    watched.links[viewer] = group.link
                    viewer.send(b"group_moved", worded(GroupMoved(link, group.link), viewer.language))
                message = worded(scene.seen_by(viewer.caller.id), viewer.language)
                if message != watched.sent.get(viewer):
                    watched.sent[viewer] = message
                    viewer.send(b"group", message)

    async def _note_visitors(self, group: str, watched: _Watched) -> None:
        here = {viewer.caller.id for viewer in watched.links}
        came, went, watched.visitors = here - watched.visitors, watched.visitors - here, here
        try:
            if went:
                await self._lease.depart([visit(group, user) for user in went])
            for user in came:
                await self._lease.attend(*visit(group, user))
        finally:  # After a failure, the lease registers all visits afresh.
            if came or went:
                self.changed(group)
