"""A tournament's entries to bytes and back, and a tournament from its log."""

import logging
from collections.abc import Iterable

import msgspec

from ..protocol.refusals import DamagedTournament, NewerFormat
from ..store.interface import Stored
from ..tables.log.codec import format_of
from .entries import FORMAT, Change, Entry
from .model.apply import apply
from .model.tournament import Tournament

log = logging.getLogger(__name__)

_entries = msgspec.json.Decoder(Entry)


def encode(change: Change, at: int) -> bytes:
    return msgspec.json.encode(Entry(FORMAT, at, change))


def replay(tournament_id: str, state: Tournament | None, stored: Iterable[Stored]) -> Tournament | None:
    for each in stored:
        try:
            entry = _entries.decode(each.data)
            state = apply(tournament_id, state, each.id, entry.change, entry.at)
        except Exception as error:
            if format_of(each.data) > FORMAT:
                raise NewerFormat from None
            details = {"tournament": tournament_id, "entry": each.id, "cause": type(error).__name__}
            log.error("damaged entry", extra=details)
            raise DamagedTournament from None
    return state
