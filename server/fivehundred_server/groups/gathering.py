"""Telling a group's other members that one of them is here."""

from collections.abc import Callable, Sequence

from fivehundred_words import m

from ..clock import HOUR, MINUTE
from ..logs.broadcast import Viewer
from ..logs.bus import Bus, Message
from ..protocol.groups import Gathering
from ..protocol.push import Notices, PushNotice
from ..protocol.refusals import RateLimited
from ..protocol.updates import Named
from ..protocol.users import Person, shown_name
from ..protocol.wording import worded
from ..quotas import Quotas
from .archive import GroupArchive
from .model import Group
from .seating import Seating
from .views import Scenes, people_of

# Within this, the same call is taken for a repeat.
_REPEAT = MINUTE
_WORTH_SENDING = 2 * HOUR


class Gathered(Message, frozen=True):
    users: Sequence[str]
    link: str
    name: str
    by: Person


class Gatherings:
    def __init__(
        self,
        bus: Bus,
        archive: GroupArchive,
        seating: Seating,
        scenes: Scenes,
        notices: Notices,
        quotas: Quotas,
        connections_of: Callable[[str], Sequence[Viewer]],
    ) -> None:
        self._bus, self._clock, self._archive, self._seating = bus, bus.runtime.clock, archive, seating
        self._scenes, self._notices, self._quotas = scenes, notices, quotas
        self._connections_of = connections_of
        bus.on(Gathered, self._deliver)

    async def gather(self, caller: Person, link: str) -> Group:
        async with self._archive.editing(link=link) as edit:
            group, now = edit.group, self._clock()
            group.check_member(caller.id)
            last = group.gathered_at[caller.id]
            if not (is_repeat := 0 <= now - last < _REPEAT):
                if self._quotas.exceeds(now, free_at := group.gather_at(caller.id, now)):
                    raise RateLimited(m.quota.gathered(minutes=-((now - free_at) // MINUTE)))
                self._quotas.gatherings.spend(group.id)
                await edit.note_gathering(caller.id, last := now)
        here = await self._scenes.here(group, await self._seating.tables_of(group))
        away = [user for user in group.members if user not in here and user != caller.id]
        by = people_of(group)[caller.id]
        if away and not is_repeat:
            await self._bus.send(Gathered(away, group.link, group.name, by), wait=_REPEAT)
        body = m.group.is_here(name=shown_name(by.name))
        notice = PushNotice(
            title=group.name, body=body, path=f"/f/{group.link}", tag=group.id, lasts=_WORTH_SENDING
        )
        await self._notices.owe(f"gather:{group.id}:{caller.id}:{last}", away, notice)
        return group

    async def withdraw(self, group: Group, user: str) -> None:
        """For someone who is no longer a member."""
        await self._notices.withdraw(group.id, [user])

    async def _deliver(self, said: Gathered) -> None:
        name = shown_name(said.by.name)
        gathering = Gathering(said.link, said.name, Named(said.by.id, name), m.group.is_here(name=name))
        for user in said.users:
            for connection in self._connections_of(user):
                connection.send(b"gathering", worded(gathering, connection.language))
