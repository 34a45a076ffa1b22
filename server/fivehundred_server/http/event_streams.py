"""Answering a request with server-sent events, each of which is one JSON value."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from aiohttp import web

from fivehundred_words import m

from ..protocol.refusals import Unavailable
from ..protocol.wording import worded
from ..quotas import OpenCounts, Quotas
from .responses import JSON_HEADERS
from .routing import Call

# The second keeps nginx from holding the events back.
EVENT_HEADERS = {"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"}
MOST_OPEN, MOST_OF_AN_ADDRESS, LONGEST_SECONDS = 300, 100, 240
_EVERYONE = ""


class EventStreams:
    def __init__(self, quotas: Quotas) -> None:
        self._quotas, self._open = quotas, OpenCounts()

    async def send(self, call: Call, events: AsyncGenerator[object, None]) -> web.StreamResponse:
        """A refusal before the first event is answered as usual. After it, the stream just ends."""
        self._quotas.at_most(MOST_OF_AN_ADDRESS, self._open[call.address] + 1, m.quota.connections)
        if self._open[_EVERYONE] >= MOST_OPEN:
            raise Unavailable(m.refusal.busy())
        with self._open.counting(call.address), self._open.counting(_EVERYONE):
            async with aclosing(events):
                event = await anext(events)
                response = web.StreamResponse(headers=JSON_HEADERS | EVENT_HEADERS)
                with suppress(StopAsyncIteration, Unavailable, TimeoutError, ConnectionError):
                    async with asyncio.timeout(LONGEST_SECONDS):
                        await response.prepare(call.request)
                        while True:
                            await response.write(b"data: %b\n\n" % worded(event, call.language))
                            event = await anext(events)
        return response
