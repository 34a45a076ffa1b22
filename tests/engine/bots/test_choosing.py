"""How `expert` weighs its play-outs against its policy, and how it reads the calls."""

from random import Random
from time import monotonic

import numpy as np
import pytest

from fivehundred import Deal, Game, Rules
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.tables import BIDS
from fivehundred.bots.fast.translation import as_known
from fivehundred.bots.policy.plans import Plan, likeliest_plans
from fivehundred.bots.search.bid_reading import AuctionPlayouts
from fivehundred.bots.search.choosing import choose
from fivehundred.bots.search.playouts import STANDS, Goal, Playouts
from tests.engine.positions import bid, dealt, playing

FIRST, LIKELY, UNLIKELY = Plan((0,), 0.7), Plan((1,), 0.3), Plan((2,), 1e-10)


class Scripted:
    """Play-outs in which the rival's leads over `FIRST` repeat."""

    def __init__(self, leads, game):
        self.state, self.leads, self.dealt = as_known(game.knowledge(0)), np.resize(leads, 400), 0

    def outcomes(self, plans, count):
        found = np.full((len(plans), count, STANDS + 1), 0.5, np.float32)
        found[1] += self.leads[self.dealt : self.dealt + count, None]
        self.dealt += count
        return found


def raced(rival, leads, samples=200, game=None, until=None):
    """The move, and the deals that it took."""
    playouts = Scripted(leads, game or playing("7H"))
    return choose(playouts, [FIRST, rival], samples, until).best, playouts.dealt


def test_the_less_the_policy_likes_a_move_the_more_it_must_show():
    slight, clear = [0.3, -0.28], [0.3, -0.2]
    assert [raced(rival, slight)[0] for rival in (LIKELY, UNLIKELY)] == [LIKELY, FIRST]
    assert raced(UNLIKELY, clear) == (UNLIKELY, 200)


@pytest.mark.parametrize("samples", [1, 4, 16])
def test_one_lucky_deal_among_a_few_does_not_carry_an_unlikely_move(samples):
    assert raced(UNLIKELY, [0.4] + [0] * 15, samples) == (FIRST, samples)


def test_a_bid_must_gain_more_than_a_card():
    assert raced(LIKELY, [0.002])[0] == LIKELY
    assert raced(LIKELY, [0.002], game=dealt())[0] == FIRST


def test_it_stops_early_for_a_move_that_is_worse_or_makes_no_difference():
    assert raced(LIKELY, [-0.3, 0.1]) == (FIRST, 32)
    assert raced(LIKELY, [0]) == (FIRST, 64)
    assert raced(LIKELY, [0] * 49 + [0.4]) == (LIKELY, 200)


def test_out_of_time_it_keeps_its_first_thought():
    assert raced(LIKELY, [0.3], until=monotonic()) == (FIRST, 0)


@pytest.mark.parametrize(("players", "call"), [(4, "6H"), (3, "7D")])
def test_it_imagines_more_hands_that_would_have_made_the_call(players, call):
    rules = Rules(players=players)
    start = Game(rules).deal(Deal.shuffled(Random(1), rules, dealer=players - 1))
    known, random = bid(start, call).knowledge(1), np.random.default_rng(1)

    def repeats(deal):
        before = as_known(start.knowledge(0))
        before[f.HELD] = deal[f.HELD]
        return BIDS[likeliest_plans(before, 1)[0].actions[0]] == call

    plain, read = Playouts(as_known(known), random, Goal()), AuctionPlayouts(known, random, Goal())
    assert sum(map(repeats, read.deals(100))) > 1.3 * sum(map(repeats, plain.deals(100)))
