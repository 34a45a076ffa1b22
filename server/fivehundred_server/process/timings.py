"""How long commands, requests and the stores' calls take: for the metrics, and to explain a slow one."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from . import metrics

SLOW = 0.25  # Seconds. A player notices this.
# Besides the stores. A hint, and an order to every process, are meant to take their time.
PASSWORDS, MEANT = "passwords", "meant"


class Span(NamedTuple):
    name: str
    began: float
    ended: float
    task: int


waits: deque[Span] = deque(maxlen=4096)  # The latest.
slow: dict[str, list[Span]] = {}  # By command or route, until the monitor takes them.
_MOST_SLOW = 1000
_NOTABLE = 0.002  # A shorter call explains nothing.


def note_wait(name: str, began: float) -> None:
    waits.append(Span(name, began, monotonic(), id(asyncio.current_task())))


def note_slow(name: str, began: float) -> None:
    if len(spans := slow.setdefault(name, [])) < _MOST_SLOW:
        spans.append(Span(name, began, monotonic(), id(asyncio.current_task())))


@contextmanager
def waiting_for(name: str) -> Iterator[None]:
    began = monotonic()
    try:
        yield
    finally:
        note_wait(name, began)


@contextmanager
def request(route: str) -> Iterator[None]:
    began = monotonic()
    try:
        yield
    finally:
        metrics.REQUEST_SECONDS[route].append(seconds := monotonic() - began)
        if seconds > SLOW:
            note_slow(route, began)


class StoreTimer:
    """`store` is live or archive, and `kind` is redis, sqlite or postgresql."""

    def __init__(self, store: str, kind: str) -> None:
        self.name, self.seconds = f"{store}:{kind}", metrics.STORE_SECONDS[store, kind]

    def ended(self, began: float) -> None:
        self.seconds.append(seconds := monotonic() - began)
        if seconds > _NOTABLE:
            note_wait(self.name, began)
