"""How a table's entries are stored: their format, snapshots, and the upgrade of older ones."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from fivehundred import Deal, Game, Hand, Rules
from fivehundred.game import ScoredHand
from fivehundred.hand import EndedBy
from fivehundred.scoring import Outcome, Result
from fivehundred.shuffle import commitment_to

from ..logs.codec import Codec
from ..protocol.refusals import DamagedTable
from ..protocol.terms import SeatNumber
from .entries import FORMAT, Change, Moved, Value
from .model.apply import apply
from .model.table import Table, TableFields, kind_of

# One entry in this many carries a snapshot, which bounds a log however long a table is fiddled with.
SNAPSHOT_EVERY = 1000


class _Hand(Value, frozen=True):
    deal: Deal
    moves: tuple[Moved, ...]
    ended_by: EndedBy | None = None
    claimer: SeatNumber | None = None
    result: Result | None = None


class Snapshot(TableFields, frozen=True, kw_only=True):
    """A whole table, with its game as the moves that were made."""

    hands: tuple[_Hand, ...]
    outcome: Outcome | None
    winners: tuple[SeatNumber, ...]


def snapshot_of(table: Table) -> Snapshot:
    game = table.game
    lines: list[tuple[Hand, Result | None]] = list(game.sheet)
    if game.hand and not game.hand.ended_by:
        lines.append((game.hand, None))
    hands = tuple(
        _Hand(
            h.deal,
            tuple(Moved.of(seat, move, by=by) for seat, move, by in h.moves),
            h.ended_by,
            h.claimer,
            result,
        )
        for h, result in lines
    )
    return Snapshot(**_shared(table), hands=hands, outcome=game.outcome, winners=game.winners)


def _restore(table_id: str, entry_id: str, stored: dict[str, Any], at: int) -> Table:
    snapshot = msgspec.convert(stored | {"id": table_id, "head": entry_id, "changed_at": at}, Snapshot)
    assert len(snapshot.seats) == snapshot.settings.rules.players
    return Table(
        **_shared(snapshot),
        commitment=commitment_to(snapshot.secret),
        game=_game_of(snapshot),
        kind=kind_of(snapshot),
    )


def _shared(source: TableFields) -> dict[str, Any]:
    return {name: value for name, value in asdict(source).items() if name in TableFields.__struct_fields__}


def _game_of(snapshot: Snapshot) -> Game:
    """Hands are played again, and their stored results are believed."""
    rules, hand, sheet = snapshot.settings.rules, None, []
    for stored in snapshot.hands:
        hand = Hand.dealt(stored.deal, rules)
        for made in stored.moves:
            hand = hand.apply(made.move, made.by)
        if stored.claimer is not None:
            hand = hand.claim(stored.claimer)
        elif stored.ended_by:
            hand = hand.ended(stored.ended_by)
        if stored.result:
            sheet.append(ScoredHand(hand, stored.result))
        assert bool(hand.ended_by) == bool(stored.result)
    start = snapshot.practice.scores if snapshot.practice else rules.variant.zeros
    scores, winners = sheet[-1].result.scores if sheet else start, snapshot.winners
    return Game(rules, scores, hand, tuple(sheet), snapshot.outcome, next(iter(winners), None), winners)


def _upgrade(entry: dict[str, Any]) -> dict[str, Any]:
    """From formats 1 and 2."""
    entry = dict(_upgraded(entry))
    change, snapshot = entry["change"], entry.get("snapshot")
    # The first format counted earlier wins by side alone.
    by_side = change.pop("earlier_wins", ())
    if change.get("reserved") and not change.get("personal_wins"):
        sides, seats = Rules.from_dict(change["settings"]["rules"]).sides, change["reserved"]
        won = ((seats[n], wins) for side, wins in zip(sides, by_side, strict=False) for n in side)
        change["personal_wins"] = [(seat["person"]["id"], wins) for seat, wins in won if seat and wins]
    if snapshot:
        snapshot.pop("earlier_wins", None)
        snapshot["recent_moves"] = snapshot.pop("earlier_moves", []) + snapshot["recent_moves"]
    return entry


def _upgraded(value: Any) -> Any:
    """At any depth: no `protocol`, rules spelt out, and `winners` for `winner`."""
    if isinstance(value, list):
        return list(map(_upgraded, value))
    if not isinstance(value, dict):
        return value
    fields = {name: _upgraded(each) for name, each in value.items() if name != "protocol"}
    if "rules" in fields:
        fields["rules"] = Rules.from_dict(fields["rules"]).to_dict()
    if (winner := fields.pop("winner", None)) is not None:
        fields["winners"] = [winner]
    return fields


CODEC = Codec[Table, Change](
    format=FORMAT, changes=Change, apply=apply, restore=_restore, upgrade=_upgrade, damaged=DamagedTable
)
