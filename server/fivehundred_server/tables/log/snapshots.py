"""Between a whole table and its stored snapshot, in both directions."""

from typing import Any

from fivehundred import Game, Hand, Rules
from fivehundred.game import ScoredHand
from fivehundred.scoring import Result
from fivehundred.shuffle import commitment_to

from ..model.table import Offer, Seat, Sent, Table
from . import conversion as convert
from . import entries as s

# The fields that are plain values, and have the same name on both sides.
_TABLE = (
    "seq", "created_at", "clock_from", "started_at", "finished_at", "secret", "entropy", "quick",
    "rematch_id", "rematched", "watched", "turn", "stalled", "deserted",
    "paused_at", "gone_on", "recent_offers", "recent_answers", "recent_keys", "personal_wins", "walked_out",
    "paused_by", "closed_by_operator", "stopped", "daily",
)  # fmt: skip
_SEAT = tuple(set(s.Seat.__struct_fields__) - {"person", "successor", "asked_by", "protocol"})
_OFFER = s.Offer.__struct_fields__


def store_table(table: Table) -> s.Snapshot:
    game = table.game
    hands = [_store_hand(*line) for line in game.sheet]
    if game.hand and not game.hand.ended_by:
        hands.append(_store_hand(game.hand, None))
    return s.Snapshot(
        **_copied(table, _TABLE),
        host=convert.store_anyone(table.host),
        banned=tuple(map(convert.store_person, table.banned)),
        settings=convert.store_settings(table.settings),
        set_deals=tuple(map(convert.store_deal, table.set_deals)),
        seats=tuple(_store_seat(seat) if seat else None for seat in table.seats),
        fixture=convert.store_fixture(table.fixture) if table.fixture else None,
        practice=convert.store_practice(table.practice),
        hands=tuple(hands),
        outcome=game.outcome,
        winners=game.winners,
        knocking=convert.store_anyone(table.knocking),
        holders=tuple((number, convert.store_person(person)) for number, person in table.holders),
        offer=s.Offer(**_copied(table.offer, _OFFER)) if table.offer else None,
        earlier_moves=tuple(map(_store_sent, table.earlier_moves)),
        recent_moves=tuple(map(_store_sent, table.recent_moves)),
    )


def load_table(table_id: str, entry_id: str, at: int, snapshot: s.Snapshot) -> Table:
    settings = convert.load_settings(snapshot.settings)
    fixture = convert.load_fixture(snapshot.fixture) if snapshot.fixture else None
    practice = convert.load_practice(snapshot.practice)
    assert len(snapshot.seats) == settings.rules.players
    return Table(
        **_copied(snapshot, _TABLE),
        id=table_id,
        head=entry_id,
        changed_at=at,
        commitment=commitment_to(snapshot.secret),
        host=convert.load_anyone(snapshot.host),
        knocking=convert.load_anyone(snapshot.knocking),
        banned=tuple(map(convert.load_person, snapshot.banned)),
        settings=settings,
        fixture=fixture,
        practice=practice,
        set_deals=tuple(map(convert.load_deal, snapshot.set_deals)),
        seats=tuple(_load_seat(seat) if seat else None for seat in snapshot.seats),
        game=_load_game(snapshot, settings.rules),
        holders=tuple((number, convert.load_person(person)) for number, person in snapshot.holders),
        offer=Offer(**_copied(snapshot.offer, _OFFER)) if snapshot.offer else None,
        earlier_moves=tuple(map(_load_sent, snapshot.earlier_moves)),
        recent_moves=tuple(map(_load_sent, snapshot.recent_moves)),
    )


def _store_seat(seat: Seat) -> s.Seat:
    successor, asked_by = convert.store_anyone(seat.successor), convert.store_anyone(seat.asked_by)
    return s.Seat(
        convert.store_person(seat.person), successor=successor, asked_by=asked_by, **_copied(seat, _SEAT)
    )


def _load_seat(seat: s.Seat) -> Seat:
    successor, asked_by = convert.load_anyone(seat.successor), convert.load_anyone(seat.asked_by)
    return Seat(
        convert.load_person(seat.person), successor=successor, asked_by=asked_by, **_copied(seat, _SEAT)
    )


def _store_sent(sent: Sent) -> s.Move | None:
    return s.Move(sent[0], *convert.store_move(sent[1])) if sent else None


def _load_sent(sent: s.Move | None) -> Sent:
    return (sent.seat, convert.load_move(sent)) if sent else None


def _store_hand(hand: Hand, result: Result | None) -> s.Hand:
    moves = tuple(s.Move(seat, *convert.store_move(move), by) for seat, move, by in hand.moves)
    return s.Hand(
        convert.store_deal(hand.deal), moves, hand.ended_by, hand.claimer, convert.store_result(result)
    )


def _load_game(snapshot: s.Snapshot, rules: Rules) -> Game:
    """Hands are played again, and their stored results are believed."""
    hand, sheet = None, []
    for stored in snapshot.hands:
        hand = Hand.dealt(convert.load_deal(stored.deal), rules)
        for move in stored.moves:
            hand = hand.apply(convert.load_move(move), move.by)
        if stored.claimer is not None:
            hand = hand.claim(stored.claimer)
        elif stored.ended_by:
            hand = hand.ended(stored.ended_by)
        if stored.result:
            sheet.append(ScoredHand(hand, convert.load_result(stored.result)))
        assert bool(hand.ended_by) == bool(stored.result)
    start = snapshot.practice.scores if snapshot.practice else rules.variant.zeros
    scores = sheet[-1].result.scores if sheet else start
    return Game(
        rules,
        scores,
        hand,
        tuple(sheet),
        snapshot.outcome,
        next(iter(snapshot.winners), None),
        snapshot.winners,
    )


def _copied(source: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}
