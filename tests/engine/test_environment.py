import re
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from fivehundred import Bid, Card, Discard, IllegalMove, Phase, Rules, replay, to_record
from fivehundred.bots import Steady
from fivehundred.bots.arena.games import MOST_DEALS
from fivehundred.bots.encoding import Step, encoding_for
from fivehundred.environment import env
from tests.engine.positions import dealt, random_game, random_rules, with_cards_swapped

MANUAL = (Path(__file__).parents[2] / "docs/api/pettingzoo.md").read_text(encoding="utf-8")
FIRST, LEARN, LEARNT = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
TABLES = ["players=2", "players=3", "classic", "players=5", "players=6", "players=6, teams=3"]


def play(table, choose):
    """Gives each agent's reward."""
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], terminated, truncated, _ = table.last()
        table.step(None if terminated or truncated else choose(np.flatnonzero(seen["action_mask"])))
    return rewards


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", TABLES)
def test_it_passes_pettingzoos_own_tests(rules):
    api_test(env(rules))
    api_test(env(f"{rules}, hands=2", episode="game", bots={0: Steady()}))
    seed_test(lambda: env(rules))


def test_the_actions_make_every_legal_move_and_no_other():
    def moves(encoding, known, chosen):
        if not isinstance(step := encoding.decide(known, chosen), Step):
            return [step]
        assert step.actions
        # A discard's cards are tried in one order.
        least = max(chosen, default=-1) if step.name == "discard" else -1
        return [m for each in step.actions if each > least for m in moves(encoding, known, [*chosen, each])]

    def key(move):
        return repr(replace(move, cards=tuple(sorted(move.cards))) if isinstance(move, Discard) else move)

    random = Random(29)
    options = ["joker_nomination=yes", "misere_joker=discarded", "double misere", "weak_hand=redeal"]
    for text, contract in zip(options, ["6NT", "MIS", "MIS", "7H"], strict=True):
        game = dealt(Rules.parse(text), north="JK 5S 6S 7S 5C 6C 7C 5D 6D 7D").apply(Bid(contract))
        while game.to_act is not None:
            found = moves(encoding_for(game.rules), game.knowledge(game.to_act), [])
            assert sorted(map(key, found)) == sorted(map(key, game.legal_moves()))
            game = game.apply(Bid.PASS if game.phase is Phase.AUCTION else random.choice(found))


def test_random_actions_play_a_legal_hand_under_any_rules():
    random = Random(29)
    for number in range(30):
        table = env(random_rules(random))
        table.reset(seed=number)
        rewards = play(table, random.choice)
        assert replay(to_record(table.game)).scores == table.game.scores
        assert sum(rewards.values()) == pytest.approx(0)


def test_an_observation_is_the_same_wherever_the_hidden_cards_lie():
    random = Random(29)
    for text in [*TABLES, "double misere, open_hand=before_lead"]:
        table = env(text).unwrapped
        for game in random_game(random, table.rules, hands=1):
            hand, seat = game.hand, random.choice(table.rules.variant.seats)
            seen = {*hand.deal.hands[seat], *hand.taken_by(seat), *(hand.open_hand or ())}
            seen |= {each.card for each in (*hand.tricks.plays, *sum(hand.piles, ()))}
            hidden = [card for card in table.rules.pack if card not in seen]
            swap = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
            *held, discards, partners = (
                tuple(swap.get(card, card) for card in cards)
                for cards in (*hand.held, hand.discards, hand.partner_discards)
            )
            deal = with_cards_swapped(hand.deal, swap)
            other = replace(hand, deal=deal, held=tuple(held), discards=discards, partner_discards=partners)
            table.game = game
            before = table.observe(f"player_{seat}")
            table.game = replace(game, hand=other)
            np.testing.assert_equal(table.observe(f"player_{seat}"), before)


def test_an_observation_counts_seats_from_its_own_and_shows_a_discard_to_nobody_else():
    def marked(agent, part):
        return list(np.flatnonzero(table.observe(agent)["observation"][table.layout[part]]))

    table = env()
    table.reset()
    table.unwrapped.game, table.unwrapped.agent_selection = dealt(north="JK"), "player_0"
    joker = table.actions.index("card JK")
    for name in ["bid 7H", *["bid PASS"] * 3, "card JK"]:
        table.step(table.actions.index(name))
    assert [marked(agent, "contractor") for agent in table.agents] == [[0], [3], [2], [1]]
    assert [marked(agent, "chosen") for agent in table.agents] == [[joker], [], [], []]
    assert [Rules().pack[each] for each in marked("player_0", "hand")][-1] is Card.JOKER
    for action in (joker, None, -1, "card AS", np.arange(2)):
        with pytest.raises(IllegalMove, match="not legal at the step 'discard'"):
            table.step(action)


def test_a_game_is_won_or_else_truncated():
    table = env("hands=1", episode="game")
    table.reset(seed=0)
    rewards = play(table, max)
    assert rewards == {f"player_{seat}": 1 if seat % 2 == table.game.winner else -1 for seat in range(4)}
    table = env("players=2", episode="game")
    table.reset(seed=0)
    for _ in range(2 * MOST_DEALS):
        table.step(table.actions.index("bid PASS"))
    assert table.last()[1:4] == (0, False, True)


def test_the_manual_lists_the_observations_parts_in_order():
    rows = re.findall(r"^\| (`.*?) \|", MANUAL[MANUAL.index("| Part, in order") :], re.MULTILINE)
    listed = re.findall(r"\w+", " ".join(rows))
    assert listed == list(env("players=5").layout | env("players=2").layout)
    assert f"of {encoding_for(Rules()).size} numbers" in MANUAL


@pytest.mark.slow
def test_the_manuals_examples_learn_and_play(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["learn.py", "60"])
    printed = {}
    names = {"print": printed.__setitem__}
    for example in (FIRST, LEARN, LEARNT):
        exec(example, names)
    assert printed["player_0"] == -printed["player_1"]
    assert printed["After:"] > printed["Before:"] + 100
    table = env(bots={0: names["Learnt"]()})
    table.reset(seed=0)
    assert len(play(table, min)) == 3
