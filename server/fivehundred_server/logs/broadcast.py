"""Sending to many viewers in batches, so that players do not wait for a crowd."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Protocol

from ..protocol.users import Person

# So few are sent to at once, as waiting would cost more than it saves.
_FEW = 16
_IN_A_SLICE = 8
# The larger a crowd, the more messages each write to a socket carries, so its share of the CPU is bounded.
_GATHER_SECONDS, _GATHER_FOR_EACH = 0.02, 0.0002


class Viewer(Protocol):
    caller: Person
    tables: set[str]
    tournaments: set[str]
    pads: set[str]
    deltas: bool
    prompts: bool
    language: str

    # Queues an event and its JSON. It never waits: a viewer that cannot keep up is dropped.
    send: Callable[[bytes, bytes], None]


# A message's JSON, or what gives each viewer theirs.
Payload = bytes | Callable[[Viewer], bytes]


class Broadcast:
    """Messages go out a few viewers at a time, between other work. Each viewer gets all of them, in order."""

    def __init__(self) -> None:
        self.viewers: dict[Viewer, int] = {}  # How many of all the messages ever posted each has had.
        self.waiting: list[tuple[bytes, Payload]] = []
        self._posted = 0

    def add(self, viewer: Viewer) -> None:
        self.viewers.setdefault(viewer, self._posted)

    def discard(self, viewer: Viewer) -> None:
        self.catch_up(viewer)
        self.viewers.pop(viewer, None)

    def post(self, event: bytes, json: Payload) -> None:
        if len(self.viewers) <= _FEW and not self.waiting:
            for viewer in self.viewers:
                viewer.send(event, json(viewer) if callable(json) else json)
            return
        if not self.waiting:
            self._gather()
        self.waiting.append((event, json))
        self._posted += 1

    def catch_up(self, viewer: Viewer) -> None:
        """Send a viewer what they are owed. Call it before anything else, which would otherwise overtake."""
        if owed := self._posted - self.viewers.get(viewer, self._posted):
            self.viewers[viewer] = self._posted
            for event, json in self.waiting[-owed:]:
                viewer.send(event, json(viewer) if callable(json) else json)

    def _gather(self) -> None:
        seconds = max(_GATHER_SECONDS, _GATHER_FOR_EACH * len(self.viewers))
        asyncio.get_running_loop().call_later(seconds, self._begin_round)

    def _begin_round(self) -> None:
        self._send_slice(iter(list(self.viewers)), len(self.waiting))

    def _send_slice(self, viewers: Iterator[Viewer], covered: int) -> None:
        if some := list(islice(viewers, _IN_A_SLICE)):
            for viewer in some:
                self.catch_up(viewer)
            asyncio.get_running_loop().call_soon(self._send_slice, viewers, covered)
            return
        del self.waiting[:covered]
        if self.waiting:
            self._gather()
