from random import Random

import pytest

from fivehundred import Discard, Phase, Play, Rules, cards
from fivehundred.bots import Steady
from fivehundred.bots.claims import is_proven
from tests.engine.positions import (
    EAST,
    NORTH,
    SLAM,
    SOUTH,
    WEST,
    bid,
    dealt,
    play,
    playing,
    random_game,
    random_move,
    random_rules,
    with_hands,
)

TOP_EIGHT = "JK JH JD AH KH QH TH 9H"
LOW_CARDS = "5S 6S 7S 5C 6C 4D 5D 6D 4H 5H"


def proven(game, claimer=NORTH, judge=EAST):
    return is_proven(game.knowledge(judge), claimer, game.hand.held[claimer])


@pytest.mark.parametrize(
    ("contract", "north", "is_good"),
    [
        ("7H", SLAM, True),
        ("7H", f"{TOP_EIGHT} AS KS", True),
        ("7H", "JK JH JD AH KH QH 5H 4H AS AC", True),
        ("7H", f"{TOP_EIGHT} AS QS", False),
        ("7H", "JK JH JD AS KS QS AC KC AD KD", False),
        ("7H", "JH JD AH KH QH TH 9H 8H 7H 6H", False),
        ("7NT", "JK AS KS QS AC KC AD KD AH KH", True),
        ("7NT", "JS AS KS QS AC KC AD KD AH KH", False),
    ],
)
def test_on_lead_top_trumps_and_masters_are_proof(contract, north, is_good):
    assert proven(playing(contract, north=north, east="8H 7H" * (north.count("H") == 7))) is is_good


def test_off_lead_the_claimer_must_be_sure_to_get_in():
    hands = {"east": "AS", "south": "6S", "west": "7S"}
    assert proven(play(playing("7H", north=f"{TOP_EIGHT} 8H 5S", **hands), "5S AS 6S 7S"))
    # East can lead a club, which West might trump.
    assert not proven(play(playing("7H", north=f"{TOP_EIGHT} AC 5S", **hands), "5S AS 6S 7S"))


def test_in_mid_trick_the_trick_on_the_table_counts():
    game = playing("7H", north=f"{TOP_EIGHT} AS KS", east="4H 5S")
    assert proven(play(game, "JK 4H"))
    assert not proven(play(game, "AS 5S"))


def test_a_claimer_who_is_yet_to_play_may_trump_the_trick():
    game = playing("7H", north=f"{TOP_EIGHT} 8H 5S", east="AS KS", south="6S", west="7S")
    assert proven(play(game, "5S AS 6S 7S KS"), judge=WEST)


def test_a_misere_is_proven_once_every_suit_can_duck():
    hands = {"east": "8S", "west": "9S"}
    assert proven(play(playing("MIS", north=LOW_CARDS, **hands), "5S 8S"))
    assert proven(play(playing("MIS", north=LOW_CARDS.replace("5H", "6H"), **hands), "7S 8S 9S"))
    assert not proven(play(playing("MIS", north=LOW_CARDS.replace("5H", "7H"), **hands), "7S 8S 9S"))
    assert not proven(play(playing("MIS", north=LOW_CARDS.replace("5H", "JK"), **hands), "7S 8S 9S"))


def test_a_misere_claim_on_lead_needs_a_lead_that_must_be_beaten():
    assert proven(playing("MIS", north=LOW_CARDS, east="8S"))


def test_one_safe_hand_does_not_prove_a_double_misere():
    game = dealt(Rules(double_misere=True), north="AH", east="8S", south=LOW_CARDS, kitty="JK AS AC")
    put_away = Discard(cards("JK AS AC"))
    assert not proven(bid(game, "MIS PASS DMIS PASS PASS").apply(put_away).apply(put_away), SOUTH)


def test_every_proven_ending_survives_the_best_defence_wherever_the_cards_lie():
    random, proofs = Random(1), []
    for game in endings():
        for claimer in range(4):
            judge = random.choice([(claimer + 1) % 4, (claimer + 3) % 4])
            if game.hand.held[claimer] and proven(game, claimer, judge):
                proofs.append(game.hand.contract and game.hand.contract.bid.is_misere)
                for layout in (game, *layouts(game, (claimer, judge), random)):
                    assert succeeds(layout, claimer), (layout.hand.held, layout.hand.tricks, claimer)
    assert proofs.count(True) > 20 and proofs.count(False) > 200


def endings(seeds=range(150)):
    def choose(random, game):
        sensible = game.phase is not Phase.AUCTION and random.random() < 0.9
        return Steady().choose(game.knowledge(game.to_act)) if sensible else random_move(random, game)

    for seed in seeds:
        for game in random_game(Random(seed), random_rules(Random(seed), players=4), 2, choose):
            if game.phase is Phase.PLAY and len(game.hand.tricks.completed) in (7, 8):
                yield game


def layouts(game, fixed, random):
    """Other ways for the unseen cards to lie, given the suits that each seat has shown out of."""
    hand, ranking = game.hand, game.hand.tricks.ranking
    seats = [seat for seat in range(4) if seat not in fixed]
    gone = {played.card for played in hand.tricks.plays} | {c for seat in fixed for c in hand.held[seat]}
    if hand.contract and hand.contract.seat in fixed:
        gone.update(hand.discards if hand.contract.seat == fixed[1] else ())
    for _ in range(4):
        pool = [card for card in game.rules.pack if card not in gone]
        random.shuffle(pool)
        held = list(hand.held)
        for seat in seats:
            allowed = [card for card in pool if ranking.suit_of(card) not in hand.tricks.renounced(seat)]
            held[seat] = tuple(allowed[: len(held[seat])])
            pool = [card for card in pool if card not in held[seat]]
        if list(map(len, held)) == list(map(len, hand.held)):
            yield with_hands(game, held)


def succeeds(game, claimer):
    """By brute force, with every card face up."""
    start = game.hand.tricks
    must_not_win = claimer % 2 if start.is_misere else 1 - claimer % 2

    def search(hand):
        if hand.tricks.won[must_not_win] > start.won[must_not_win]:
            return False
        if hand.to_act is None:
            return True
        seat, tricks = hand.to_act, hand.tricks
        suits = tricks.joker_suits(seat, hand.held[seat])
        moves = [
            Play(card, suit)
            for card in tricks.legal_cards(seat, hand.held[seat])
            for suit in (suits if suits and card.is_joker else (None,))
        ]
        choose = any if seat % 2 == claimer % 2 else all
        return choose(search(hand.apply(move)) for move in moves)

    return search(game.hand)
