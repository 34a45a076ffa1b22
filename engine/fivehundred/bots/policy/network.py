"""The one shape of network that the bot uses, and the files that hold its weights."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..fast.primitives import Floats, Ints

WEIGHTS = Path(__file__).with_name("weights")
# The number of players whose imitations of `steady` are shipped too.
CLONED_PLAYERS = 4
_LINE = 64  # Bytes.


class Network(NamedTuple):
    """Scores rows, each in the light of the position that it belongs to."""

    position: Floats
    position_bias: Floats
    context: Floats
    row: Floats
    row_bias: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats

    def layers(self, positions: Floats, rows: Floats, owners: Ints) -> tuple[Floats, Floats, Floats, Floats]:
        """Each layer's values, and last the scores. `owners` gives the position of each row."""
        summary = _rectified(positions @ self.position, self.position_bias)
        joined = _rectified(rows @ self.row, (summary @ self.context + self.row_bias)[owners])
        hidden = _rectified(joined @ self.hidden, self.hidden_bias)
        return summary, joined, hidden, hidden @ self.output

    def scores(self, positions: Floats, rows: Floats, owners: Ints) -> Floats:
        return self.layers(positions, rows, owners)[-1]


def _rectified(values: Floats, bias: Floats) -> Floats:
    values += bias
    np.maximum(values, 0, out=values)
    return values


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(-1, keepdims=True))
    odds /= odds.sum(-1, keepdims=True)
    return odds


def load(path: Path) -> dict[str, Network]:
    with np.load(path) as file:
        names = dict.fromkeys(key.partition(".")[0] for key in file)
        return {
            name: Network(*(_aligned(file[f"{name}.{part}"]) for part in Network._fields)) for name in names
        }


def _aligned(weights: np.ndarray) -> Floats:
    """A copy that starts on a cache line, which the search reads half as fast again."""
    room = np.empty(weights.size + _LINE // 4, np.float32)
    start = -room.ctypes.data % _LINE // 4
    copy = room[start : start + weights.size].reshape(weights.shape)
    copy[...] = weights
    return copy


def save(path: Path, networks: dict[str, Network]) -> None:
    parts = {
        f"{name}.{part}": weights.astype(np.float16)
        for name, network in networks.items()
        for part, weights in network._asdict().items()
    }
    path.parent.mkdir(exist_ok=True)
    np.savez_compressed(path, allow_pickle=False, **parts)


@cache
def networks_for(players: int) -> dict[str, Network]:
    return load(WEIGHTS / f"{players}.npz")


def clones_beside(weights: Path) -> Path:
    return weights.with_stem(f"{weights.stem}_clones")


@cache
def clones() -> dict[str, Network]:
    return load(clones_beside(WEIGHTS / f"{CLONED_PLAYERS}.npz"))
