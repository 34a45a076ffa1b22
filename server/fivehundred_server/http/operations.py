"""The health, readiness and metrics routes."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from hmac import compare_digest

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST

from fivehundred_words import m

from ..archive.reviews import hands_waiting
from ..db.database import Database
from ..process import metrics
from ..protocol.refusals import Forbidden, NotFound, Unavailable
from ..store.interface import Store
from .responses import json_response

_COUNTING_SECONDS = 2


class Operations:
    def __init__(self, store: Store, database: Database, metrics_token: str | None) -> None:
        self._store, self._database, self._metrics_token = store, database, metrics_token

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/healthz", self._health),
            web.get("/readyz", self._ready),
            web.get("/metrics", self._metrics),
        ]

    async def _health(self, request: web.Request) -> web.Response:
        return json_response(request, {"ok": True})

    async def _ready(self, request: web.Request) -> web.Response:
        live, archive = await asyncio.gather(_is_up(self._store.ping()), _is_up(self._database.ping()))
        stores = {"live": live, "archive": archive}
        if live and archive:
            return json_response(request, stores)
        error = Unavailable(m.request.store_down())
        return json_response(request, stores | {"error": error.as_json()}, 503)

    async def _metrics(self, request: web.Request) -> web.Response:
        if not self._metrics_token:
            raise NotFound(m.request.metrics_off())
        offered = request.headers.get("Authorization", "").encode(errors="replace")
        if not compare_digest(offered, f"Bearer {self._metrics_token}".encode()):
            raise Forbidden(m.request.metrics_token())
        # A slow archive must not hold up the figures that would show it, so the last count then stands.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(_COUNTING_SECONDS):
                metrics.COACH_QUEUE.set(await hands_waiting(self._database))
        await metrics.record()
        return web.Response(body=metrics.exposition(), headers={"Content-Type": CONTENT_TYPE_LATEST})


async def _is_up(ping: Awaitable[None]) -> bool:
    try:
        await ping
    except Unavailable:
        return False
    return True
