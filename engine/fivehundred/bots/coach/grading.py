"""Grading one move against the one that `expert` would make."""

import numpy as np

from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Move, Play
from ...records.review import Decision, move_made
from ..fast import fields as f
from ..fast.auction import may_bid
from ..fast.play import legal_cards
from ..fast.primitives import Ints
from ..fast.tables import BID_COUNT
from ..fast.translation import actions_of, as_known, move_of
from ..judge.batches import POINTS, WORTH
from ..judge.playouts import Playouts
from ..judge.verdict import Verdict, likely_plans, same_plan, weigh
from ..policy.etiquette import distinct_cards
from ..policy.network import CLONED_PLAYERS, clones
from ..policy.observation import MOST_CANDIDATES
from ..policy.plans import Plan, likeliest_plans
from ..policy.sight import look
from ..reasons import compared_chances, reason_for

_SAMPLES = 256
# In points. Less than a mistake is an overtrick, or a matter of taste.
_MISTAKE, _BLUNDER = 15, 100
# In standard errors. It is high because the best of several alternatives is lucky as well as good.
_SURE = 2.5
_DISCARDS = 24
# Each round of a mistake's rivals has this fraction of the deals, and drops those that are clearly worse.
_ROUNDS = (8, 8, 4, 2)


def grade(known: Knowledge, move: Move, hand: int, step: int) -> Decision:
    decision: Decision = {
        "hand": hand,
        "step": step,
        "seat": known.seat,
        "move": move_made(move),
        "grade": "forced",
        "cost": 0,
        "noise": 0,
        "deals": 0,
        "reason": "There was no real choice.",
    }
    state = as_known(known)
    if _is_forced(state):
        return decision
    plans = likely_plans(state, _SAMPLES)
    made = same_plan(state, plans, actions_of(state, move))
    verdict = weigh(state, plans, _SAMPLES, np.random.default_rng(step), beside=made)
    decision["grade"], decision["reason"] = "sound", reason_for(known, move)
    decision["deals"] = len(verdict.outcomes.get(made, ()))
    if made == verdict.best:
        return decision
    better, (points, error) = move_of(state, verdict.best.actions), verdict.gain(verdict.best, made, POINTS)
    decision["cost"], decision["noise"] = max(0, round(points)), round(_SURE * error)
    if points < _MISTAKE:
        decision["reason"] = f"Nothing did clearly better in {decision['deals']} guesses at the hidden cards."
    elif points <= _SURE * error:
        decision["reason"] = f"Too close to call against {move_made(better)['label']}."
    elif verdict.gain(verdict.best, made, WORTH).mean <= 0:
        decision["reason"] = "It gives up points, but at this score it does as well for winning the game."
    elif not _costs_ordinary_players(state, verdict.best, made, step):
        decision["reason"] = (
            f"Only with expert play afterwards is {move_made(better)['label']} clearly better."
        )
    else:
        decision["grade"] = "blunder" if decision["cost"] >= _BLUNDER else "mistake"
        decision["better"] = move_made(better)
        others = _as_good(known, state, verdict.best, made, points)
        decision["as_good"] = [move_made(move_of(state, plan.actions)) for plan in others]
        chances = compared_chances(known, better, verdict.makes(verdict.best), move, verdict.makes(made))
        decision["reason"] = reason_for(known, better) + chances
    return decision


def _costs_ordinary_players(state: Ints, best: Plan, made: Plan, seed: int) -> bool:
    """A second opinion, on fresh deals, since the people at the table will not play on as `expert` does."""
    if state[f.PLAYERS] != CLONED_PLAYERS:
        return True
    outcomes = Playouts(state, np.random.default_rng([seed, 1]), clones()).outcomes([best, made], _SAMPLES)
    points, error = Verdict(best, {best: outcomes[0], made: outcomes[1]}).gain(best, made, POINTS)
    return points >= _MISTAKE and points > _SURE * error


def _as_good(known: Knowledge, state: Ints, best: Plan, made: Plan, cost: float) -> list[Plan]:
    """The moves that would have been no mistake, so that a second try is judged as fairly as the first."""
    rivals = (same_plan(state, [best, made], plan.actions) for plan in _rivals(known, state))
    live = [plan for plan in rivals if plan not in (best, made)]
    playouts, found = Playouts(state, np.random.default_rng(0)), Verdict(best, {})
    for share in _ROUNDS:
        if not live:
            break
        asked = [best, *live]
        for plan, outcomes in zip(asked, playouts.outcomes(asked, _SAMPLES // share), strict=True):
            found.outcomes[plan] = np.concatenate([found.outcomes.get(plan, outcomes[:0]), outcomes])
        losses = {plan: found.gain(best, plan, POINTS) for plan in live}
        live = [
            plan for plan, loss in losses.items() if loss.mean < _MISTAKE or loss.mean <= _SURE * loss.error
        ]
    # Noise must not excuse a move that seems to lose nearly as much as the mistake did.
    return [plan for plan in live if found.gain(best, plan, POINTS).mean < max(_MISTAKE, cost / 2)]


def _rivals(known: Knowledge, state: Ints) -> list[Plan]:
    """Every bid or card. There are too many discards, so only the likeliest."""
    if known.phase is Phase.EXCHANGE:
        return likeliest_plans(state, _DISCARDS)
    suits = known.joker_suits
    cards = [
        Play(card, suit)
        for card in known.legal_cards
        for suit in (suits if suits and card.is_joker else [None])
    ]
    moves: list[Move] = [*known.legal_bids, *cards]
    return [Plan(tuple(actions_of(state, move)), 0) for move in moves]


def _is_forced(state: Ints) -> bool:
    """Whether the rules leave one move, or only cards that play alike."""
    if state[f.PHASE] == f.BIDDING:
        return sum(bool(may_bid(state, bid)) for bid in range(BID_COUNT)) == 1
    listed = np.zeros(MOST_CANDIDATES, np.int64)
    return state[f.PHASE] == f.PLAYING and distinct_cards(state, look(state), legal_cards(state), listed) == 1
