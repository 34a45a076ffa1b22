"""Between a whole table and its stored snapshot, in both directions."""

from typing import Any

from fivehundred import Game, Hand, Rules
from fivehundred.game import ScoredHand
from fivehundred.scoring import Result
from fivehundred.shuffle import commitment_to

from ..model.table import Offer, Seat, Table
from . import conversion as to
from . import entries as s

# The fields that are plain values, and have the same name on both sides.
_TABLE = (
    "seq", "created_at", "clock_from", "started_at", "finished_at", "secret", "entropy", "quick",
    "earlier_wins", "rematch_id", "rematched", "removed", "watched", "turn", "stalled", "deserted", "paused",
    "gone_on", "recent_offers", "recent_answers", "recent_keys",
)  # fmt: skip
_SEAT = (
    "level",
    "ready",
    "entropy",
    "present",
    "excused_until",
    "timeouts",
    "stand_in_since",
    "open",
    "protocol",
)
_OFFER = s.Offer.__struct_fields__


def store_table(table: Table) -> s.Snapshot:
    game = table.game
    hands = [_store_hand(*line) for line in game.sheet]
    if game.hand and not game.hand.ended_by:
        hands.append(_store_hand(game.hand, None))
    return s.Snapshot(
        **_copied(table, _TABLE),
        host=to.store_anyone(table.host),
        settings=to.store_settings(table.settings),
        set_deals=tuple(map(to.store_deal, table.set_deals)),
        seats=tuple(_store_seat(seat) if seat else None for seat in table.seats),
        hands=tuple(hands),
        outcome=game.outcome,
        winner=game.winner,
        holders=tuple((number, to.store_person(person)) for number, person in table.holders),
        offer=s.Offer(**_copied(table.offer, _OFFER)) if table.offer else None,
        recent_moves=tuple(
            s.Move(sent[0], *to.store_move(sent[1])) if sent else None for sent in table.recent_moves
        ),
    )


def load_table(table_id: str, entry_id: str, at: int, snapshot: s.Snapshot) -> Table:
    settings = to.load_settings(snapshot.settings)
    return Table(
        **_copied(snapshot, _TABLE),
        id=table_id,
        head=entry_id,
        changed_at=at,
        commitment=commitment_to(snapshot.secret),
        host=to.load_anyone(snapshot.host),
        settings=settings,
        set_deals=tuple(map(to.load_deal, snapshot.set_deals)),
        seats=tuple(_load_seat(seat) if seat else None for seat in snapshot.seats),
        game=_load_game(snapshot, settings.rules),
        holders=tuple((number, to.load_person(person)) for number, person in snapshot.holders),
        offer=Offer(**_copied(snapshot.offer, _OFFER)) if snapshot.offer else None,
        recent_moves=tuple(
            (sent.seat, to.load_move(sent)) if sent else None for sent in snapshot.recent_moves
        ),
    )


def _store_seat(seat: Seat) -> s.Seat:
    successor, asked_by = to.store_anyone(seat.successor), to.store_anyone(seat.asked_by)
    return s.Seat(
        to.store_person(seat.person), successor=successor, asked_by=asked_by, **_copied(seat, _SEAT)
    )


def _load_seat(seat: s.Seat) -> Seat:
    successor, asked_by = to.load_anyone(seat.successor), to.load_anyone(seat.asked_by)
    return Seat(to.load_person(seat.person), successor=successor, asked_by=asked_by, **_copied(seat, _SEAT))


def _store_hand(hand: Hand, result: Result | None) -> s.Hand:
    moves = tuple(s.Move(seat, *to.store_move(move), by) for seat, move, by in hand.moves)
    return s.Hand(to.store_deal(hand.deal), moves, hand.ended_by, hand.claimer, to.store_result(result))


def _load_game(snapshot: s.Snapshot, rules: Rules) -> Game:
    """Hands are played again, and their stored results are believed."""
    hand, sheet = None, []
    for stored in snapshot.hands:
        hand = Hand.dealt(to.load_deal(stored.deal), rules)
        for move in stored.moves:
            hand = hand.apply(to.load_move(move), move.by)
        if stored.claimer is not None:
            hand = hand.claim(stored.claimer)
        elif stored.ended_by:
            hand = hand.ended(stored.ended_by)
        if stored.result:
            sheet.append(ScoredHand(hand, to.load_result(stored.result)))
        assert bool(hand.ended_by) == bool(stored.result)
    scores = sheet[-1].result.scores if sheet else Game(rules).scores
    return Game(rules, scores, hand, tuple(sheet), snapshot.outcome, snapshot.winner)


def _copied(source: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
