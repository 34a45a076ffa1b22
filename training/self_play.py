"""One round of self-play: play a hand at every table, judge each decision, and learn from them.

The method is PPO. The policy sees one seat's knowledge, and the critics see every card. In the play a critic
predicts the contractors' tricks, which the score then turns into worth, so it serves every set of rules.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.terms import are_miseres
from fivehundred.bots.policy.network import softmax
from fivehundred.bots.policy.observation import AUCTION, EXCHANGE, FINISHED, HEADS
from fivehundred.bots.policy.reward_costs import cost_of_contract
from fivehundred.bots.search.batches import MADE, WORTH, Batch, Choices, hidden_cards

from . import kernels
from .all_seeing import RESULTS
from .learning import joined, log_chances, minibatches, one_row_each, subset
from .run import Run
from .tables import CARELESS, LEARNER, Tables

# How much of a decision's outcome is taken from what happened, rather than from the next critic's guess.
_LAMBDA, _LAMBDA_FOR_BIDS = 0.8, 0.35
_CLIP, _MINIBATCH = 0.2, 1024
# A choice that was all but certain teaches next to nothing.
_CERTAIN = -0.01
_CLONE_SHARPNESS, _LAPSES = 4.0, 0.08
_CRITICS_SHARE, _BELIEFS_SHARE = 0.6, 0.025
# The pull toward the clone, by head, at the start and at the end. It also keeps the learner exploring.
_PULLS = ((0.005, 0.0015), (0.0015, 0.0003), (0.001, 0.0002), (0.003, 0.0006))
_FIRST_RATE, _LAST_RATE = 4e-4, 1e-5


class _Step(NamedTuple):
    """One decision at each of the tables in `which`. `taught` picks those that the policy learns from."""

    head: int
    which: Ints
    states: Ints
    positions: Floats
    taught: Ints
    choices: Choices
    chosen: Ints  # Counted from each decision's first row.
    log_chance: Floats
    clone_log_chances: Floats


def play_round(run: Run, tables: Tables, progress: float, random: np.random.Generator) -> Batch:
    """`progress` goes from 0 to 1 over the whole run."""
    batch, steps = Batch(tables.deal()), []
    while (turn := batch.next_turn())[0] != FINISHED:
        steps.append(_decide(run, tables, batch, *turn, random))
    rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 - progress)
    advantages = _judge(run, tables, batch, steps, 2 * rate, random)
    # The critics start from nothing, and must make some sense before anything is learned from them.
    for head in range(len(HEADS) if progress else 0):
        if own := [pair for pair in zip(steps, advantages, strict=True) if pair[0].head == head]:
            first, last = _PULLS[head]
            _improve(run, own, first * (last / first) ** progress, rate, random)
    _teach_beliefs(run, steps, 2 * rate, random)
    return batch


def _decide(
    run: Run, tables: Tables, batch: Batch, head: int, which: Ints, random: np.random.Generator
) -> _Step:
    states, choices = batch.states[which], batch.choices(which)
    player = tables.seats[which, states[:, f.TO_ACT] % states[:, f.PLAYERS]]
    clone = log_chances(_scores(run, f"clone_{HEADS[head]}", choices), choices)
    is_lapse = (player == CARELESS) & (random.random(len(which)) < _LAPSES)
    logs = clone * np.where(is_lapse, 0.2, _CLONE_SHARPNESS).astype(np.float32)[choices.owners]
    learners = np.flatnonzero(player == LEARNER)
    if len(learners):
        theirs, rows = subset(choices, learners)
        logs[rows] = log_chances(_scores(run, HEADS[head], theirs), theirs)
    chosen = choices.best(logs + random.gumbel(size=len(logs)).astype(np.float32))
    batch.advance(which, choices.actions[chosen])
    taught = learners[logs[chosen[learners]] < _CERTAIN]
    kept, rows = subset(choices, taught)
    offsets = (chosen - choices.starts)[taught]
    return _Step(
        head, which, states, choices.positions, taught, kept, offsets, logs[chosen[taught]], clone[rows]
    )


def _scores(run: Run, name: str, choices: Choices) -> Floats:
    return run.learners[name].network.scores(choices.positions, choices.rows, choices.owners)[:, 0]


def _judge(
    run: Run, tables: Tables, batch: Batch, steps: list[_Step], rate: float, random: np.random.Generator
) -> list[Floats]:
    """How much better than expected each decision turned out. The critics learn as well."""
    final, results, every = batch.states, batch.results(), np.arange(len(batch.states))
    payoffs, taken = kernels.payoffs(final, before_the_call=False)
    early = kernels.payoffs(final, before_the_call=True)[0] if final[0, f.CALLS_PARTNER] else payoffs
    # Among several defending sides it matters who took the tricks, which the critic does not predict.
    unforeseen = (results[:, :, WORTH] - payoffs[every, :, taken]) * (final[:, f.SIDES, None] > 2)
    outcome = np.eye(RESULTS, dtype=np.float32)[taken]
    lessons: dict[str, list[tuple[Floats, Floats]]] = defaultdict(list)
    advantages: list[Floats] = []
    for step in reversed(steps):
        which, side = step.which, step.states[:, f.TO_ACT] % step.states[:, f.SIDES]
        worth = (payoffs[which, side] * outcome[which]).sum(1) + unforeseen[which, side]
        if step.head == AUCTION:
            actual = results[which, side, WORTH]
            share = np.where(final[which, f.PHASE] == f.THROWN_IN, 1, _LAMBDA_FOR_BIDS)
            worth += share * (actual - worth) - cost_of_contract(final[which], side, results[which, 0, MADE])
            features = _with_styles(
                kernels.auction_features(step.states, step.positions), tables, step, f.TO_ACT
            )
            expected = 0.5 + _scores(run, "auction_critic", one_row_each(features)) / 4
            lessons["auction_critic"].append((features, 4 * (worth[:, None] - 0.5)))
        else:
            guess = _guess_tricks(run, tables, step, outcome[which], lessons)
            expected = ((early if step.head == EXCHANGE else payoffs)[which, side] * guess).sum(1)
            outcome[which] += (1 - _LAMBDA) * (guess - outcome[which])
        advantages.append((worth - expected)[step.taught])
    for name, pairs in lessons.items():
        features, wanted = map(np.concatenate, zip(*pairs, strict=True))
        _teach_critic(run, name, features, wanted, rate, random)
    return advantages[::-1]


def _with_styles(features: Floats, tables: Tables, step: _Step, whose: int) -> Floats:
    """Tell a critic how much of one seat's side the clones play, and of the other sides."""
    sides, is_clone = step.states[:, f.SIDES, None], tables.seats[step.which] != LEARNER
    is_ours = (np.arange(is_clone.shape[1]) - step.states[:, whose, None]) % sides == 0
    features[:, -1] = (is_clone & is_ours).sum(1) / is_ours.sum(1)
    features[:, -2] = (is_clone & ~is_ours).sum(1) / (~is_ours).sum(1)
    return features


