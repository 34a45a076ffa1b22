"""Between a tournament and its tables or their pads: what each is to be, and what it reports."""

from msgspec.structs import replace

from fivehundred import Rules
from fivehundred.scoring import Result, Tally

from ...pads import entries as pads
from ...pads.model import Pad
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
    """For a live table's game. A result that the director gave has no note."""
    is_corrected = match.corrected is not None or match.note is not None
    return Correction(match.scores, match.note or "") if is_corrected and not match.pad else None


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
    scored = ((hand, result) for hand, result in table.game.sheet if hand.ended_by != "abandonment")
    hands = tuple(_hand_result(hand.tally, result) for hand, result in scored)
    return e.Progress(table.id, hands, table.started, table.over, table.stopped, _absent(table))


def pad_for(t: Tournament, match: Match) -> pads.Created:
    names = tuple(t.entrants[user].person.name for user in match.seats)
    return pads.Created(names, Rules.from_dict(t.settings.rules), (pads.Game(0),), match_for_pad(t, match))


def match_for_pad(t: Tournament, match: Match) -> pads.Match:
    played = t.rounds[match.round - 1]
    return pads.Match(
        tournament=t.id,
        table=match.table,
        version=t.seq,
        title=t.settings.name,
        round=match.round,
        number=match.number,
        ends_at=None if t.paused else played.ends_at,
        decided_by="void" if played.void else "director" if match.is_directors else "pad",
    )


def progress_on(pad: Pad, table: str) -> e.Progress:
    sheet = pad.sheet()
    hands = tuple(_hand_result(tally, result) for tally, result in sheet.hands)
    return e.Progress(table, hands, True, sheet.over, sheet.stopped, version=pad.lines_written)


def _hand_result(tally: Tally, result: Result) -> e.HandResult:
    contract, tricks, points = tally.contract, tally.tricks, result.points
    bid, bidder = (contract.bid.value, contract.seat) if contract else (None, None)
    return e.HandResult((points[0], points[1]), (tricks[0], tricks[1]), bid, bidder)


def _absent(table: Table) -> tuple[int, ...]:
    if not table.over:
        return ()
    gone = absences(table)
    came = {seat for seat, by in movers(table) if by != "bot" and not is_house_bot(by)}
    # The game may have ended before their turn.
    came |= {number for number, seat in table.people.items() if seat.person.id not in gone}
    return tuple(seat for seat in range(len(table.seats)) if seat not in came)
