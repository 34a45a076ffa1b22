"""Recent partners, and the invites that go to them and come from them."""

import time
from typing import cast

from fivehundred_client import Client
from fivehundred_client.protocol import Invite, RecentPartner

_KEPT_SECONDS = 30 * 60


class Invites:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._latest: Invite | None = None
        self._heard_at = 0.0

    async def partners(self) -> list[RecentPartner]:
        return cast(list[RecentPartner], (await self._client.send("partner.list"))["partners"])

    async def send(self, table: str, partner: RecentPartner) -> bool:
        """Whether it reached them."""
        return bool((await self._client.send("table.invite", table=table, user=partner["id"]))["reached"])

    def keep(self, invite: Invite) -> None:
        self._latest, self._heard_at = invite, time.monotonic()

    @property
    def waiting(self) -> Invite | None:
        """The latest invite, unless it is old or has been taken."""
        return self._latest if time.monotonic() - self._heard_at < _KEPT_SECONDS else None

    def take(self) -> Invite | None:
        invite, self._latest = self.waiting, None
        return invite
