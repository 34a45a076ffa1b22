import re

import pytest
from msgspec.json import Decoder

from fivehundred_server.practice.puzzle_book import MinedPuzzle
from training.puzzles.__main__ import mine


@pytest.mark.timeout(600)
def test_mining_writes_puzzles_that_the_server_can_judge_and_counts_those_thrown_out(tmp_path, capsys):
    mine("misere", 500, 2000, tmp_path)
    puzzles = Decoder(MinedPuzzle).decode_lines((tmp_path / "misere.jsonl").read_bytes())
    thrown, found = map(int, re.search(r"threw out (\d+) of (\d+)", capsys.readouterr().out).groups())
    assert len(puzzles) == found - thrown > 0
    for puzzle in puzzles:
        (answers, best), *rivals = puzzle.ranked
        assert puzzle.verdict(answers[0], "Ada").result == "right"
        for moves, chance in rivals:
            assert puzzle.verdict(moves[0], "Ada").result == "wrong" and best - chance >= 9
