"""A reason is a claim about a position, so each sentence is held to its condition in self-played hands.

`python -m tests.engine.bots.reasons.test_reasons HANDS` tries more of them.
"""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

from fivehundred import Bid, Card, Deal, Game, Phase, Play, Ranking, Rules, Suit
from fivehundred.bots import Expert
from fivehundred.bots.reasons import chance_of_making, compared_chances, reason_for
from fivehundred.options import PRESETS
from fivehundred_words import Message, m, sentences
from fivehundred_words.languages import LANGUAGES, area
from tests.engine.bots.reasons.conditions import CONDITIONS, NOW, THEN
from tests.engine.bots.reasons.truth import Truth, ruled_out
from tests.engine.positions import bid, dealt, play, playing, random_move, random_rules

USUAL_RULES = [
    *(Rules.of(preset.name) for preset in PRESETS),
    *(Rules(players=players) for players in (2, 3, 5, 6)),
    Rules(players=6, teams=3),
]
# Each with the calls that bring it into play, when North and South have low cards.
SHEET_RULES = [
    ("double misere", "MIS PASS"),
    ("double misere, misere_joker=discarded", "MIS PASS DMIS PASS"),
    ("australian, misere=any, double misere", "MIS PASS DMIS PASS PASS"),
    ("double misere, last raise, any raise", "MIS PASS DMIS PASS PASS"),
    ("misere_kitty=no, misere 130, misere by points", ""),
    ("weak_hand=redeal, same dealer, slam adds 100", ""),
    ("last raise", "6H PASS PASS PASS"),
]
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")


def opening(seed):
    """Half have house rules at random, most are late in a game, and some have a hand of the best cards."""
    random = Random(seed)
    rules = random_rules(random) if seed % 2 else USUAL_RULES[seed // 2 % len(USUAL_RULES)]
    deal, limit = Deal.shuffled(random, rules), 500 if rules.target == "none" else rules.target
    if seed % 7 == 0 and not deal.piles:
        ranking = Ranking.of(random.choice([None, *Suit]))
        pack = sorted(rules.pack, key=lambda card: random.gauss(-ranking.strength(card, card.suit), 2))
        hands = tuple(tuple(pack[10 * seat :][:10]) for seat in rules.variant.seats)
        deal = replace(deal, hands=hands, kitty=tuple(pack[10 * rules.players :]))
    return Game(rules, tuple(random.randrange(-limit // 2, limit, 10) for _ in rules.sides)).deal(deal)


def sheet_opening(seed):
    random, (typed, calls) = Random(seed), SHEET_RULES[seed % len(SHEET_RULES)]
    rules = Rules.parse(typed)
    pack = sorted(rules.pack, key=lambda card: random.gauss(card.rank, 2))
    return bid(
        Game(rules).deal(Deal.from_pack(pack[:10] + pack[20:30] + pack[10:20] + pack[30:], 3, rules)), calls
    )


def positions(seed, game):
    """Each with the expert's move first, then every card or a few other moves. Some auctions are wild."""
    random, expert = Random(seed), Expert(think=0)
    barred = [set() for _ in game.rules.variant.seats]
    while game.to_act is not None:
        move = expert.choose(game.knowledge(game.to_act))
        is_card = game.phase is Phase.PLAY
        others = game.legal_moves() if is_card else [random_move(random, game) for _ in range(5)]
        yield Truth(game, barred), list(dict.fromkeys((move, *others)))
        if seed % 3 == 0 and (game.phase is Phase.AUCTION or random.random() < 0.1):
            move = random.choice(others)
        if is_card:
            barred[game.to_act] |= ruled_out(game.hand, move)
        game = game.apply(move)


def claims(value):
    """The reasons' sentences and phrases that a message is made of."""
    if isinstance(value, list):
        return [claim for item in value for claim in claims(item)]
    if not isinstance(value, Message):
        return []
    return [value] * value.id.startswith("reason.") + claims(list(value.arguments.values()))


def hold(hands):
    """Count each id's uses, and give an example of each way in which it is worded."""
    uses, examples = Counter(), {}
    openings = [(seed, opening(seed)) for seed in range(hands)]
    for seed, game in openings + [(seed, sheet_opening(seed)) for seed in range(hands // 8)]:
        for truth, moves in positions(seed, game):
            known = truth.game.knowledge(truth.seat)
            for truth.move in moves:
                said = [reason_for(known, truth.move)]
                assert claims(said)
                if truth.move is moves[0]:
                    said += [chance_of_making(known, truth.move, THEN / 100)]
                    said += compared_chances(known, truth.move, THEN / 100, truth.move, NOW / 100)
                for claim in claims(said):
                    holds = CONDITIONS[claim.id](truth, **claim.arguments)
                    assert holds, (seed, game.rules.differences, len(truth.hand.moves), truth.move, claim)
                    uses[claim.id] += 1
                    examples[claim.id, uses[claim.id] % 5] = claim
    return uses, examples.values()


def test_every_reason_is_reached_and_is_true():
    uses, examples = hold(180)
    assert {f"reason.{name}" for name in area("en", "reason")} == set(CONDITIONS) == set(uses)
    for example in examples:
        for language in LANGUAGES:
            text = example.naming(NAMES).text(language)
            assert text and not {"{", "}"} & set(text) and "  " not in text, example


def test_the_joker_and_the_left_bower_are_counted_among_the_trumps():
    known = bid(dealt(south="JK JD 5H AS 5S 6S 7S 5C 6C 7C"), "7H PASS").knowledge(2)
    honours = [m.form.the(value="JK"), m.reason.bowers(which="left")]
    assert reason_for(known, Bid.EIGHT_HEARTS) == sentences(
        m.reason.partner_bid(seat=0, bid="7H"),
        m.reason.trump_hand(suit="H", trumps=3, honours=honours, only=False, aces=1),
    )


def test_a_partners_sacrifice_is_not_said_to_win_the_game():
    known = bid(dealt(scores=(200, 300)), "6S 8H 9S PASS").knowledge(0)
    assert reason_for(known, Bid.PASS) == m.reason.game_stopped(bid="9S", seat=1, theirs="8H")


def test_an_ace_is_no_winner_once_an_opponent_has_trumped_its_suit():
    hands = {"north": "AS KS QS JK JH JD AH 5C 6C 7C", "east": "4H 5H 6H AC KC QC AD KD QD TD"}
    game = play(playing("7H", south="5S 6S 7H", west="7S 8S 8H", **hands), "QS 4H 5S 7S 5H 7H 8H AH")
    assert reason_for(game.knowledge(0), Play(Card("AS"))) == m.reason.force_to_trump(seat=1, suit="S")


if __name__ == "__main__":
    counts = hold(int(sys.argv[1]))[0]
    print(f"{counts.total()} claims held. The rarest: {counts.most_common()[-10:]}")
