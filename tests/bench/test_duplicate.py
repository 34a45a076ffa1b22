import numpy as np
import pytest

from bench.duplicate import hands, tables
from bench.duplicate.reshuffling import reshuffled
from fivehundred import Rules
from fivehundred.bots import Expert, Novice
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.play import apply
from fivehundred.bots.fast.translation import dealt
from fivehundred.bots.policy.network import networks_for
from tests.engine import positions


@pytest.fixture(autouse=True)
def _small(monkeypatch):
    """So few states take less time in plain Python than compiling would."""
    monkeypatch.setattr(tables, "_KERNELS", {name: each.py_func for name, each in tables._KERNELS.items()})
    monkeypatch.setattr(hands, "_RESHUFFLES", 0)
    monkeypatch.setattr("bench.duplicate.reshuffling._MOST_SWAPS", 12)


def lead(played):
    ours, *others = played.game.scores
    return ours - np.mean(others)


@pytest.mark.parametrize("players", [4, 6])
def test_the_departures_add_up_to_the_difference_between_two_plays_of_the_deal(players):
    bots = (Expert(think=0), Novice(1))
    same, other = (hands.play_hand(bot, Rules(players=players), 1, 2) for bot in bots)
    assert other.departures and not same.departures
    assert sum(each.as_dealt[0] for each in other.departures) == lead(other) - lead(same) != 0


def test_a_reshuffled_deal_is_bid_as_the_true_one_was():
    line_up = tables.LineUp(0, networks_for(4), networks_for(4))
    start = dealt(positions.deal(), Rules(), (), 0)

    def three_calls(deal):
        state, past = start.copy(), []
        state[f.HELD : f.HELD + 4], state[f.KITTY] = deal[f.HELD : f.HELD + 4], deal[f.KITTY]
        for _ in range(3):
            past.append((state.copy(), int(line_up.first_thoughts(state[None])[0])))
            apply(state, past[-1][1])
        return state, past

    state, past = three_calls(start)
    for deal in reshuffled(state, past, {3}, line_up, 4, np.random.default_rng(1)):
        assert deal[f.HELD + 3] == state[f.HELD + 3] and (deal != state).any()
        assert (three_calls(deal)[0] == deal).all()
