"""A reason must be true of the position. These hold what each one claims to the real, hidden cards."""

import re
from collections import Counter
from random import Random

from fivehundred import Bid, Card, Deal, Game, Play, Rules, Suit
from fivehundred.bots import Expert
from fivehundred.bots.reasons import reason_for
from tests.engine.positions import bid, dealt, play, playing, random_game, random_move, random_rules

NUMBERS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def of_suit(game, seat, suit):
    return [card for card in game.hand.held[seat] if game.hand.tricks.ranking.suit_of(card) is suit]


def opponents(game):
    return [(game.to_act + step) % 4 for step in (1, 3)]


def seat_named(game, name):
    names = [each.lower() for each in game.rules.variant.seat_names]
    return (game.to_act + 2) % 4 if name == "partner" else names.index(name)


def trumps(game, seat):
    return of_suit(game, seat, game.hand.tricks.ranking.trumps)


def higher_with_opponents(game, card):
    ranking = game.hand.tricks.ranking
    theirs = (other for seat in opponents(game) for other in of_suit(game, seat, ranking.suit_of(card)))
    return [other for other in theirs if ranking.height(other) > ranking.height(card)]


def is_winning(game, name):
    return game.hand.tricks.ranking.winning(game.hand.tricks.current).seat == seat_named(game, name)


def suit(word):
    return Suit(word[0].upper())


CLAIMS = {
    r"draw the last trump: (\w+) still has one": lambda g, _, who: len(trumps(g, seat_named(g, who))) == 1,
    r"up to (\w+) are still out": lambda g, _, n: (
        sum(len(trumps(g, s)) for s in opponents(g)) <= [*NUMBERS, "11", "12", "13", "14"].index(n)
    ),
    r"no opponent has a trump left": lambda g, _: not any(trumps(g, seat) for seat in opponents(g)),
    r"cash your winner|draw trumps from the top": lambda g, move: not higher_with_opponents(g, move.card),
    r"^(\w+) has no (\w+),": lambda g, _, who, word: not of_suit(g, seat_named(g, who), suit(word)),
    r"run your (\w+)": lambda g, _, word: not any(of_suit(g, seat, suit(word)) for seat in opponents(g)),
    r"^(?!it )(\w+) is winning": lambda g, _, who: is_winning(g, who),
    r"you have no (\w+), so trump": lambda g, move, word: (
        not of_suit(g, g.to_act, suit(word)) and move.card in trumps(g, g.to_act)
    ),
    r"empty your (\w+),": lambda g, move, word: set(of_suit(g, g.to_act, suit(word))) <= set(move.cards),
    r"your last (spade|club|diamond|heart)": lambda g, move, word: (
        of_suit(g, g.to_act, suit(word)) == [move.card]
    ),
    r"partner bid (spades|clubs|diamonds|hearts)": lambda g, _, word: any(
        call.seat == (g.to_act + 2) % 4 and call.bid.trumps is suit(word) for call in g.hand.auction.calls
    ),
}


def test_what_a_reason_claims_is_true():
    checked, expert = Counter(), Expert(think=0)
    for seed in range(60):
        random, rules = Random(seed), Rules.of(("classic", "australian", "american", "quebec")[seed % 4])
        game = Game(rules).deal(Deal.shuffled(random, rules))
        while game.to_act is not None:
            move, reason = expert.advise(game.knowledge(game.to_act))
            for pattern, holds in CLAIMS.items():
                if found := re.search(pattern, str(reason).lower()):
                    checked[pattern] += 1
                    assert holds(game, move, *found.groups()), (reason, game.hand)
            game = game.apply(move)
    assert len(checked) >= len(CLAIMS) - 1 and checked.total() > 400


def test_any_legal_move_can_be_worded():
    for seed in range(60):
        random = Random(seed)
        for game in random_game(random, random_rules(random), hands=1):
            if game.to_act is not None:
                reason = reason_for(game.knowledge(game.to_act), random_move(random, game))
                assert re.fullmatch(r"[A-Z]\S*( \S+)+\.", reason) and "None" not in reason, reason
                assert not re.search(r"\bno( of\b| are\b|[.,])", reason), reason


def test_a_raise_names_the_support():
    known = bid(dealt(south="JD 9H 5H AS 5S 6S 7S 5C 6C 7C"), "7H PASS").knowledge(2)
    assert reason_for(known, Bid.EIGHT_HEARTS) == (
        "Partner bid hearts, and you hold three hearts with the left bower, and one ace in another suit."
    )


def test_the_contractor_is_told_who_has_the_last_trump():
    hands = {"north": "JK JH JD AH KH QH TH 9H AS AC", "east": "8H 7H 6H", "south": "5H", "west": "4H"}
    game = play(playing("7H", **hands), "JK 6H 5H 4H JH 7H")
    for _ in range(2):
        game = game.apply(game.legal_moves()[-1])
    assert reason_for(game.knowledge(0), Play(Card("JD"))) == "Draw the last trump: East still has one."
