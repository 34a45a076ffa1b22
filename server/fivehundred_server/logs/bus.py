"""Messages from any process, or from an operator's command, to every server process.

The bus is a short log. A process hears of a message at once, or else by its next heartbeat.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from fivehundred_words import m

from ..clock import MINUTE, SECOND
from ..process import timings
from ..protocol.ids import new_id
from ..protocol.refusals import BadRequest, Damaged, NewerFormat, Refusal, Unavailable, Unknown
from ..store.interface import BUS, Commit, Heartbeat
from . import Head
from .codec import Codec
from .log import Log
from .runtime import Logs, Runtime

M = TypeVar("M", bound="Message")
A = TypeVar("A")

_MOST_PENDING = 1000
_POLL_SECONDS = 0.02
_TRIED_FOR = 10 * MINUTE


class Message(Struct, frozen=True):
    """Its class's name says what it is. It must be safe to handle twice."""


class Missed(Message, frozen=True):
    """Is handled at the start, and whenever this process may have missed other messages."""


class _Envelope(Struct, frozen=True):
    kind: str
    body: Any
    until: int
    question: str | None = None  # The id under which each process is to leave its answer.


class _Answer(Struct, frozen=True):
    value: Any = None
    refusal: str | None = None


def _at(log_id: str, seq: int, entry_id: str, at: int) -> Head:
    return Head(id=log_id, seq=seq, head=entry_id, changed_at=at)


class Bus(Log[Head, _Envelope]):
    codec = Codec[Head, _Envelope](
        format=1,
        changes=_Envelope,
        apply=lambda log_id, state, entry_id, _, at: _at(log_id, state.seq + 1 if state else 1, entry_id, at),
        restore=lambda log_id, entry_id, snapshot, at: _at(log_id, snapshot["seq"], entry_id, at),
        damaged=Damaged,
    )
    is_id, unknown = staticmethod(BUS.__eq__), Unknown
    is_compared = False  # Each heartbeat does that.

    def __init__(self, log_id: str, logs: Logs["Bus"]) -> None:
        super().__init__(log_id, logs)
        self._handlers: list[tuple[type[Message], Callable[[Any], Awaitable[object]]]] = []
        self._pending: deque[_Envelope] = deque(maxlen=_MOST_PENDING)
        self.runtime.on_beat = self._check_head

    @classmethod
    def of(cls, runtime: Runtime) -> "Bus":
        return Logs(runtime, cls)[BUS]

    def on(self, kind: type[M], handler: Callable[[M], Awaitable[object]]) -> None:
        """`handler` gives this process's answer. If it raises `Unavailable`, it is tried again."""
        self._handlers.append((kind, handler))

    async def start(self) -> None:
        """Handle every message from now on."""
        await self.create(_Envelope("", {}, 0))
        self._hear(None)

    async def send(self, message: Message, question: str | None = None, wait: int = _TRIED_FOR) -> None:
        body = msgspec.to_builtins(message)
        envelope = _Envelope(type(message).__name__, body, self._clock() + wait, question)
        await self.run(lambda _: envelope, new=True)

    async def ask(self, message: Message, answer: type[A], seconds: float) -> tuple[list[A], bool]:
        """Send a message, and give the answers that came in time, and whether every process answered."""
        question, answers, living = new_id(), dict[str, _Answer](), self.runtime.lease.living
        asked = awaited = await living()
        await self.send(message, question, 2 * round(seconds * SECOND))
        with suppress(TimeoutError), timings.waiting_for(timings.MEANT):
            async with asyncio.timeout(seconds):
                while awaited := (await living() & asked) - answers.keys():
                    await asyncio.sleep(_POLL_SECONDS)
                    for process in awaited:
                        if held := await self._store.get_key(f"answer:{question}:{process}", MINUTE):
                            answers[process] = msgspec.json.decode(held, type=_Answer)
        if refusal := next((each.refusal for each in answers.values() if each.refusal), None):
            raise BadRequest(m.form.text(value=refusal))  # As the other process worded it.
        return [msgspec.convert(each.value, answer) for each in answers.values()], not awaited

    def deadline_of(self, state: Head) -> None:
        return None

    def commit_of(
        self, before: Head | None, change: _Envelope, entry_id: str, now: int
    ) -> tuple[_Envelope, Head, Commit]:
        after = self.codec.apply(self.id, before, entry_id, change, now)
        return change, after, self.commit(before, change, after, None, {"seq": after.seq})

    def advanced(self, before: Head | None, change: _Envelope | None, after: Head) -> None:
        self._hear(change)

    def is_wanted(self) -> bool:
        return bool(self._handlers)

    async def work(self) -> None:
        try:
            await self.refresh_if_stale()
        except Unknown:  # The store has come back empty.
            await self.start()
        pending, self._pending = self._pending, deque(maxlen=_MOST_PENDING)
        # Together, so that one which waits for a store holds up no other.
        await asyncio.gather(*(self._handle(each) for each in pending if each.until > self._clock()))
        if self._pending:
            self.mark_stale()

    def _check_head(self, beat: Heartbeat) -> None:
        if beat.bus_head != (self.loaded.head if self.loaded else ""):
            self.mark_stale()
            self.wake()

    def _hear(self, envelope: _Envelope | None) -> None:
        if self._handlers:
            self._pending.append(envelope or _Envelope(Missed.__name__, {}, self._clock() + _TRIED_FOR))
            self.wake()

    async def _handle(self, envelope: _Envelope) -> None:
        answer = _Answer()
        try:
            try:
                for kind, handler in self._handlers:
                    if kind.__name__ == envelope.kind:
                        answer = _Answer(await handler(msgspec.convert(envelope.body, kind)))
            except Refusal as refusal:
                if isinstance(refusal, Unavailable) and not isinstance(refusal, NewerFormat):
                    raise
                answer = _Answer(refusal=str(refusal))
            if envelope.question:
                key = f"answer:{envelope.question}:{self.runtime.lease.process}"
                await self._store.set_key(key, msgspec.json.encode(answer).decode(), MINUTE)
        except Unavailable:
            self._pending.append(envelope)
