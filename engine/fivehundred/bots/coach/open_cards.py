"""How a hand ends with open cards and perfect play, in the games that the solver plays."""

from fivehundred_words import m

from ...deal import HAND_SIZE
from ...hand import Hand, Phase
from ...records.review import OpenCards
from ...scoring import Tally, is_made, score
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
        summary = m.coach.open_no_contract(first=won[0], last=won[1])
    elif hand.tricks.is_misere:
        summary = m.coach.open_misere(bid=contract.bid, made=is_made(hand.rules, contract, won))
    else:
        made, tricks = is_made(hand.rules, contract, won), won[team_of(contract.seat)]
        summary = m.coach.open_contract(bid=contract.bid, made=made, tricks=tricks)
    return {"points": score(hand.rules, Tally(contract, won), before, earlier).points, "summary": summary}


def _perfect_tricks(hand: Hand) -> BySide:
    assert hand.to_act is not None
    side, solver = hand.contract.seat if hand.contract else 0, Solver()
    solver.set_up(hand.tricks, hand.to_act, side, hand.held)
    taken = 1 - solver.tricks() if hand.tricks.is_misere else solver.tricks()
    return by_team(team_of(side), taken, HAND_SIZE - taken)
