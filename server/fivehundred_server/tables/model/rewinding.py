"""What becomes of a table's times when the machine's clock has gone back, and left them in the future."""

from msgspec.structs import replace

from ...clock import DRIFT
from .. import entries as e
from .table import Seat, Table


def rewind(table: Table, now: int) -> e.Change | None:
    """Any entry would do: `apply` rewinds a table for one that is dated before the last."""
    return e.ClockRestarted() if table.changed_at > now + DRIFT and not table.over else None


def rewound(table: Table, now: int) -> Table:
    """Whatever is dated after `now` happened now, so each wait starts again."""

    def past(at: int | None) -> int | None:
        return at and min(at, now)

    def of_seat(seat: Seat) -> Seat:
        return replace(
            seat,
            excused_until=min(seat.excused_until, now + max(seat.excused_until - table.changed_at, 0)),
            since=min(seat.since, now),
            away_since=past(seat.away_since),
            stand_in_since=past(seat.stand_in_since),
        )

    return replace(
        table,
        created_at=min(table.created_at, now),
        started_at=past(table.started_at),
        paused_at=past(table.paused_at),
        clock_from=min(table.clock_from, now),
        given_back_to=min(table.given_back_to, now),
        offer=table.offer and replace(table.offer, made_at=min(table.offer.made_at, now)),
        seats=tuple(seat and of_seat(seat) for seat in table.seats),
    )
