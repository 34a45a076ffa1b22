"""A training run's folder. Its files are mapped into memory, so workers share them and a run can resume."""

from math import prod, sqrt
from pathlib import Path

import numpy as np

from fivehundred.bots.fast.primitives import Floats
from fivehundred.bots.judge.beliefs import WHEREABOUTS
from fivehundred.bots.policy.network import Network
from fivehundred.bots.policy.observation import HEADS, POSITION_WIDTH, ROW_WIDTH

from .all_seeing import AUCTION_WIDTH, PLAY_WIDTH, RESULTS
from .learning import Learner

MOST_JOBS = 64
_SUMMARY, _JOINED, _HIDDEN = 256, 128, 64
# By name: the widths of a position, a row and the output. A clone imitates `steady`.
_SHAPES = {
    **dict.fromkeys((*HEADS, *(f"clone_{head}" for head in HEADS)), (POSITION_WIDTH, ROW_WIDTH, 1)),
    "beliefs": (POSITION_WIDTH, ROW_WIDTH, WHEREABOUTS),
    "auction_critic": (AUCTION_WIDTH, 2, 1),
    "play_critic": (PLAY_WIDTH, 2, RESULTS),
    "misere_critic": (PLAY_WIDTH, 2, RESULTS),
}
_SHIPPED = (*HEADS, "beliefs")


class Run:
    """`progress` has a row for each worker: the hands that it has played, and its seconds of CPU."""

    def __init__(self, folder: Path, seed: int = 0) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        self.progress = self._mapped("progress", np.zeros((MOST_JOBS, 2)))
        self.weights: dict[str, Floats] = {}
        self.learners: dict[str, Learner] = {}
        random = np.random.default_rng(seed)
        for name, widths in _SHAPES.items():
            shapes = _shapes(*widths)
            fresh = np.concatenate([_initial(shape, random).ravel() for shape in shapes])
            flat = self.weights[name] = self._mapped(name, fresh)
            parts = np.split(flat, np.cumsum([prod(shape) for shape in shapes])[:-1])
            network = Network(*(part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)))
            self.learners[name] = Learner(network, flat)

    @property
    def hands(self) -> int:
        return int(self.progress[:, 0].sum())

    @property
    def core_hours(self) -> float:
        return float(self.progress[:, 1].sum()) / 3600

    def load(self, path: Path) -> None:
        """Take the networks of an exported file. It has no critics and no clones."""
        with np.load(path) as parts:
            for name in _SHIPPED:
                for part, weights in self.learners[name].network._asdict().items():
                    weights[:] = parts[f"{name}.{part}"]

    def export(self, path: Path) -> None:
        self._write(path, {name: name for name in _SHIPPED})

    def export_clones(self, path: Path) -> None:
        self._write(path, {head: f"clone_{head}" for head in HEADS})

    def _write(self, path: Path, sources: dict[str, str]) -> None:
        parts = {
            f"{name}.{part}": weights.astype(np.float16)
            for name, source in sources.items()
            for part, weights in self.learners[source].network._asdict().items()
        }
        path.parent.mkdir(exist_ok=True)
        np.savez_compressed(path, allow_pickle=False, **parts)

    def _mapped(self, name: str, fresh: np.ndarray) -> np.ndarray:
        path = self.folder / f"{name}.npy"
        if not path.exists():
            np.save(path, fresh)
        return np.asarray(np.load(path, mmap_mode="r+"))


def _shapes(position: int, row: int, outputs: int) -> list[tuple[int, ...]]:
    return [
        (position, _SUMMARY),
        (_SUMMARY,),
        (_SUMMARY, _JOINED),
        (row, _JOINED),
        (_JOINED,),
        (_JOINED, _HIDDEN),
        (_HIDDEN,),
        (_HIDDEN, outputs),
    ]


def _initial(shape: tuple[int, ...], random: np.random.Generator) -> Floats:
    spread = 0 if len(shape) == 1 else sqrt(1.5 / shape[0]) * (1 if shape[1] >= _HIDDEN else 0.2)
    return random.normal(0, spread, shape).astype(np.float32)
