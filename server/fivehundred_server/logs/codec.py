"""A log's entries to bytes and back, whichever version wrote them."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from ..protocol.refusals import Damaged, NewerFormat
from ..store.interface import Stored
from . import Head

log = logging.getLogger(__name__)

State = TypeVar("State", bound=Head)
Change = TypeVar("Change")
_encode = msgspec.json.encode


class Entry(Struct, Generic[Change], omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """`snapshot` is the state after `change`, so that the entries before it can be dropped."""

    format: int
    at: int
    change: Change
    snapshot: Any = None


class _Format(Struct):
    format: int


_FORMATS = msgspec.json.Decoder(_Format)


@dataclass(frozen=True, kw_only=True)
class Codec(Generic[State, Change]):
    format: int
    changes: Any  # The union of their types.
    # Takes the log's id, its state if it has one, and an entry's id, change and time.
    apply: Callable[[str, State | None, str, Change, int], State]
    # Takes the log's id, and an entry's id, snapshot and time.
    restore: Callable[[str, str, Any, int], State] | None = None
    # Makes an entry of an older format, as plain JSON values, into one of today's.
    upgrade: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    damaged: type[Damaged]

    def encode(self, change: Change, at: int, snapshot: object = None) -> bytes:
        return _encode(Entry(self.format, at, change, snapshot))

    def decode(self, data: bytes) -> Entry[Change]:
        if not data.startswith(self._prefix):
            written_in = _FORMATS.decode(data).format
            if written_in > self.format:
                raise NewerFormat
            if written_in < self.format and self.upgrade:
                data = _encode(self.upgrade(msgspec.json.decode(data)))
        return self._decoder.decode(data)

    def follow(self, log_id: str, state: State | None, stored: Stored) -> tuple[Change, State]:
        """An entry's change, and the state after it."""
        try:
            entry = self.decode(stored.data)
            if state is None and entry.snapshot and self.restore:
                return entry.change, self.restore(log_id, stored.id, entry.snapshot, entry.at)
            return entry.change, self.apply(log_id, state, stored.id, entry.change, entry.at)
        except NewerFormat:
            raise
        except Exception as error:
            # The error's own text may name a hidden card.
            details = {self.damaged.thing: log_id, "entry": stored.id, "cause": type(error).__name__}
            log.error("damaged entry", extra=details)
            raise self.damaged from None

    def replay(self, log_id: str, stored: Sequence[Stored], state: State | None = None) -> Iterator[State]:
        """The state after each entry. With no `state` to begin from, it begins at the last snapshot."""
        # In JSON text these quotes would be escaped, so nothing that a user typed can look like the field.
        snapshots = (n for n in reversed(range(len(stored))) if b',"snapshot":{' in stored[n].data)
        for each in stored[0 if state else next(snapshots, 0) :]:
            _, state = self.follow(log_id, state, each)
            yield state

    def load(self, log_id: str, stored: Sequence[Stored]) -> State | None:
        state = None
        for state in self.replay(log_id, stored):  # noqa: B007
            pass
        return state

    @cached_property
    def _prefix(self) -> bytes:
        return b'{"format":%d,' % self.format

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Entry[Change]]:
        return msgspec.json.Decoder(Entry[self.changes])  # type: ignore[name-defined]
