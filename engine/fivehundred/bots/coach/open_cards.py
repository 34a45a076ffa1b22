"""How a hand ends with open cards and perfect play, in the games that the solver plays."""

from ...deal import HAND_SIZE
from ...hand import Hand, Phase
from ...records.review import OpenCards
from ...scoring import is_made, score
from ...variants import BySide
from ..four_seats import by_team, team_of
from ..solver import Solver, can_solve


def with_open_cards(played: Hand, before: BySide, earlier: int) -> OpenCards | None:
    hand = Hand.dealt(played.deal, played.rules)
    for _, move, _ in played.moves:
        if hand.phase is not Phase.PLAY:
            hand = hand.apply(move)
    if hand.phase is not Phase.PLAY or not can_solve(hand.rules):
        return None
    won = _perfect_tricks(hand)
    if (contract := hand.contract) is None:
        result = f"the tricks go {won[0]} to {won[1]}"
    else:
        result = f"{contract.bid.label} {'makes' if is_made(hand.rules, contract, won) else 'fails'}"
        result += "" if contract.bid.is_misere else f", taking {won[team_of(contract.seat)]}"
    points = score(hand.rules, contract, won, before, earlier + 1).points
    return {"points": points, "summary": f"With open cards and perfect play, {result}."}


def _perfect_tricks(hand: Hand) -> BySide:
    assert hand.to_act is not None
    side, solver = hand.contract.seat if hand.contract else 0, Solver()
    solver.set_up(hand.tricks, hand.to_act, side, hand.held)
    taken = 1 - solver.tricks() if hand.tricks.is_misere else solver.tricks()
    return by_team(team_of(side), taken, HAND_SIZE - taken)
