"""Grading one move by what it does to the chance of winning the game."""

from collections.abc import Callable

import numpy as np

from fivehundred_words import Message, m, sentences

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
from ..reasons import compared_chances
from ..search.batches import POINTS, WORTH
from ..search.bid_reading import AuctionPlayouts
from ..search.playouts import Goal, Playouts
from ..search.race import Race
from ..search.verdict import Gain, Verdict, likely_plans, same_plan
from .bid_verdict import why_better, why_sound

_SAMPLES = 256
# By `for_points`: in the chance of winning, or in thousands of points. At the start of a classic game the two
# are much the same. Less than a mistake is an overtrick, or a matter of taste.
_MISTAKE, _BLUNDER = (0.01, 0.015), (0.05, 0.1)
# In standard errors. It is high because the best of several alternatives is lucky as well as good.
_SURE = 2.5
# A second opinion must find this many times the least mistake. Smaller ones often turn on a style of play.
_CONFIRMED = 2
# Its most deals, and the standard errors that it needs: more against the policy's own move.
_SECOND_SAMPLES, _CONVINCED, _CONVINCED_AGAINST_POLICY = 384, 3.5, 4.5
_DISCARDS = 24
# The policy's own card meets only those that such a search would hear. Long shots often mislead.
_SAMPLES_OF_A_SHORT_SEARCH = 80
# The deals of the first round, and the standard errors by which a rival may then fall short and stay in.
# The policy's own move is seldom a mistake, so its rivals get less patience.
_PATIENT, _IMPATIENT = (32, 1.0), (16, 0.5)
# Until this many deals, a rival that has made no difference stays in, and is not yet taken to be as good.
_TOO_FEW = 32
# In standard errors: how far behind the leading rival another drops out.
_TRAILING = 0.5


def is_trusted(known: Knowledge, move: Move) -> bool:
    """Whether the policy would have made the move too. A first look leaves those for later."""
    state = as_known(known)
    plans = likely_plans(state, _SAMPLES)
    return same_plan(state, plans, actions_of(state, move)) == plans[0]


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
    if made == plans[0] and known.phase is Phase.PLAY:
        plans = likely_plans(state, _SAMPLES_OF_A_SHORT_SEARCH)
    goal = Goal(for_points)
    verdict = _race(Playouts(state, np.random.default_rng(step), goal), goal, plans, made)
    decision["grade"], decision["reason"] = "sound", why_sound(known, move)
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
    elif doubt := _doubt(known, state, goal, best, made, step, made == plans[0]):
        decision["reason"] = doubt(move=label)
    else:
        decision["grade"] = "blunder" if loss.mean >= _BLUNDER[for_points] else "mistake"
        decision["better"] = move_made(better)
        others = _as_good(known, state, goal, best, made, loss.mean)
        decision["as_good"] = [move_made(move_of(state, plan.actions)) for plan in others]
        chances = compared_chances(known, better, verdict.makes(best), move, verdict.makes(made))
        decision["reason"] = sentences(why_better(known, better, move, loss, goal), *chances)
        if not for_points:
            decision["win_chance"] = {
                "better": round(float(verdict.outcomes[best][:, WORTH].mean()), 4),
                "made": round(float(verdict.outcomes[made][:, WORTH].mean()), 4),
                "noise": round(_SURE * loss.error, 4),
            }
    return decision


def _is_mistake(loss: Gain, goal: Goal) -> bool:
    return loss.mean >= _MISTAKE[goal.for_points] and loss.mean > _SURE * loss.error


def _race(playouts: Playouts, goal: Goal, plans: list[Plan], made: Plan) -> Verdict:
    """Look for a move that shows `made` to be a mistake. `plans` are the policy's, with its choice first."""
    race, usual = Race(playouts, made, [plan for plan in plans if plan != made]), plans[0]
    leader, (first_round, patience) = usual, _IMPATIENT if made == usual else _PATIENT
    for deals in race.rounds(first_round, _SAMPLES):
        gains = {plan: race.gain(plan, made) for plan in race.rivals}
        least = _MISTAKE[goal.for_points] if deals >= _TOO_FEW else 0
        hopeful = [plan for plan, gain in gains.items() if gain.mean + patience * gain.error >= least]
        leader = max(hopeful, key=lambda plan: gains[plan].mean, default=usual)
        race.rivals = [plan for plan in hopeful if not _leads(race.gain(leader, plan), _TRAILING)]
    # With nothing clear between them, the policy's choice is the one to speak of.
    if made == usual:
        return race.verdict(leader if race.rivals and _leads(race.gain(leader, made), _SURE) else made)
    return race.verdict(made if _leads(race.gain(made, leader), _SURE) else leader)


def _leads(gain: Gain, errors: float) -> bool:
    return gain.mean > errors * gain.error


def _doubt(
    known: Knowledge, state: Ints, goal: Goal, best: Plan, made: Plan, seed: int, is_usual: bool
) -> Callable[..., Message] | None:
    """A second opinion, on fresh deals, since the people at the table will not play on as `expert` does."""
    if state[f.PLAYERS] != CLONED_PLAYERS:
        return None
    random, is_bid = np.random.default_rng([seed, 1]), known.phase is Phase.AUCTION
    playouts = (
        AuctionPlayouts(known, random, goal, clones()) if is_bid else Playouts(state, random, goal, clones())
    )
    race = Race(playouts, made, [best])
    least, errors = (
        _CONFIRMED * _MISTAKE[goal.for_points],
        _CONVINCED_AGAINST_POLICY if is_usual else _CONVINCED,
    )
    for deals in race.rounds(2 * _TOO_FEW, _SECOND_SAMPLES):
        loss = race.gain(best, made)
        is_plain = loss.mean - loss.error >= least and _leads(loss, _CONVINCED_AGAINST_POLICY)
        if is_plain or (deals > 2 * _TOO_FEW and loss.mean + loss.error < least):
            break
    if loss.mean >= least and _leads(loss, errors):
        return None
    return m.coach.too_close if _is_mistake(loss, goal) else m.coach.only_for_experts


def _as_good(known: Knowledge, state: Ints, goal: Goal, best: Plan, made: Plan, loss: float) -> list[Plan]:
    """The moves that would have been no mistake, so that a second try is judged as fairly as the first."""
    rivals = (same_plan(state, [best, made], plan.actions) for plan in _rivals(known, state))
    others = [plan for plan in rivals if plan not in (best, made)]
    race = Race(Playouts(state, np.random.default_rng(0), goal), best, others)
    # Noise must not excuse a move that seems to lose nearly as much as the mistake did.
    least = _MISTAKE[goal.for_points]
    most = max(least, loss / 2)

    def is_settled(lost: Gain, deals: int) -> bool:
        return _is_mistake(lost, goal) or (deals >= _TOO_FEW and lost.mean + lost.error < least)

    for deals in race.rounds(_SAMPLES // 16, _SAMPLES // 2):
        race.rivals = [plan for plan in race.rivals if not is_settled(race.gain(best, plan), deals)]
    losses = {plan: race.gain(best, plan) for plan in others}
    return [plan for plan, lost in losses.items() if lost.mean < most and not _is_mistake(lost, goal)]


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
