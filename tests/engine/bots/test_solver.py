"""The solver against brute force on the engine itself."""

import subprocess
import sys
from random import Random

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, Phase, Rules
from fivehundred.bots import Steady
from fivehundred.bots.solver import Solver
from fivehundred.moves import Played

ENDINGS_OF_EACH_KIND = 400
KINDS = {"trumps": ("7S", "7H"), "no-trumps": ("7NT",), "misère": ("MIS",), "double misère": ("DMIS",)}


def position(random, bid, tricks_left):
    """Random play, but that a misère's contractor ducks and a joker is often kept for the ending."""
    while True:
        rules = Rules.of(
            joker_lead=random.choice(["any", "unled", "not_renounced"]),
            joker_forced=random.random() < 0.5,
            joker_nomination=True,
            double_misere=True,
            kitty=random.choice([3, 5]),
        )
        game = Game(rules).deal(Deal.shuffled(random, rules))
        opening = (Bid.MISERE, Bid.PASS, Bid(bid)) if bid == "DMIS" else (Bid(bid), Bid.PASS)
        for call in (*opening, Bid.PASS, Bid.PASS):
            game = game.apply(call)
        contractor = game.to_act
        while game.phase is Phase.EXCHANGE:
            known = game.knowledge(game.to_act)
            discard = Steady().choose(known)
            suits = () if Card.JOKER in discard.cards else known.joker_suits
            game = game.apply(Discard(discard.cards, random.choice([None, None, None, *suits])))
        into_trick = random.randrange(3)
        while game.phase is Phase.PLAY:
            tricks = game.hand.tricks
            if len(tricks.completed) == 10 - tricks_left and len(tricks.current) == into_trick:
                return game, contractor
            moves = game.legal_moves()
            if tricks.is_misere and game.to_act % 2 == contractor % 2:
                moves = [Steady().choose(game.knowledge(game.to_act))]
            game = game.apply(random.choice([move for move in moves if move.card is not Card.JOKER] or moves))


def can_reach(goal, contractor, tricks, held, seat, known):
    """Whether the contractors can force this many tricks, or in a misère 1 for making it.

    It tries every legal card, and stops only once the goal is met or out of reach. `known` remembers
    the answers between tricks, for one ending.
    """
    taken, left = tricks.won[contractor % 2], 10 - len(tricks.completed)
    least, most = (not (taken or left), not taken) if tricks.is_misere else (taken, taken + left)
    if not least < goal <= most:
        return goal <= least
    if tricks.current:
        return try_each_card(goal, contractor, tricks, held, seat, known)
    # Of the tricks gone by, only the count and the suits that a joker may name can matter.
    barred = tuple(frozenset(tricks.unnameable(holder)) for holder in range(4) if Card.JOKER in held[holder])
    if (key := (goal - taken, held, seat, barred)) not in known:
        known[key] = try_each_card(goal, contractor, tricks, held, seat, known)
    return known[key]


def try_each_card(goal, contractor, tricks, held, seat, known):
    ours = seat % 2 == contractor % 2
    for card in tricks.legal_cards(seat, held[seat]):
        rest = (*held[:seat], tuple(other for other in held[seat] if other is not card), *held[seat + 1 :])
        for suit in (card is Card.JOKER and tricks.joker_suits(seat, held[seat])) or (None,):
            after = tricks.after(Played(seat, card, suit))
            next_seat = after.player_after(seat) if after.current else after.completed[-1].winner
            if can_reach(goal, contractor, after, rest, next_seat, known) is ours:
                return ours
    return not ours


def is_worth(game, contractor, value, known):
    """Two questions with a yes or a no cost far less than a search for the value."""
    position = (contractor, game.hand.tricks, game.hand.held, game.to_act, known)
    return can_reach(value, *position) and not can_reach(value + 1, *position)


def solver_at(game, contractor, solver):
    solver.set_up(game.hand.tricks, game.to_act, contractor, game.hand.held)
    return solver


@pytest.mark.parametrize("kind", KINDS)
def test_every_move_of_an_ending_has_the_value_that_brute_force_gives(kind):
    random, solver, values = Random(kind), Solver(), set()
    for number in range(ENDINGS_OF_EACH_KIND // (8 if kind == "double misère" else 1)):
        tricks_left = 4 if number % (5 if "misère" in kind else 20) == 0 else 3
        game, contractor = position(random, random.choice(KINDS[kind]), tricks_left)
        won = game.hand.tricks_won[contractor % 2]
        solver_at(game, contractor, solver)
        truth = {move: solver.tricks(move, guess=2) for move in game.legal_moves()}
        known = {}
        for move, value in truth.items():
            assert is_worth(game.apply(move), contractor, won + value, known), (move, game.hand)
        assert solver.tricks() == (max if game.to_act % 2 == contractor % 2 else min)(truth.values())
        values.update(truth.values())
    assert len(values) >= (2 if "misère" in kind else 5)


@pytest.mark.parametrize("kind", KINDS)
def test_the_value_of_a_whole_hand_holds_all_the_way_down_its_best_line(kind):
    """Too deep for brute force, but a wrong bound or a wrongly remembered position breaks the line."""
    random, solver = Random(kind), Solver()
    for _ in range(25):
        game, contractor = position(random, KINDS[kind][0], 10)
        value = solver_at(game, contractor, solver).tricks()
        while game.to_act is not None:
            solver_at(game, contractor, solver)
            won = game.hand.tricks_won[contractor % 2]
            values = {move: won + solver.tricks(move) for move in game.legal_moves()}
            best = (max if game.to_act % 2 == contractor % 2 else min)(values, key=values.get)
            assert values[best] == value
            game = game.apply(best)
        assert is_worth(game, contractor, value, {})


def test_a_second_process_can_use_what_this_one_compiled():
    from fivehundred.bots import Expert

    Expert.warm_up()
    subprocess.run(
        [sys.executable, "-c", "from fivehundred.bots import Expert; Expert.warm_up()"], check=True
    )
