"""Gradients for the bot's network, and the optimiser."""

from collections.abc import Iterator, Sequence
from math import prod, sqrt

import numpy as np

from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.policy.network import Network
from fivehundred.bots.search.batches import Choices

_MOMENTUM, _SMOOTHING = 0.9, 0.995

Shapes = list[tuple[int, ...]]


class Learner:
    """Adam on one network. `flat` is the memory behind its weights, which other processes may share."""

    def __init__(self, network: Network, flat: Floats) -> None:
        self.network, self._flat, self._steps = network, flat, 0
        self._mean, self._square = np.zeros_like(flat), np.zeros_like(flat)

    def scores(self, choices: Choices) -> Floats:
        """The forward pass, remembered for `descend`."""
        self._choices = choices
        self._layers = self.network.layers(choices.positions, choices.rows, choices.owners)
        return self._layers[-1]

    def descend(self, slope: np.ndarray, rate: float) -> None:
        """Take a step, given the loss's slope with respect to the last scores."""
        gradient = np.concatenate([part.ravel() for part in self.gradients(slope)])
        self._steps += 1
        # The tiny term keeps dead units' averages from becoming denormal numbers, which are slow.
        self._mean += (1 - _MOMENTUM) * (gradient + np.float32(1e-12) - self._mean)
        self._square += (1 - _SMOOTHING) * (gradient * gradient + np.float32(1e-14) - self._square)
        size = (
            rate * min(1, self._steps / 50) * sqrt(1 - _SMOOTHING**self._steps) / (1 - _MOMENTUM**self._steps)
        )
        self._flat -= size * self._mean / np.sqrt(self._square)

    def gradients(self, slope: Floats) -> Network:
        network, choices, (summary, joined, hidden, _) = self.network, self._choices, self._layers
        slope = slope.astype(np.float32)
        at_hidden = slope * network.output.T if slope.shape[1] == 1 else slope @ network.output.T
        at_hidden *= hidden > 0
        at_joined = at_hidden @ network.hidden.T
        at_joined *= joined > 0
        at_context = _sums(at_joined, choices.starts)
        at_summary = at_context @ network.context.T
        at_summary *= summary > 0
        return Network(
            position=choices.positions.T @ at_summary,
            position_bias=at_summary.sum(0),
            context=summary.T @ at_context,
            row=choices.rows.T @ at_joined,
            row_bias=at_context.sum(0),
            hidden=joined.T @ at_hidden,
            hidden_bias=at_hidden.sum(0),
            output=hidden.T @ slope,
        )


def layer_shapes(position: int, row: int, summary: int, joined: int, hidden: int, outputs: int) -> Shapes:
    """The shapes of a `Network`'s parts, from the widths of its inputs, layers and output."""
    return [
        (position, summary),
        (summary,),
        (summary, joined),
        (row, joined),
        (joined,),
        (joined, hidden),
        (hidden,),
        (hidden, outputs),
    ]


def first_weights(shapes: Shapes, random: np.random.Generator) -> Floats:
    """Flat. The output's are small, so that the first scores are nearly level."""
    spreads = [0 if len(shape) == 1 else sqrt(1.5 / shape[0]) for shape in shapes]
    spreads[-1] *= 0.2
    parts = [random.normal(0, spread, prod(shape)) for spread, shape in zip(spreads, shapes, strict=True)]
    return np.concatenate(parts, dtype=np.float32)


def learner_of(shapes: Shapes, flat: Floats) -> Learner:
    parts = np.split(flat, np.cumsum([prod(shape) for shape in shapes])[:-1])
    return Learner(Network(*(part.reshape(shape) for part, shape in zip(parts, shapes, strict=True))), flat)


def _sums(rows: Floats, starts: Ints) -> Floats:
    if len(rows) == len(starts):
        return rows
    sums, counts = rows[starts], np.diff(starts, append=len(rows))
    for offset in range(1, int(counts.max())):
        longer = np.flatnonzero(counts > offset)
        sums[longer] += rows[starts[longer] + offset]
    return sums


def log_chances(scores: Floats, choices: Choices) -> Floats:
    """The log of the softmax within each decision."""
    shifted = scores - np.maximum.reduceat(scores, choices.starts)[choices.owners]
    logs: Floats = shifted - np.log(np.add.reduceat(np.exp(shifted), choices.starts))[choices.owners]
    return np.maximum(logs, -30)


def joined(parts: Sequence[Choices]) -> Choices:
    counts = np.concatenate([np.diff(part.starts, append=len(part.rows)) for part in parts])
    positions, rows, actions = map(np.concatenate, zip(*(part[:3] for part in parts), strict=True))
    return Choices(
        positions, rows, actions, np.repeat(np.arange(len(counts)), counts), np.cumsum(counts) - counts
    )


def subset(choices: Choices, which: Ints) -> tuple[Choices, Ints]:
    """Some of the decisions, and the indexes that their rows had."""
    counts = np.diff(choices.starts, append=len(choices.rows))[which]
    starts, owners = np.cumsum(counts) - counts, np.repeat(np.arange(len(which)), counts)
    rows = np.arange(len(owners)) + (choices.starts[which] - starts)[owners]
    return Choices(choices.positions[which], choices.rows[rows], choices.actions[rows], owners, starts), rows


def minibatches(count: int, size: int, random: np.random.Generator) -> Iterator[Ints]:
    if count:
        yield from np.array_split(random.permutation(count), max(1, round(count / size)))


def one_row_each(positions: Floats) -> Choices:
    """For a critic, which scores the position itself."""
    each = np.arange(len(positions))
    return Choices(positions, np.zeros((len(each), 2), np.float32), each, each, each)
