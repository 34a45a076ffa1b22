import pytest

from fivehundred import Ranking, Rules, Suit, cards
from fivehundred_words import either, m
from tests.engine.positions import card_move, legal, refused, table, winning_card

# North wins a trick in each suit.
EVERY_SUIT_LED = "AS 5S 6S 7S  AC 5C 6C 7C  AD 5D 6D 7D  AH 5H 6H 7H"
# North throws a club on a spade, and then wins the lead back.
NORTH_RENOUNCES_SPADES = "4D AD 5D 6D  AS 5S 6S 5C  5H 6H 7H AH"


def nameable(plays, hand, **options):
    tricks, seat = table("7NT", plays, **options)
    return "".join(tricks.joker_suits(seat, cards(hand)))


@pytest.mark.parametrize(
    ("contract", "led", "hand", "playable"),
    [
        ("7H", "JD", "AD 4H KS", "4H"),
        ("7H", "AD", "JD 5S", "JD 5S"),
        ("7H", "AH", "JD 5S", "JD"),
        ("7S", "5S", "JK AH", "JK"),
        ("7S", "5S", "JK 6S AH", "JK 6S"),
        ("7S", "JK", "6S AH", "6S"),
        ("7NT", "KH", "JK 4H", "4H"),
        ("7NT", "AH", "JK 5S", "JK 5S"),
        ("7NT", "AD", "JD 5S", "JD"),
        ("7NT", "JK:C", "5C AS", "5C"),
        ("MIS", "AH", "JK 5S", "JK 5S"),
    ],
)
def test_what_may_follow(contract, led, hand, playable):
    assert legal(contract, led, hand) == playable


@pytest.mark.parametrize(
    ("contract", "trick", "winner"),
    [
        ("7C", "AC JS JC 5C", "JC"),
        ("7C", "AC JS KC 5C", "JS"),
        ("7C", "JC JK JS AC", "JK"),
        ("7H", "AD JD KD 5D", "JD"),
        ("7H", "AS 4H KS 5H", "5H"),
        ("7H", "5S AC AD 6S", "6S"),
        ("7NT", "AH JK KH 4H", "JK"),
        ("7NT", "QS JC JS 5S", "QS"),
        ("7NT", "JK:S AS KS 5S", "JK"),
        ("MIS", "5S JS TS", "JS"),
    ],
)
def test_what_wins(contract, trick, winner):
    assert winning_card(contract, trick) == winner


def test_a_hand_sorts_with_trumps_first_from_the_top():
    held = cards("5S AH JD 4H JK AD JH TH")
    assert Ranking.of(Suit.HEARTS).sorted(held) == cards("JK JH JD AH TH 4H AD 5S")


def test_a_led_joker_names_any_suit():
    assert nameable(EVERY_SUIT_LED, "JK 8S") == "SCDH"


def test_unled_bars_the_suits_already_led():
    assert nameable("AS 5S 6S 7S", "JK 8S", joker_lead="unled") == "CDH"


def test_with_no_suit_to_name_the_joker_is_led_only_as_the_last_card():
    assert legal("7NT", EVERY_SUIT_LED, "JK 8S", joker_lead="unled") == "8S"
    assert legal("7NT", EVERY_SUIT_LED, "JK", joker_lead="unled") == "JK"
    assert nameable(EVERY_SUIT_LED, "JK", joker_lead="unled") == "SCDH"


def test_not_renounced_bars_a_suit_that_the_leader_failed_to_follow():
    assert nameable(NORTH_RENOUNCES_SPADES, "JK 8C", joker_lead="not_renounced") == "CDH"


def test_trumping_in_with_the_joker_is_failing_to_follow():
    assert table("7NT", "AS JK")[0].renounced(1) == {Suit.SPADES}


def test_a_nominated_joker_is_simply_the_top_of_its_suit():
    assert legal("7NT", "5H", "JK 5S", joker_suit=Suit.HEARTS) == "JK"
    assert winning_card("7NT", "AH JK 5H 6H", joker_suit=Suit.HEARTS) == "JK"
    assert winning_card("7NT", "AS JK 5S 6S", joker_suit=Suit.HEARTS) == "AS"
    assert legal("7NT", "JK", "4H AS", joker_suit=Suit.HEARTS) == "4H"


def test_the_joker_is_forced_only_in_a_misere_and_only_without_a_suit():
    assert legal("MIS", "AH", "JK 5S", joker_forced=True) == "JK"
    assert legal("MIS", "AH", "JK 4H", joker_forced=True) == "4H"
    assert legal("7NT", "AH", "JK 5S", joker_forced=True) == "JK 5S"
    assert legal("MIS", "AH", "JK 5S", joker_forced=True, joker_suit=Suit.CLUBS) == "JK 5S"


def test_the_packs():
    assert len(set(Rules().pack)) == 43
    assert set(Rules(kitty=5).pack) - set(Rules().pack) == {"4S", "4C"}


def must_name(rule, suits):
    return m.error.suit_not_nameable(rule=rule, suits=either(m.form.many(value=suit) for suit in suits))


@pytest.mark.parametrize(
    ("contract", "plays", "hand", "move", "options", "message"),
    [
        ("7H", "AS", "5S 5C", "5C", {}, m.error.follow_suit(suit="S")),
        ("7H", "AS", "5S 5C", "TD", {}, m.error.not_held(card="TD")),
        ("7H", "JD", "AD 4H", "AD", {}, m.error.follow_with_trump(suit="H", card="JD")),
        ("7H", "AD", "JD 4D", "JD", {}, m.error.follow_with_trump(suit="D", card="JD")),
        ("7S", "5S", "JK AH", "AH", {}, m.error.follow_with_trump(suit="S", card="JK")),
        ("7NT", "KH", "JK 4H", "JK", {}, m.error.follow_before_joker(suit="H")),
        ("7NT", "", "JK 4H", "JK", {}, m.error.name_a_suit()),
        ("7H", "", "JK 4H", "JK:S", {}, m.error.suit_not_wanted()),
        ("7NT", "", "JK 4H", "4H:S", {}, m.error.suit_not_wanted()),
        ("7NT", "AS", "JK 4H", "JK:S", {}, m.error.suit_not_wanted()),
        ("7NT", "AS 5S 6S 7S", "JK 4H", "JK:S", {"joker_lead": "unled"}, must_name("unled", "CDH")),
        (
            "7NT",
            EVERY_SUIT_LED,
            "JK 4H",
            "JK:S",
            {"joker_lead": "unled"},
            m.error.suit_not_nameable(rule="unled"),
        ),
        (
            "7NT",
            NORTH_RENOUNCES_SPADES,
            "JK 4H",
            "JK:S",
            {"preset": "american"},
            must_name("not_renounced", "CDH"),
        ),
        ("MIS", "AH", "JK 5S", "5S", {"joker_forced": True}, m.error.joker_forced(suit="H")),
    ],
)
def test_a_refused_card_teaches_the_rule(contract, plays, hand, move, options, message):
    tricks, seat = table(contract, plays, **options)
    with refused(message):
        tricks.check(seat, cards(hand), card_move(move))
