import pytest

from fivehundred import Bid, FiveHundredError, Rules, cards
from fivehundred.question import Question, seat_labels
from fivehundred_words import m

HAND = "JK JH JD AH 7H AS 8S 6C 5D 4D"
KITTY = "KH 9C 5S"


def refusal(hand=HAND, bids="", scores="", rules="", **others):
    with pytest.raises(FiveHundredError) as raised:
        Question.read(hand, bids, scores, Rules.parse(rules), **others)
    return raised.value.message


@pytest.mark.parametrize(
    "hand",
    [
        HAND.split()[::-1],
        HAND.replace(" ", "-"),
        "joker, ♥ A J 7, ♦ J 5 4, ♠ A 8, ♣ 6",
        ["jo", "♥AJ7", "J54♦", "as 8s", "6 of clubs"],
    ],
)
def test_a_hand_is_the_same_however_it_is_typed(hand):
    assert Question.read(hand) == Question.read(HAND)


@pytest.mark.parametrize(
    "bids",
    [
        "6S pass 7NT",
        "6s,p,7n",
        "6 spades then pass then 7 no's",
        "6♠–P–7NT",
        "♠6; no bid; 7 no trumps.",
        "six spades, pass, seven no-trump",
        "6 piques, je passe, 7 sans atout",
        "6♠ → passe → 7SA",
        "6♠ passe 7 SA",
        ["6 spades", "PASS", "7nt"],
    ],
)
def test_the_asker_speaks_after_the_calls(bids):
    calls = Question.read(HAND, bids).known.auction.calls
    assert [(call.seat, call.bid) for call in calls] == [(1, "6S"), (2, "PASS"), (3, "7NT")]


def test_a_player_who_has_passed_is_skipped_in_finding_whose_each_call_was():
    calls = Question.read(HAND, "6S PASS 6H 7C 7H").known.auction.calls
    assert [call.seat for call in calls] == [2, 3, 0, 1, 2]


@pytest.mark.parametrize(
    ("scores", "typed"),
    [
        (
            (120, 340),
            [
                "120,340",
                "120-340",
                "120 - 340",
                "120 to 340",
                "120pts-340pts",
                "us - 120, them - 340",
                "120/340",
                "120:340",
                "them 340, us 120",
            ],
        ),
        (
            (120, -40),
            ["120,-40", "120 -40", "120, \N{MINUS SIGN} 40", "120--40", "120 à moins 40", "+120 (40)"],
        ),
        ((-40, 120), ["-40,120", "- 40 - 120", "-40-120", "nous : -40, eux : 120", "120 them, minus 40 us"]),
        ((0, 0), ["", "0-0", "nil all", "0 partout"]),
        ((1020, 90), ["1,020, 90", "1 020 à 90", "1020,90"]),
        ((90, 1020), ["90, 1,020"]),
    ],
)
def test_scores_as_people_type_them(scores, typed):
    rules = Rules.of(win="contract")
    assert {text: Question.read(HAND, "", text, rules).known.scores for text in typed} == dict.fromkeys(
        typed, scores
    )


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"hand": HAND[3:]}, m.ask.hand_size(count=9, wanted=10, with_kitty=False)),
        ({"hand": f"{HAND} {KITTY}"}, m.ask.hand_size(count=13, wanted=10, with_kitty=True)),
        ({"hand": HAND.replace("4D", "5D")}, m.ask.card_twice(card="5D")),
        ({"hand": HAND.replace("4D", "4S")}, m.error.not_in_pack(card="4S")),
        ({"kitty": "KH 9C AS"}, m.ask.card_twice(card="AS")),
        ({"kitty": "KH 9C"}, m.error.kitty_dealt(wanted=3, count=2)),
        (
            {"bids": "7H 6S"},
            m.ask.impossible_call(number=2, why=m.ask.does_not_beat(bid="6S", standing="7H")),
        ),
        (
            {"bids": "MIS", "rules": "australian"},
            m.ask.impossible_call(number=1, why=m.error.misere_needs_seven()),
        ),
        ({"bids": "7H P P P"}, m.ask.auction_over()),
        ({"bids": "P P P P 6S"}, m.ask.call_after_auction(number=5, bid="6S")),
        ({"bids": "6S 5 hearts"}, m.error.not_a_bid(typed=m.form.quoted(value="5 hearts"))),
        ({"bids": "6S 7"}, m.error.not_a_bid(typed=m.form.quoted(value="7"))),
        ({"bids": "6H - -"}, m.error.not_a_bid(typed=m.form.quoted(value="-"))),
        ({"scores": "40-, 0"}, m.ask.not_scores(typed=m.form.quoted(value="40-, 0"))),
        ({"scores": "1,200"}, m.ask.score_count(count=1, sides=2)),
        ({"scores": "120"}, m.ask.score_count(count=1, sides=2)),
        ({"scores": "40 in the hole"}, m.ask.not_scores(typed=m.form.quoted(value="40 in the hole"))),
        ({"scores": "20,510"}, m.ask.game_over(score=510)),
        ({"rules": "players=2"}, m.ask.piles_needed(wanted=5)),
        ({"rules": "hands=4", "played": 4}, m.ask.no_hands_left(hands=4)),
        ({"contract": "7H"}, m.ask.contract_needs_kitty()),
        ({"kitty": KITTY, "bids": "10NT"}, m.ask.nothing_to_win()),
        ({"kitty": KITTY, "contract": "MIS", "rules": "misere_kitty=no"}, m.ask.no_exchange(bid="MIS")),
        ({"kitty": f"{KITTY} 6S 7S", "contract": "6H", "rules": "american"}, m.ask.not_a_contract(bid="6H")),
    ],
)
def test_an_impossible_question_gets_its_cause(given, cause):
    assert refusal(**given) == cause


def test_with_a_kitty_a_finished_auction_was_won_by_the_asker():
    question = Question.read(HAND, "6S 7H P P P", kitty=KITTY)
    assert question == Question.read(HAND, "6S", kitty=KITTY, contract="7H")
    known = question.exchange(Bid.SEVEN_HEARTS)
    assert (known.contract, set(known.held)) == ((0, "7H"), set(cards(f"{HAND} {KITTY}")))


@pytest.mark.parametrize(
    "rules", ["players=2", "players=3", "classic", "players=5", "players=6", "players=6, teams=3"]
)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_two_seats_have_one_name(rules, language):
    names = [label.text(language) for label in seat_labels(Rules.parse(rules))]
    assert len(set(names)) == Rules.parse(rules).players
