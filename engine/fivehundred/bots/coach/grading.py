"""Grading one move by what it does to the chance of winning the game."""

import numpy as np

from fivehundred_words import m, sentences

from ...hand import Phase
from ...knowledge import Knowledge
from ...moves import Move, Play
from ...records.review import Decision, move_made
from ...scoring import TRICK_POINTS
from ..fast import fields as f
from ..fast.auction import may_bid
from ..fast.play import legal_cards
from ..fast.primitives import Ints
from ..fast.tables import BID_COUNT
from ..fast.translation import actions_of, as_known, move_of
from ..policy.card_filters import distinct_cards
from ..policy.network import CLONED_PLAYERS, clones
from ..policy.observation import MOST_CANDIDATES
from ..policy.plans import Plan, likeliest_plans
from ..policy.visible_cards import visible_to_mover
from ..reasons import compared_chances, reason_for
from ..search.batches import POINTS, WORTH
from ..search.playouts import Goal, Playouts
from ..search.verdict import Gain, Verdict, likely_plans, same_plan, weigh

_SAMPLES = 256
# By `for_points`: in the chance of winning, or in thousands of points. At the start of a classic game the two
# are much the same. Less than a mistake is an overtrick, or a matter of taste.
_MISTAKE, _BLUNDER = (0.01, 0.015), (0.05, 0.1)
# In standard errors. It is high because the best of several alternatives is lucky as well as good.
_SURE = 2.5
_DISCARDS = 24
# Each round of a mistake's rivals has this fraction of the deals, and drops those that are clearly worse.
_ROUNDS = (8, 8, 4, 2)


def grade(known: Knowledge, move: Move, hand: int, step: int, for_points: bool = False) -> Decision:
    decision: Decision = {
        "hand": hand,
        "step": step,
        "seat": known.seat,
        "move": move_made(move),
        "grade": "forced",
        "cost": 0,
        "noise": 0,
        "deals": 0,
        "reason": m.coach.forced(),
    }
    state = as_known(known)
    if _is_forced(state):
        return decision
    plans = likely_plans(state, _SAMPLES)
    made = same_plan(state, plans, actions_of(state, move))
    goal = Goal(for_points)
    verdict = weigh(Playouts(state, np.random.default_rng(step), goal), plans, _SAMPLES, beside=made)
    decision["grade"], decision["reason"] = "sound", reason_for(known, move)
    decision["deals"] = len(verdict.outcomes.get(made, ()))
    if made == verdict.best:
        return decision
    best, better = verdict.best, move_of(state, verdict.best.actions)
    loss, points = verdict.gain(best, made, WORTH), verdict.gain(best, made, POINTS)
    label = move_made(better)["label"]
    decision["cost"], decision["noise"] = max(0, round(points.mean)), round(_SURE * points.error)
    is_small = loss.mean < _MISTAKE[for_points]
    if is_small and not for_points and decision["cost"] > max(TRICK_POINTS, decision["noise"]):
        decision["reason"] = m.coach.only_points()
    elif is_small:
        decision["reason"] = m.coach.nothing_better(deals=decision["deals"])
    elif not _is_mistake(loss, goal):
        decision["reason"] = m.coach.too_close(move=label)
    elif not _costs_ordinary_players(state, goal, best, made, step):
        decision["reason"] = m.coach.only_for_experts(move=label)
    else:
        decision["grade"] = "blunder" if loss.mean >= _BLUNDER[for_points] else "mistake"
        decision["better"] = move_made(better)
        others = _as_good(known, state, goal, best, made, loss.mean)
        decision["as_good"] = [move_made(move_of(state, plan.actions)) for plan in others]
        chances = compared_chances(known, better, verdict.makes(best), move, verdict.makes(made))
        decision["reason"] = sentences(reason_for(known, better), *chances)
        if not for_points:
            decision["win_chance"] = {
                "better": round(float(verdict.outcomes[best][:, WORTH].mean()), 4),
                "made": round(float(verdict.outcomes[made][:, WORTH].mean()), 4),
                "noise": round(_SURE * loss.error, 4),
            }
    return decision


def _is_mistake(loss: Gain, goal: Goal) -> bool:
    return loss.mean >= _MISTAKE[goal.for_points] and loss.mean > _SURE * loss.error


def _costs_ordinary_players(state: Ints, goal: Goal, best: Plan, made: Plan, seed: int) -> bool:
    """A second opinion, on fresh deals, since the people at the table will not play on as `expert` does."""
    if state[f.PLAYERS] != CLONED_PLAYERS:
        return True
    playouts = Playouts(state, np.random.default_rng([seed, 1]), goal, clones())
    outcomes = playouts.outcomes([best, made], _SAMPLES)
    return _is_mistake(Verdict(best, {best: outcomes[0], made: outcomes[1]}).gain(best, made, WORTH), goal)


def _as_good(known: Knowledge, state: Ints, goal: Goal, best: Plan, made: Plan, loss: float) -> list[Plan]:
    """The moves that would have been no mistake, so that a second try is judged as fairly as the first."""
    rivals = (same_plan(state, [best, made], plan.actions) for plan in _rivals(known, state))
    live = [plan for plan in rivals if plan not in (best, made)]
    playouts, found = Playouts(state, np.random.default_rng(0), goal), Verdict(best, {})
    for share in _ROUNDS:
        if not live:
            break
        asked = [best, *live]
        for plan, outcomes in zip(asked, playouts.outcomes(asked, _SAMPLES // share), strict=True):
            found.outcomes[plan] = np.concatenate([found.outcomes.get(plan, outcomes[:0]), outcomes])
        live = [plan for plan in live if not _is_mistake(found.gain(best, plan, WORTH), goal)]
    # Noise must not excuse a move that seems to lose nearly as much as the mistake did.
    most = max(_MISTAKE[goal.for_points], loss / 2)
    return [plan for plan in live if found.gain(best, plan, WORTH).mean < most]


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
    return (
        state[f.PHASE] == f.PLAYING
        and distinct_cards(state, visible_to_mover(state), legal_cards(state), listed) == 1
    )
