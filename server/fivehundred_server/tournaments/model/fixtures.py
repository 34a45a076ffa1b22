"""Between a tournament and its tables: what each is to be, and what it reports."""

from msgspec.structs import replace

from fivehundred import Rules

from ...protocol.ids import new_table_id
from ...tables.entries import Correction, Created, Fixture, Reserved, Settings
from ...tables.model.absence import absences, movers
from ...tables.model.house_bots import is_house_bot
from ...tables.model.table import Table
from .. import entries as e
from .tournament import Match, Tournament


def fixture_for(t: Tournament, match: Match) -> Fixture:
    played = t.rounds[match.round - 1]
    return Fixture(
        tournament=t.id,
        title=t.settings.name,
        round=match.round,
        number=match.number,
        version=t.seq,
        seats=tuple(
            Reserved(t.entrants[user].person, t.settings.level if is_house_bot(user) else None)
            for user in match.seats
        ),
        starts_by=played.starts_by,
        ends_at=played.ends_at,
        withdrawn=tuple(seat for seat, user in enumerate(match.seats) if not t.is_in(user)),
        paused=t.paused and not match.over,
        stop=match.told_to_stop or (t.ending and not match.over),
        shares_deals=t.is_duplicate,
        sealed=t.is_sealed(match.round),
        counted=match.over,
        correction=correction_of(match),
    )


def correction_of(match: Match) -> Correction | None:
    return None if match.note is None else Correction(match.scores, match.note)


def table_for(t: Tournament, match: Match) -> Created:
    fixture = fixture_for(t, match)
    settings = Settings(
        name="",  # The table names itself from its fixture.
        private=t.settings.private,
        rules=Rules.from_dict(t.settings.rules),
        turn_seconds=t.settings.turn_seconds,
        # Nobody should wait for four bots to pause over their cards.
        pace="instant" if all(map(is_house_bot, match.seats)) else t.settings.pace,
        spectators=True,
        take_backs=False,
        hints=False,
    )
    # It is made as it was before any order to stop, which then reaches it as to any other table.
    first = replace(fixture, version=0, stop=False)
    return Created(None, settings, new_table_id(), match.secret, reserved=fixture.seats, fixture=first)


def progress_of(table: Table) -> e.Progress:
    hands = tuple(
        e.HandResult(
            (result.points[0], result.points[1]),
            (hand.tricks_won[0], hand.tricks_won[1]),
            *((hand.contract.bid.value, hand.contract.seat) if hand.contract else (None, None)),
        )
        for hand, result in table.game.sheet
        if hand.ended_by != "abandonment"
    )
    return e.Progress(table.id, hands, table.started, table.over, table.stopped, _absent(table))


def _absent(table: Table) -> tuple[int, ...]:
    if not table.over:
        return ()
    gone = absences(table)
    came = {seat for seat, by in movers(table) if by != "bot" and not is_house_bot(by)}
    # The game may have ended before their turn.
    came |= {number for number, seat in table.people.items() if seat.person.id not in gone}
    return tuple(seat for seat in range(len(table.seats)) if seat not in came)
