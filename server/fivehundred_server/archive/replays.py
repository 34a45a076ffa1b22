"""A finished hand, move by move, so that a client can show it without knowing the rules."""

from functools import partial
from typing import Any

import msgspec

from fivehundred import Hand, Move, Phase
from fivehundred.records.practice import practice_of
from fivehundred.records.record import as_corrected, mover_name, stored_hand, winners_of
from fivehundred.records.review import move_made

from ..protocol import updates
from ..protocol.refusals import NotFound
from ..tables.views import view
from .shapes import Again, Replay, Step


def replay_of(record: dict[str, Any], number: int) -> Replay:
    if not 1 <= number <= len(record["hands"]):
        raise NotFound(f"That game's hands are numbered from 1 to {len(record['hands'])}.")
    line = stored_hand(record, number)
    hand = Hand.dealt(line.hand.deal, line.hand.rules)
    steps = [_step(hand)]
    for seat, move, by in line.hand.moves:
        hand = hand.apply(move)
        steps.append(_step(hand, seat, mover_name(record, seat, by), move))
    summary, variant = view.hand_scored(line, partial(mover_name, record)), hand.rules.variant
    replay = Replay(
        steps, summary, variant.sides, variant.seat_names, msgspec.convert(practice_of(record, number), Again)
    )
    if number == len(record["hands"]):
        result = as_corrected(record)
        replay.outcome, replay.winner, replay.winners = (
            result["outcome"],
            result["winner"],
            winners_of(result),
        )
    return replay


def _step(hand: Hand, seat: int | None = None, name: str | None = None, move: Move | None = None) -> Step:
    tricks, contract = hand.tricks, hand.contract
    finished = tricks.completed[-1] if tricks.completed and not tricks.current else None
    plays = finished.plays if finished else tricks.current
    return Step(
        held=hand.held,
        aside=() if hand.phase is Phase.EXCHANGE else hand.discards or hand.deal.kitty,
        trick=[updates.SeatCard(*played[:3], played.source) for played in plays],
        tricks=hand.tricks_won,
        contract=updates.SeatBid(*contract) if contract else None,
        trumps=contract.bid.trumps if contract else None,
        left_bower_suit=tricks.ranking.left_bower_suit,
        to_act=hand.to_act,
        out=tricks.out,
        piles=[[updates.PileView(*pile) for pile in piles] for piles in hand.piles] or None,
        called=tricks.called.card if tricks.called else None,
        partner=tricks.partner,
        seat=seat,
        name=name,
        move=move_made(move) if move else None,
        winner=finished.winner if finished else None,
    )
