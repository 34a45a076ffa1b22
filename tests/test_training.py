import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fivehundred import Rules
from fivehundred.bots.fast.translation import before_the_deal
from fivehundred.bots.policy.network import WEIGHTS, Network, load, softmax
from fivehundred.bots.search.batches import Choices
from fivehundred.bots.search.win_chance import described
from training import win_chance
from training.learning import Learner
from training.run import Run

pytestmark = pytest.mark.timeout(600)


def train(folder, hands, *more):
    sizes = ["--watched", "6", "--warm-up", "0", "--tables", "32", "--hands", str(hands)]
    command = [sys.executable, "-m", "training", folder, *sizes, "--output", f"{folder}.npz", *more]
    return subprocess.check_output(command, cwd=Path(__file__).parent.parent, text=True)


def test_a_run_is_seeded_resumes_and_can_start_another(tmp_path):
    assert "wins" in train(tmp_path / "one", 64)
    train(tmp_path / "two", 64)
    one, two = load(tmp_path / "one.npz"), load(tmp_path / "two.npz")
    assert all(map(np.array_equal, one["play"], two["play"]))
    assert load(tmp_path / "one_clones.npz").keys() == load(WEIGHTS / "4_clones.npz").keys()
    resumed = train(tmp_path / "two", 96)
    assert "after 96 hands" in resumed and "clone agrees" not in resumed
    assert not np.array_equal(one["play"].row, load(tmp_path / "two.npz")["play"].row)
    train(tmp_path / "five", 64, "--players", "5", "--start-from", tmp_path / "one")
    for name, network in load(tmp_path / "five.npz").items():
        assert [part.shape for part in network] == [part.shape for part in load(WEIGHTS / "5.npz")[name]]
        assert all(np.isfinite(part).all() for part in network)


def test_a_run_can_take_up_the_shipped_weights(tmp_path):
    run = Run(tmp_path / "run")
    run.load(WEIGHTS / "4.npz")
    run.export(tmp_path / "again.npz")
    for name, network in load(WEIGHTS / "4.npz").items():
        assert all(map(np.array_equal, network, load(tmp_path / "again.npz")[name]))


def test_the_gradients_agree_with_finite_differences():
    random = np.random.default_rng(0)
    shapes = [(5, 6), (6,), (6, 4), (3, 4), (4,), (4, 7), (7,), (7, 2)]
    network = Network(*(random.normal(size=shape) for shape in shapes))
    owners, starts = np.array([0, 0, 0, 1, 2, 2]), np.array([0, 3, 4])
    choices = Choices(random.normal(size=(3, 5)), random.normal(size=(6, 3)), owners, owners, starts)
    learner, slope = Learner(network, np.zeros(1)), random.normal(size=(6, 2))
    before = (learner.scores(choices) * slope).sum()
    for weights, gradient in zip(network, learner.gradients(slope), strict=True):
        step = 1e-6 * random.normal(size=weights.shape)
        weights += step
        assert (learner.scores(choices) * slope).sum() - before == pytest.approx(
            (gradient * step).sum(), rel=1e-3
        )
        weights -= step


def test_the_chance_of_winning_is_fitted_to_games_and_rises_with_the_score():
    random = np.random.default_rng(0)
    network = win_chance.fit(win_chance.lessons(300, 0, by_clones=True) * 10, random)
    sides = described(np.array([before_the_deal(Rules(), (score, 0), 0, 0) for score in (-400, 0, 490)]))
    behind, level, ahead = softmax(network.scores(sides.positions, sides.rows, sides.owners).reshape(3, 2))[
        :, 0
    ]
    assert behind < 0.35 < level < 0.65 < ahead


def test_the_weights_fit_in_ten_megabytes():
    files = sorted(WEIGHTS.iterdir())
    assert [file.stem for file in files] == ["2", "3", "4", "4_clones", "5", "6", "make_chance", "win_chance"]
    assert sum(file.stat().st_size for file in files) < 10_000_000
