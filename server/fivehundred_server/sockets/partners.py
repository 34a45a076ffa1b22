"""Lists a user's recent partners, and invites one to a table."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from fivehundred_words import m

from ..clock import DAY, MINUTE
from ..logs.bus import Bus, Message
from ..protocol import commands as c
from ..protocol.push import Notices, PushNotice
from ..protocol.refusals import Forbidden, RateLimited
from ..protocol.updates import Invite, Named, RecentPartner
from ..protocol.users import Person, shown_name
from ..protocol.wording import worded
from ..quotas import Quotas
from ..tables.model.decisions import decide
from ..tables.model.names import named_after
from ..tables.runtime.tables import Tables
from .connections import Connections

LookUp = Callable[[str], Awaitable[list[RecentPartner]]]

# Within this, the same invite is taken for a repeat.
_REPEAT = MINUTE
# For how long an invite is worth delivering to a phone that is off.
_LASTS, _LASTS_SLOW = 30 * MINUTE, 3 * DAY
# Well within the three seconds for which a client waits for its acknowledgement.
_WAIT_SECONDS = 1.5


class Reach(Message, frozen=True):
    """Say which of these users are connected, and send them the invite, if there is one."""

    users: Sequence[str]
    invite: Invite | None
    host: str | None = None  # Whom its table is named after, if nobody chose a name.


class Partners:
    def __init__(
        self,
        bus: Bus,
        connections: Connections,
        tables: Tables,
        quotas: Quotas,
        look_up: LookUp,
        notices: Notices,
    ) -> None:
        self._bus, self._store, self._clock = bus, bus.runtime.store, bus.runtime.clock
        self._connections, self._tables, self._quotas, self._look_up = connections, tables, quotas, look_up
        self._notices = notices
        bus.on(Reach, self._deliver)

    async def listed(self, caller: Person) -> list[RecentPartner]:
        """Those who are connected come first."""
        self._quotas.partner_lists.spend(caller.id)
        partners = await self._look_up(caller.id)
        online = await self._reach([partner.id for partner in partners])
        marked = (replace(partner, online=partner.id in online) for partner in partners)
        return sorted(marked, key=lambda partner: not partner.online)

    async def invite(self, caller: Person, command: c.InvitePartner) -> bool:
        """Whether they were sent the invite: on a connection, or else as a notice."""
        table = await self._tables.load(command.table)
        decide(table, caller, command)
        self._quotas.invites.spend(caller.id)
        if all(partner.id != command.user for partner in await self._look_up(caller.id)):
            raise Forbidden(m.refusal.not_a_partner())
        pair = f"{caller.id}:{command.user}"
        key = f"invited:{table.id}:{pair}"
        last = await self._store.get_key(key, _REPEAT)
        if table.seat_of(command.user) is not None or (last and abs(self._clock() - int(last)) < _REPEAT):
            return True
        self._quotas.invites_to_one.check(pair)
        invite = Invite(table.id, table.settings.name, Named(caller.id, caller.name))
        if not await self._reach([command.user], invite, table.host_name):
            if not await self._notices.subscribers([command.user]):
                return False
            notice = PushNotice(
                title=m.invite.to_play(name=shown_name(caller.name)),
                body=invite.name or named_after(table.host_name),
                path=f"/t/{table.id}",
                tag=table.id,
                lasts=_LASTS_SLOW if table.settings.slow else _LASTS,
            )
            await self._notices.owe(f"{key}:{self._clock() // _REPEAT}", [command.user], notice)
        await self._store.set_key(key, str(self._clock()), _REPEAT, replacing=last or "")
        self._quotas.invites_to_one.spend(pair)
        return True

    async def readmit(self, caller: Person, command: c.Readmit) -> None:
        """Whoever is let back no longer watches the table, so they are told as by an invite."""
        table = await self._tables.load(command.table)
        await self._tables.act(caller, command)
        if table.is_banned(command.user):
            invite = Invite(table.id, table.settings.name, Named(caller.id, caller.name), readmitted=True)
            with suppress(RateLimited):
                self._quotas.invites_to_one.spend(f"{caller.id}:{command.user}")
                await self._reach([command.user], invite, table.host_name)

    async def _reach(
        self, users: Sequence[str], invite: Invite | None = None, host: str | None = None
    ) -> set[str]:
        lease, reach = self._bus.runtime.lease, Reach(users, invite, host)
        if not users or await lease.living() <= {lease.process}:
            return set(await self._deliver(reach))
        answers, _ = await self._bus.ask(reach, list[str], _WAIT_SECONDS)
        return set().union(*answers)

    async def _deliver(self, reach: Reach) -> list[str]:
        found = [connection for user in reach.users for connection in self._connections.of(user)]
        if reach.invite:
            invite = replace(reach.invite, name=reach.invite.name or named_after(reach.host))
            for connection in found:
                connection.send(b"invite", worded(invite, connection.language))
        return list({connection.caller.id for connection in found})
