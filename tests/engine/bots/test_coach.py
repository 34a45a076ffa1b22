import pytest

from fivehundred import Bid, Card, Discard, Game, Rules, cards, to_record
from fivehundred.bots import Steady, coach
from fivehundred.records.review import gather
from tests.deals import deal

STRONG = {"north": "JK JH JD AH KH QH AS KS AC 5C", "kitty": "5S 6S 4D"}


@pytest.fixture(autouse=True)
def briefly(monkeypatch):
    monkeypatch.setattr(coach, "_EFFORT", 25_000)


def reviewed(dealt, *moves, rules=None):
    game = Game(rules or Rules()).deal(dealt)
    for move in moves:
        game = game.apply(move)
    record = to_record(game)
    return gather(record, [coach.review_hand(record, 1)])


def test_a_wild_bid_is_a_blunder_with_its_reason_in_figures():
    review = reviewed(deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H"), Bid.NINE_HEARTS)
    (worst,) = review["costliest"]
    assert (worst["grade"], worst["better"]["bid"]) == ("blunder", "PASS")
    assert worst["cost"] > worst["noise"] > 0 and "9♥ makes in " in worst["reason"]
    assert review["lost"] == [worst["cost"], 0, 0, 0]


def test_a_mistake_is_credited_to_whoever_made_it():
    dealt = deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H")
    (hand,) = reviewed(dealt, Bid.NINE_HEARTS)["hands"]
    for by, name in ((None, "North"), ("bot", "A bot"), ("7", "Late")):
        record = to_record(Game().deal(dealt).apply(Bid.NINE_HEARTS, by=by))
        review = gather(record | {"substitutes": [{"id": "7", "name": "Late"}]}, [hand])
        assert (review["costliest"][0]["name"], any(review["lost"])) == (name, by is None)
    assert gather(to_record(Game().deal(dealt).apply(Bid.NINE_HEARTS)) | {"players": None}, [hand])["lost"][0]


def test_throwing_away_trumps_is_a_blunder_and_open_cards_are_told_apart():
    moves = (Bid.NINE_HEARTS, Bid.PASS, Bid.PASS, Bid.PASS, Discard(cards("JK JH JD")))
    (hand,) = reviewed(deal(**STRONG), *moves)["hands"]
    discard = hand["decisions"][-1]
    assert discard["grade"] == "blunder" and not {"JK", "JH", "JD"} & set(discard["better"]["cards"])
    assert "9♥ fails" in hand["open_cards"]["summary"] and hand["open_cards"]["points"][0] == -400


def test_a_verdict_does_not_depend_on_cards_that_the_player_could_not_see():
    one = deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H", south="JK JH JD AH KH QH TH AS AC AD")
    other = deal(north="QS TS 9S KC 8C QD TD 9D 9H 7H", east="JK JH JD AH KH QH TH AS AC AD")
    assert reviewed(one, Bid.NINE_HEARTS)["costliest"] == reviewed(other, Bid.NINE_HEARTS)["costliest"] != []


def test_equal_cards_are_no_choice_and_noise_is_never_a_mistake():
    game = Game().deal(deal(north="JK JH JD AH KH QH TH 9H 8H 7H"))
    while game.to_act is not None:
        game = game.apply(Steady().choose(game.knowledge(game.to_act)))
    decisions = coach.review_hand(to_record(game), 1)["decisions"]
    assert len(decisions) == len(game.hand.moves)
    assert next(each for each in decisions if "card" in each["move"])["grade"] == "forced"
    assert all(each["cost"] >= each["noise"] for each in decisions if "better" in each)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        (Rules(all_pass="no_trumps"), [Bid.PASS] * 4 + [Card.ACE_OF_SPADES]),
        (Rules(), [Bid.PASS] * 4),
        (Rules(), [Bid.OPEN_MISERE, *[Bid.PASS] * 3, Discard(cards("JK AS AC")), Card.FOUR_OF_DIAMONDS]),
        (Rules.of("american"), [Bid.SIX_HEARTS, Bid.PASS]),
    ],
)
def test_every_kind_of_hand_can_be_reviewed(rules, moves):
    (hand,) = reviewed(deal(**STRONG, rules=rules), *moves, rules=rules)["hands"]
    assert [each["step"] for each in hand["decisions"]] == list(range(1, len(moves) + 1))
    assert hand["decisions"][0]["deals"] > 0