def _guess_tricks(
    run: Run, tables: Tables, step: _Step, outcome: Floats, lessons: dict[str, list[tuple[Floats, Floats]]]
) -> Floats:
    """The critic's chances of each total of tricks. It is asked, and taught, about those still to come."""
    features, taken = kernels.play_features(step.states)
    _with_styles(features, tables, step, f.BIDDER)
    to_come = np.zeros_like(outcome)
    is_misere = are_miseres(step.states)
    tables_, tricks = np.arange(len(taken))[:, None], np.arange(RESULTS)
    most = np.where(is_misere, 1, 10 - step.states[:, f.TRICKS_DONE])
    wanted = outcome[tables_, (tricks + taken[:, None]) % RESULTS]
    for name, some in (("play_critic", ~is_misere), ("misere_critic", is_misere)):
        if some.any():
            asked = one_row_each(features[some])
            to_come[some] = softmax(
                run.learners[name].network.scores(asked.positions, asked.rows, asked.owners)
            )
            lessons[name].append((asked.positions, wanted[some]))
    to_come = (to_come + 1e-9) * (tricks <= most[:, None])
    guess: Floats = (to_come / to_come.sum(1, keepdims=True))[tables_, (tricks - taken[:, None]) % RESULTS]
    return guess


def _teach_critic(
    run: Run, name: str, features: Floats, wanted: Floats, rate: float, random: np.random.Generator
) -> None:
    learner, share = run.learners[name], _CRITICS_SHARE if name == "play_critic" else 1
    for which in minibatches(len(features), round(_MINIBATCH / 2 / share), random):
        which = which[: max(1, round(len(which) * share))]
        scores = learner.scores(one_row_each(features[which]))
        slope = (scores if wanted.shape[1] == 1 else softmax(scores)) - wanted[which]
        learner.descend(slope / len(which), rate)


def _improve(
    run: Run, judged: list[tuple[_Step, Floats]], pull: float, rate: float, random: np.random.Generator
) -> None:
    steps, learner = [step for step, _ in judged], run.learners[HEADS[judged[0][0].head]]
    choices, advantages = (
        joined([step.choices for step in steps]),
        np.concatenate([each for _, each in judged]),
    )
    offsets = np.concatenate([step.chosen for step in steps])
    before = np.concatenate([step.log_chance for step in steps])
    clone = np.concatenate([step.clone_log_chances for step in steps])
    for which in minibatches(len(offsets), _MINIBATCH, random):
        some, rows = subset(choices, which)
        logs = log_chances(learner.scores(some)[:, 0], some)
        chances, chosen, advantage = np.exp(logs), some.starts + offsets[which], advantages[which]
        ratio = np.exp(logs[chosen] - before[which])
        is_clipped = np.where(advantage > 0, ratio > 1 + _CLIP, ratio < 1 - _CLIP)
        weight = np.where(is_clipped, 0, advantage * np.minimum(ratio, 3))
        gap = logs - clone[rows]
        divergence = np.add.reduceat(chances * gap, some.starts)
        slope = chances * (weight[some.owners] + pull * (gap - divergence[some.owners]))
        slope[chosen] -= weight
        learner.descend(slope[:, None] * (10 / _MINIBATCH), rate)


def _teach_beliefs(run: Run, steps: list[_Step], rate: float, random: np.random.Generator) -> None:
    states = np.concatenate([step.states[random.random(len(step.which)) < _BELIEFS_SHARE] for step in steps])
    learner = run.learners["beliefs"]
    for which in minibatches(len(states), _MINIBATCH // 8, random):
        hidden = hidden_cards(states[which])
        slope = softmax(learner.scores(hidden))
        slope[
            np.arange(len(slope)), kernels.where_they_are(states[which], hidden.owners, hidden.actions)
        ] -= 1
        learner.descend(slope / len(slope), rate)
