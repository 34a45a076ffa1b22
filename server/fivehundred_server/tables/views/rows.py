"""A table's row in a list, and what the lobby stores of it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from fivehundred import Rules
from fivehundred_words import Message

from ...protocol import summaries
from ...protocol.updates import Row, RowSeat
from ..model.deadlines import overdue_at
from ..model.table import Table
from ..model.waiting import wait_ends_at, waiting_for
from .view import settings_of


class Listing(NamedTuple):
    """A row, and the times by which the lobby and quick play judge it."""

    row: Row
    empty_since: int | None  # When the last player went.
    stuck_at: int | None  # From when someone who does not get ready makes it a poor place to be sent.
    unseats: bool  # Whoever keeps the others waiting loses the seat, so someone who is away does no harm.


def row(table: Table) -> Row:
    settings = settings_of(table)
    seats = tuple(
        RowSeat(s.person.name, s.person.bot, s.present, s.level, s.person.username) if s else None
        for s in table.seats
    )
    return Row(
        table=table.id,
        name=settings.name,
        status="playing" if table.started else "waiting",
        seats=seats,
        sides=table.settings.rules.sides,
        scores=table.game.scores,
        spectators=0,
        rules=settings.rules,
        house_rules=settings.house_rules,
        changes=settings.changes,
        free_seats=table.free_seats,
        turn_seconds=settings.turn_seconds,
        pace=settings.pace,
        private=settings.private,
        set=bool(table.set_deals),
        created_at=table.created_at,
        summary=summaries.of_row(
            table.settings.rules.preset, settings.turn_seconds, settings.pace, settings.slow
        ),
        place=_place(seats, table.free_seats, table.started, settings.slow),
        rated=settings.rated,
        slow=settings.slow,
        tournament=table.fixture.tournament if table.fixture else None,
        daily=table.daily,
    )


def own_row(table: Table, user: str) -> Row:
    number, awaited = table.seat_of(user), waiting_for(table)
    deadline = wait_ends_at(table, number)
    return replace(row(table), your_turn=number in awaited, waiting_for=awaited, deadline=deadline)


def players_present(seats: Sequence[RowSeat | None]) -> int:
    return sum(1 for seat in seats if seat and seat.present and seat.level is None)


def encode(table: Table) -> bytes:
    """Empty for a table that is not listed."""
    if table.over or table.settings.private or not table.kind.listed:
        return b""
    if not (table.kind.minds_absence or table.free_seats):  # There is no seat, and little to watch.
        return b""
    shown, ignored = row(table), any(seat.kept_waiting for seat in table.people.values())
    times = {
        "unseats": table.kind.unseats_the_slow,
        "empty_since": None
        if players_present(shown.seats) or not table.kind.minds_absence
        else table.changed_at,
        "stuck_at": table.created_at if ignored else min(overdue_at(table).values(), default=None),
    }
    # Our words are for whoever reads it, and so is a name that nobody chose.
    name = {"name": shown.name} if isinstance(shown.name, str) else {"default_name": shown.name.to_json()}
    bare = replace(shown, name="", summary=(), house_rules=(), changes=())
    return msgspec.json.encode(msgspec.to_builtins(bare) | name | times)


def decode(data: bytes) -> Listing:
    stored = msgspec.json.decode(data, type=dict[str, Any])
    # Earlier releases left out some of the options, and the first had no sides, summary or place.
    rules = Rules.from_dict(msgspec.convert(stored.get("rules"), dict))
    bare = msgspec.convert(
        {"sides": rules.sides, "summary": (), "changes": (), "place": 0}
        | stored
        | {"rules": rules.to_dict()},
        Row,
    )
    shown = replace(
        bare,
        name=Message.from_json(stored["default_name"]) if "default_name" in stored else bare.name,
        summary=summaries.of_row(rules.preset, bare.turn_seconds, bare.pace, bare.slow),
        house_rules=rules.differences,
        changes=rules.changes,
        place=_place(bare.seats, bare.free_seats, bare.status == "playing", bare.slow),
    )
    times = [stored.get("empty_since"), stored.get("stuck_at")]
    return Listing(
        shown, *msgspec.convert(times, tuple[int | None, int | None]), stored.get("unseats") is True
    )


def _place(seats: Sequence[RowSeat | None], free_seats: Sequence[int], started: bool, slow: bool) -> int:
    """Where a person waits for players; a game with a seat to take; a full table; one with nobody there."""
    if slow:
        return 4
    if not any(seat and seat.present and not seat.bot for seat in seats):
        return 3
    return int(started) if free_seats else 2
