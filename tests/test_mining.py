import re

import numpy as np
import pytest
from msgspec.json import Decoder

from fivehundred_server.practice.puzzle_book import MinedPuzzle
from training.puzzles import aiming
from training.puzzles.__main__ import mine
from training.puzzles.playing import self_play
from training.puzzles.position import Position
from training.puzzles.themes import duck


@pytest.mark.timeout(600)
def test_mining_writes_puzzles_that_the_server_can_judge_and_counts_those_thrown_out(tmp_path, capsys):
    mine("misere", 500, 1, 20_000, tmp_path)
    puzzles = Decoder(MinedPuzzle).decode_lines((tmp_path / "misere.jsonl").read_bytes())
    thrown, found = map(int, re.search(r"threw out (\d+) of (\d+)", capsys.readouterr().out).groups())
    assert len(puzzles) == found - thrown > 0
    for puzzle in puzzles:
        (answers, best), *rivals = puzzle.ranked
        assert puzzle.verdict(answers[0], "Ada").result == "right"
        for moves, chance in rivals:
            assert puzzle.verdict(moves[0], "Ada").result == "wrong" and best - chance >= 9


@pytest.mark.timeout(600)
def test_aiming_picks_few_cards_and_they_fit_the_theme(monkeypatch):
    # Compiling it would take far longer than it saves here.
    monkeypatch.setitem(aiming._KERNELS, "find", aiming._KERNELS["find"].py_func)
    played, positions = self_play(np.random.default_rng(0), 100, [1, 1, 1, 1, 1, 0, 0], 0), []
    for at, chosen in aiming.promising(played, ["duck"]).items():
        hand, moves = played.hand(at)
        for step, move in enumerate(moves):
            positions += [Position(hand)] if step in chosen else []
            hand = hand.apply(move)
    assert 0 < len(positions) < 30
    assert all(any(duck.fits(at, card) for card in at.known.legal_cards) for at in positions)
