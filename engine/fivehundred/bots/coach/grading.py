"""Turning a study's figures into a grade and a reason, and giving a hand's result with open cards."""

from statistics import fmean

from ...bids import Bid
from ...hand import Hand, Phase
from ...moves import Contract, Move
from ...records.review import Decision, OpenCards, move_made
from ...scoring import is_made, score
from ..four_seats import ByTeam, team_of
from .simulation import Simulator
from .study import LEAST_MISTAKE, Gain, Study

_BLUNDER = 100
_WORTH_QUOTING = 0.04


def grade(study: Study, hand: int, step: int) -> Decision:
    best = study.best
    decision: Decision = {
        "hand": hand,
        "step": step,
        "seat": study.known.seat,
        "move": move_made(study.made),
        "grade": "sound",
        "cost": max(0, round(best.points)) if best else 0,
        "noise": round(best.noise) if best else 0,
        "deals": study.deals,
        "reason": f"Nothing did clearly better in {study.deals} deals that fit.",
    }
    if best is None:
        decision["reason"] = "There was no real choice."
        decision["grade"] = "forced"
    elif best.is_real and best.wins_game <= 0:
        decision["reason"] = "It gives up points, but at this score it does as well for winning the game."
    elif best.is_real:
        decision["grade"] = "blunder" if decision["cost"] >= _BLUNDER else "mistake"
        decision["better"] = move_made(best.move)
        decision["reason"] = _why(study, best)
    elif best.points >= LEAST_MISTAKE:
        decision["reason"] = f"Too close to call against {move_made(best.move)['label']}."
    return decision


def _why(study: Study, best: Gain) -> str:
    contract, better, made = study.known.contract, best.move, study.made
    if isinstance(made, Bid):
        chances = [chance for bid in (better, made) if (chance := _as_contract(study, bid))]
        said = ", and ".join(f"{label} makes in {makes:.0%}" for label, makes in chances)
        if said:
            return f"{said[0].upper()}{said[1:]} of the deals that fit."
    elif contract:
        then, now = (fmean(each.makes for each in study.endings[move]) for move in (better, made))
        if abs(then - now) >= _WORTH_QUOTING:
            bid = contract.bid.label.capitalize() if contract.bid.is_misere else contract.bid.label
            return f"{bid} then makes in {then:.0%} of the deals that fit, and as played in {now:.0%}."
    return f"It gains {best.points:.0f} points on average, over {study.deals} deals that fit."


def _as_contract(study: Study, bid: Move) -> tuple[str, float] | None:
    """How often a bid makes when it stands, if it stood often enough to tell."""
    assert isinstance(bid, Bid)
    stood = [each.makes for each in study.endings[bid] if each.contract == Contract(study.known.seat, bid)]
    return (bid.label, fmean(stood)) if len(stood) >= max(8, study.deals / 4) else None


def with_open_cards(played: Hand, before: ByTeam, earlier: int, simulator: Simulator) -> OpenCards | None:
    hand = Hand.dealt(played.deal, played.rules)
    for _, move, _ in played.moves:
        if hand.phase is not Phase.PLAY:
            hand = hand.apply(move)
    if hand.phase is not Phase.PLAY or (won := simulator.perfect_tricks(hand)) is None:
        return None
    if (contract := hand.contract) is None:
        result = f"the tricks go {won[0]} to {won[1]}"
    else:
        result = f"{contract.bid.label} {'makes' if is_made(hand.rules, contract, won) else 'fails'}"
        result += "" if contract.bid.is_misere else f", taking {won[team_of(contract.seat)]}"
    points = score(hand.rules, contract, won, before, earlier + 1).points
    return {"points": points, "summary": f"With open cards and perfect play, {result}."}
