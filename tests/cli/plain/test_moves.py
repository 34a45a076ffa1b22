import re

import pytest

from fivehundred_cli.errors import Problem
from fivehundred_cli.plain.moves import ask, read_move
from fivehundred_cli.session.moves import Move
from fivehundred_cli.words.language import t
from fivehundred_cli.words.text import bid_words
from fivehundred_words import either

HAND = ["JK", "JH", "JD", "TH", "7H", "AS", "5C", "4C", "4D"]
BIDDING = {"hand": HAND, "legal": {"bids": ["PASS", "7H", "7NT", "8H", "MIS"]}}
PLAYING = {"hand": HAND, "legal": {"cards": HAND}}
DISCARDING = {"hand": HAND, "legal": {"discard": 3}}
JACKS = either([t.form.bare(value="JH"), t.form.bare(value="JD")])


def converse(you, *lines):
    result = None
    for line in lines:
        assert not isinstance(result, Move)
        result = read_move(line, you, result)
    return result


@pytest.mark.parametrize(
    ("typed", "bid"),
    [
        ("7 hearts", "7H"), ("7h", "7H"), ("Seven ♥️", "7H"), ("bid 10 spades", "10S"), ("7nt", "7NT"),
        ("7 no trumps", "7NT"), ("7 No-Trump", "7NT"), ("misere", "MIS"), ("Open Misère", "OMIS"),
        ("MISE\u0300RE", "MIS"), ("  PASS. ", "PASS"), ("７ｈ", "7H"), ("passe", "PASS"), ("7 cœur", "7H"),
        ("double nullo", "DMIS"), ("misère double", "DMIS"), ("redeal", "REDEAL"), ("Rebrasse", "REDEAL"),
    ],
)  # fmt: skip
def test_bids(typed, bid):
    assert read_move(typed, BIDDING) == Move("bid", {"bid": bid})


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("10h", "TH"), ("TH", "TH"), ("j♦", "JD"), ("♦J", "JD"), ("jack of diamonds", "JD"), ("joker", "JK"),
        ("as", "AS"), ("play the Ace of Spades", "AS"), ("7 hearts", "7H"), ("ace", "AS"), ("spade", "AS"),
        ("ks", "KS"), ("valet de carreau", "JD"),
    ],
)  # fmt: skip
def test_cards(typed, card):
    assert read_move(typed, PLAYING) == Move("play", {"card": card})


@pytest.mark.parametrize(
    "typed", ["5c 4c 4d", "5C,4C,4D", "5c4c4d", "5, 4 of clubs and the four of diamonds", "c5 c4 d4"]
)
def test_discards(typed):
    assert read_move(typed, DISCARDING) == Move("discard", {"cards": ["5C", "4C", "4D"]})


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("♠AKJ", "AS KS JS"), ("spades: A K J", "AS KS JS"), ("S:akj", "AS KS JS"), ("AKJ♠", "AS KS JS"),
        ("sAKJ", "AS KS JS"), ("♠️A ♥107", "AS TH 7H"), ("clubs: 5, 4; diamonds: 4", "5C 4C 4D"),
        ("joker ♣54", "JK 5C 4C"), ("♣54 joker", "5C 4C JK"), ("♥J10/♦J", "JH TH JD"),
    ],
)  # fmt: skip
def test_cards_grouped_by_suit(typed, cards):
    assert read_move(typed, DISCARDING) == Move("discard", {"cards": cards.split()})


def test_what_is_ambiguous_is_asked():
    assert ask(converse(PLAYING, "jack"), PLAYING) == t.plain.which_card(cards=JACKS)
    assert converse(PLAYING, "jack", "diamonds") == Move("play", {"card": "JD"})
    assert converse(PLAYING, "jack", "ace") == Move("play", {"card": "AS"})
    assert ask(converse(BIDDING, "7"), BIDDING) == t.plain.which_bid(
        bids=either(map(bid_words, ["7H", "7NT"]))
    )
    assert converse(BIDDING, "7", "no trumps") == Move("bid", {"bid": "7NT"})
    assert converse(BIDDING, "hearts", "8") == Move("bid", {"bid": "8H"})


def test_a_joker_led_without_trumps_needs_a_suit():
    you = {"hand": HAND, "legal": {"cards": HAND, "suits": ["S", "C"]}}
    led = Move("play", {"card": "JK", "suit": "C"})
    assert converse(you, "joker", "clubs") == converse(you, "joker clubs") == led


def test_keeping_the_joker_in_a_misere_takes_a_suit_or_a_yes():
    warning = {"card": "JK", "message": "It must win a trick."}
    you = {"hand": HAND, "legal": {"discard": 3, "suits": ["S", "C"]}, "warning": warning}
    cards = {"cards": ["5C", "4C", "4D"]}
    assert converse(you, "5c 4c 4d", "spades") == Move("discard", cards | {"joker_suit": "S"})
    assert warning["message"] in ask(converse(you, "5c 4c 4d", "none"), you)
    assert converse(you, "5c 4c 4d", "none", "yes") == Move("discard", cards)
    assert converse(you, "5c 4c 4d", "none", "joker 4c 4d") == Move("discard", {"cards": ["JK", "4C", "4D"]})
    with pytest.raises(Problem, match=t.plain.choose_again()):
        converse(you, "5c 4c 4d", "none", "no")


@pytest.mark.parametrize(
    ("typed", "you", "cause"),
    [
        ("jd", BIDDING, t.plain.not_a_bid()),
        ("6", BIDDING, t.plain.no_such_bid()),
        ("pass", PLAYING, t.plain.not_a_card()),
        ("jh jd", PLAYING, t.plain.not_a_card()),
        ("queen", PLAYING, t.plain.no_such_card()),
        ("♠JK ♣4", DISCARDING, t.plain.jk_is_the_joker()),
        ("♣5 4 4♦", DISCARDING, t.plain.stray_suit()),
        ("4c 4d", DISCARDING, t.plain.name_discards(count=3, example="5c 4c 4d")),
        ("4c 4d jack", DISCARDING, t.plain.which_discard(cards=JACKS)),
    ],
)
def test_what_is_no_move_says_why(typed, you, cause):
    with pytest.raises(Problem, match=re.escape(cause)):
        read_move(typed, you)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("11s", "11S"),
        ("twelve of hearts", "12H"),
        ("13", "13D"),
        ("2", "2H"),
        ("Low Joker", "JL"),
        ("joker", "JK"),
    ],
)
def test_the_cards_of_larger_packs(typed, card):
    hand = ["JK", "JL", "11S", "12H", "2H", "13D"]
    assert read_move(typed, {"hand": hand, "legal": {"cards": hand}}) == Move("play", {"card": card})


def test_the_only_joker_held_is_the_one_meant():
    you = {"hand": ["JL", "4S"], "legal": {"cards": ["JL", "4S"], "suits": ["H"]}}
    assert converse(you, "joker", "hearts") == Move("play", {"card": "JL", "suit": "H"})


@pytest.mark.parametrize(
    ("lines", "call"),
    [
        (["5c 4c 4d", "ace of hearts"], {"call": "AH"}),
        (["5c 4c 4d call ah"], {"call": "AH"}),
        (["5c 4c 4d", "as", "what?", "call ♥A"], {"call": "AH"}),
        (["7h th as", "5c 4c 4d", "alone"], {}),
        (["5c 4c 4d alone"], {}),
    ],
)
def test_a_discard_waits_for_its_call(lines, call):
    you = {"hand": HAND, "legal": {"discard": 3, "calls": ["KS", "AH"]}}
    assert converse(you, *lines) == Move("discard", {"cards": ["5C", "4C", "4D"], **call})
