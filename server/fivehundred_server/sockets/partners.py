"""Lists a user's recent partners, and invites one to a table."""

from collections.abc import Awaitable, Callable

from msgspec.structs import replace

from ..clock import MINUTE, Clock
from ..protocol import commands as c
from ..protocol.refusals import Forbidden
from ..protocol.updates import Invite, Named, RecentPartner
from ..quotas import Quotas
from ..store.interface import Store
from ..tables.model.decisions import decide
from ..tables.model.table import Caller
from ..tables.runtime.tables import Tables
from .paging import Pager

LookUp = Callable[[str], Awaitable[list[RecentPartner]]]

# Within this, the same invite is taken for a repeat.
_REPEAT = MINUTE


class Partners:
    def __init__(
        self, store: Store, clock: Clock, tables: Tables, pager: Pager, quotas: Quotas, look_up: LookUp
    ) -> None:
        self._store, self._clock, self._tables, self._pager = store, clock, tables, pager
        self._quotas, self._look_up = quotas, look_up

    async def listed(self, caller: Caller) -> list[RecentPartner]:
        """Those who are connected come first."""
        self._quotas.partner_lists.spend(caller.id)
        partners = await self._look_up(caller.id)
        online = await self._pager.reach([partner.id for partner in partners])
        marked = (replace(partner, online=partner.id in online) for partner in partners)
        return sorted(marked, key=lambda partner: not partner.online)

    async def invite(self, caller: Caller, command: c.InvitePartner) -> bool:
        """Whether the invite reached them."""
        table = await self._tables.load(command.table)
        decide(table, caller, command)
        self._quotas.invites.spend(caller.id)
        if all(partner.id != command.user for partner in await self._look_up(caller.id)):
            raise Forbidden("You can invite only those with whom you have lately played. Send them the link.")
        pair = f"{caller.id}:{command.user}"
        memo = f"invited:{table.id}:{pair}"
        last = await self._store.get_memo(memo, _REPEAT)
        if table.seat_of(command.user) is not None or (last and abs(self._clock() - int(last)) < _REPEAT):
            return True
        self._quotas.invites_to_one.check(pair)
        invite = Invite(table.id, table.settings.name, Named(caller.id, caller.person.name))
        if not await self._pager.reach([command.user], invite):
            return False
        await self._store.set_memo(memo, str(self._clock()), _REPEAT, replacing=last or "")
        self._quotas.invites_to_one.spend(pair)
        return True
