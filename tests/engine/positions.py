"""Positions written as a player would say them. North speaks first unless a test names another dealer."""

from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest

from fivehundred import (
    Bid,
    Card,
    Contract,
    Deal,
    Discard,
    Game,
    IllegalMove,
    InvalidRules,
    Phase,
    Pile,
    Play,
    Rules,
    Suit,
    Tricks,
    cards,
)
from fivehundred.moves import Played
from fivehundred.options import OPTIONS
from fivehundred.rules import fixed_by_players
from tests.deals import deal

NORTH, EAST, SOUTH, WEST = range(4)
# North holds the ten best hearts, and takes every trick in them.
SLAM = "JK JH JD AH KH QH TH 9H 8H 7H"


@contextmanager
def refused(message, kind=IllegalMove):
    with pytest.raises(kind) as raised:
        yield
    assert raised.value.message == message


def dealt(rules=None, scores=(0, 0), **hands):
    return Game(rules or Rules(), scores).deal(deal(rules=rules, **hands))


def bid(game, calls):
    for call in calls.split():
        game = game.apply(Bid.parse(call))
    return game


def auction(calls, **options):
    return bid(dealt(Rules.of(**options)), calls)


def card_move(text):
    """`AS`, or `JK:H` for the joker led as a heart."""
    card, _, suit = text.partition(":")
    return Play(Card.parse(card), Suit(suit) if suit else None)


def play(game, plays):
    for text in plays.split():
        game = game.apply(card_move(text))
    return game


def playing(contract, rules=None, scores=(0, 0), joker_suit=None, **hands):
    """North has won the auction and put the kitty back, and is to lead."""
    game = bid(dealt(rules, scores, **hands), f"{contract} PASS PASS PASS")
    return game.apply(Discard(game.hand.deal.kitty, joker_suit))


def play_out(game):
    while game.to_act is not None:
        game = game.apply(game.legal_moves()[0])
    return game


def table(contract, plays="", joker_suit=None, **options):
    """The tricks after `plays`, of which North led the first. No hands are needed."""
    tricks, seat = Tricks(Rules.of(**options), Contract(NORTH, Bid(contract)), joker_suit), NORTH
    for move in map(card_move, plays.split()):
        tricks = tricks.after(Played(seat, move.card, move.suit))
        seat = tricks.player_after(seat) if tricks.current else tricks.completed[-1].winner
    return tricks, seat


def legal(contract, plays, hand, **options):
    tricks, seat = table(contract, plays, **options)
    return " ".join(tricks.legal_cards(seat, cards(hand)))


def winning_card(contract, plays, **options):
    trick = table(contract, plays, **options)[0].completed[-1]
    return next(played.card for played in trick.plays if played.seat == trick.winner)


def random_rules(random, **fixed):
    """Any rules that are allowed. Half are for four players."""
    fixed.setdefault("players", random.choice([4, 4, 4, 4, 2, 3, 5, 6]))
    while True:
        options = {option.name: random.choice(option.choices).value for option in OPTIONS}
        with suppress(InvalidRules):
            return Rules.of(**options | fixed_by_players(fixed["players"]) | fixed)


def random_move(random, game):
    """Any legal move, though bids lean low so that the auction does not always end at ten."""
    known = game.knowledge(game.to_act)
    if game.phase is Phase.EXCHANGE:
        spare = [card for card in known.held if card not in known.must_discard]
        discards = (*known.must_discard, *random.sample(spare, game.rules.kitty - len(known.must_discard)))
        suits = () if Card.JOKER in discards else known.joker_suits
        return Discard(discards, random.choice((None, *suits)), random.choice((None, *known.legal_calls[:5])))
    moves = game.legal_moves()
    if game.phase is Phase.AUCTION:
        miseres = [move for move in moves if move.is_misere]
        if rare := [move for move in moves if move in (Bid.DOUBLE_MISERE, Bid.REDEAL)]:
            moves = random.choice([rare, rare, moves])
        elif game.rules.double_misere and Bid.MISERE in moves:
            moves = random.choice([[Bid.MISERE], moves])
        moves = random.choice(
            [moves[:1]] * 6
            + [moves[:6], moves[:6], moves, [each for each in miseres if each in moves] or moves]
        )
    return random.choice(moves)


def random_game(random, rules, hands=3, choose=random_move):
    """Every position of a game's first hands."""
    game = Game(rules)
    for _ in range(hands):
        if game.outcome:
            return
        game = game.deal(Deal.shuffled(random, rules, game.next_dealer))
        yield game
        while game.to_act is not None:
            game = game.apply(choose(random, game))
            yield game


def with_cards_swapped(deal, swap):
    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    piles = tuple(tuple(Pile(*swapped(pile)) for pile in own) for own in deal.piles)
    return Deal(deal.dealer, tuple(map(swapped, deal.hands)), swapped(deal.kitty), piles)


def with_hands(game, held):
    """The same position, but for the cards that each seat has left."""
    return replace(game, hand=replace(game.hand, held=tuple(held)))
