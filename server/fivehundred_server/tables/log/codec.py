"""Entries to bytes and back, and a table from its log."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from ...protocol.refusals import DamagedTable, NewerFormat
from ...store.interface import Stored
from ..model.apply import apply
from ..model.changes import Change
from ..model.table import Table
from .conversion import load_change, store_change
from .entries import FORMAT, Entry
from .snapshots import load_table, store_table

log = logging.getLogger(__name__)

# One entry in this many carries a snapshot, which bounds a log however long a table is fiddled with.
SNAPSHOT_EVERY = 1000


class _Header(msgspec.Struct):
    format: int


class Step(NamedTuple):
    change: Change
    table: Table


_entries, _headers = msgspec.json.Decoder(Entry), msgspec.json.Decoder(_Header)


def encode(change: Change, after: Table, with_snapshot: bool) -> bytes:
    snapshot = store_table(after) if with_snapshot else None
    return msgspec.json.encode(Entry(FORMAT, after.changed_at, store_change(change), snapshot))


def step(table: Table, stored: Stored) -> Step:
    """The next entry's change, and the table after it."""
    with _reading(table.id, stored):
        entry = _entries.decode(stored.data)
        change = load_change(entry.change)
        return Step(change, apply(table.id, table, stored.id, change, entry.at))


def replay(table_id: str, stored: Sequence[Stored]) -> Iterator[Table]:
    """The table at its last snapshot, or else as it was made, and then after each later entry."""
    # In JSON text these quotes would be escaped, so nothing that a user typed can look like the field.
    start = next((n for n in reversed(range(len(stored))) if b',"snapshot":{' in stored[n].data), 0)
    first = stored[start]
    with _reading(table_id, first):
        entry = _entries.decode(first.data)
        if entry.snapshot:
            table = load_table(table_id, first.id, entry.at, entry.snapshot)
        else:
            table = apply(table_id, None, first.id, load_change(entry.change), entry.at)
    yield table
    for each in stored[start + 1 :]:
        table = step(table, each).table
        yield table


@contextmanager
def _reading(table_id: str, stored: Stored) -> Iterator[None]:
    """An entry that cannot be decoded or applied is a newer server's if it says so, and else is damaged."""
    try:
        yield
    except Exception as error:
        if format_of(stored.data) > FORMAT:
            raise NewerFormat from None
        # The error's own text may name a hidden card.
        log.error(
            "damaged entry", extra={"table": table_id, "entry": stored.id, "cause": type(error).__name__}
        )
        raise DamagedTable from None


def format_of(data: bytes) -> int:
    try:
        return _headers.decode(data).format
    except (msgspec.DecodeError, UnicodeError):
        return 0
