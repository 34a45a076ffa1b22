"""The routes by which a browser subscribes to notices."""

import re
from dataclasses import dataclass

from ..accounts.tokens import hashed
from ..protocol.push import PushEndpoint, PushKey, PushSubscription
from ..push.subscriptions import Subscriptions
from ..push.vapid import Vapid
from ..quotas import Quotas
from .routing import Call, Route, Routes
from .shapes import Done

_HTTPS_HOST = re.compile(r"https://[a-z0-9.-]{1,253}", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class PushRoutes(Routes):
    vapid: Vapid
    subscriptions: Subscriptions
    quotas: Quotas
    public_url: str | None

    @Route("GET /api/push", "The key with which a browser subscribes to notices")
    async def _key(self, _: Call) -> PushKey:
        return PushKey(await self.vapid.public_key())

    @Route("POST /api/me/push", "Send this browser your notices", token="required")
    async def _subscribe(self, call: Call, body: PushSubscription) -> Done:
        self.quotas.subscriptions.spend(call.user.id)
        await self.subscriptions.add(call.user.id, hashed(call.token), body, call.language, self._site(call))
        return Done(True)

    @Route("DELETE /api/me/push", "Send this browser no more notices", token="required")
    async def _unsubscribe(self, call: Call, body: PushEndpoint) -> Done:
        self.quotas.subscriptions.spend(call.user.id)
        await self.subscriptions.remove(call.user.id, body.endpoint)
        return Done(True)

    def _site(self, call: Call) -> str:
        """Where a push service can find whoever runs this server. Apple refuses a made-up address."""
        known = (
            self.public_url or "",
            call.request.headers.get("Origin", ""),
            f"https://{call.request.host}",
        )
        return next((found[0] for each in known if (found := _HTTPS_HOST.match(each))), "https://localhost")
