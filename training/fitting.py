"""Fitting one of `expert`'s small networks, by AdamW."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from fivehundred.bots.expert.arrays import Floats
from fivehundred.bots.expert.trick_network import forward

Weights = dict[str, Floats]
# Of the loss, with respect to each output, given the outputs and the right answers.
Slope = Callable[[Floats, Floats], Floats]

EPOCHS, BATCH, DECAY = 14, 512, 0.05


def fit(rows: Floats, results: Floats, units: int, start: list[float], slope_of: Slope) -> Weights:
    """The outputs begin as `start`. The last twentieth of the rows is held out."""
    random, width, kept = np.random.default_rng(0), rows.shape[1], len(rows) * 19 // 20
    weights: Weights = {
        "into": random.normal(0, width**-0.5, (width, units)),
        "into_bias": np.zeros(units),
        "out": random.normal(0, 0.02, (units, len(start))),
        "across": np.zeros((width, len(start))),
        "out_bias": np.array(start, float),
    }
    means = {name: np.zeros_like(values) for name, values in weights.items()}
    squares = {name: np.full_like(values, 1e-3) for name, values in weights.items()}
    for epoch in range(EPOCHS):
        rate = 0.005 * (1 - epoch / EPOCHS) ** 2
        for batch in np.array_split(random.permutation(kept), kept // BATCH):
            for name, slope in _gradients(weights, rows[batch], results[batch], slope_of).items():
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.005 * (slope**2 - squares[name])
                decay = 0 if "bias" in name else DECAY * weights[name]
                weights[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-8) + decay)
    errors = forward(weights, rows)[1][:, 0] - results
    print(f"{len(rows)} rows: off by {errors[:kept].std():.3f}, or {errors[kept:].std():.3f} held out")
    return weights


def save(path: Path, weights: Weights) -> None:
    np.savez_compressed(path, allow_pickle=False, **{n: w.astype(np.float16) for n, w in weights.items()})


def _gradients(weights: Weights, rows: Floats, results: Floats, slope_of: Slope) -> Weights:
    hidden, outputs = forward(weights, rows)
    back = slope_of(outputs, results) / len(rows)
    inner = (back @ weights["out"].T) * (hidden > 0)
    return {
        "into": rows.T @ inner,
        "into_bias": inner.sum(0),
        "out": hidden.T @ back,
        "across": rows.T @ back,
        "out_bias": back.sum(0),
    }
