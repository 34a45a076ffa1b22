"""A training run's folder. Its files are mapped into memory, so workers share them and a run can resume."""

from pathlib import Path

import numpy as np

from fivehundred.bots.fast.primitives import Floats
from fivehundred.bots.policy.network import save
from fivehundred.bots.policy.observation import HEADS, POSITION_WIDTH, ROW_WIDTH
from fivehundred.bots.search.beliefs import WHEREABOUTS

from .all_seeing import AUCTION_WIDTH, PLAY_WIDTH, RESULTS
from .learning import Learner, first_weights, layer_shapes, learner_of

MOST_JOBS = 64
_LAYERS = (256, 128, 64)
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
        for name, (position, row, outputs) in _SHAPES.items():
            shapes = layer_shapes(position, row, *_LAYERS, outputs)
            self.weights[name] = self._mapped(name, first_weights(shapes, random))
            self.learners[name] = learner_of(shapes, self.weights[name])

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
        save(path, {name: self.learners[name].network for name in _SHIPPED})

    def export_clones(self, path: Path) -> None:
        save(path, {head: self.learners[f"clone_{head}"].network for head in HEADS})

    def _mapped(self, name: str, fresh: np.ndarray) -> np.ndarray:
        path = self.folder / f"{name}.npy"
        if not path.exists():
            np.save(path, fresh)
        return np.asarray(np.load(path, mmap_mode="r+"))
