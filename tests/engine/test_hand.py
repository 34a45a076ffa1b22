import pytest

from fivehundred import Bid, Discard, Phase, Rules, Suit, cards
from fivehundred_words import m
from tests.engine.positions import (
    EAST,
    NORTH,
    SLAM,
    SOUTH,
    WEST,
    auction,
    bid,
    dealt,
    play,
    play_out,
    playing,
    refused,
)

MISERE = {"north": "5S 6S 7S AS", "east": "8S 9S TS JS", "west": "QS KS 5H 6H"}
NOMINATING = Rules(joker_nomination=True)


def exchange(contract="7H", rules=None):
    return bid(dealt(rules, north=SLAM, kitty="5S 6S 7S"), f"{contract} PASS PASS PASS")


def test_the_contractor_discards_any_three_of_thirteen_and_leads():
    game = exchange()
    assert len(game.legal_moves()) == 13 * 12 * 11 // 6
    game = game.apply(Discard(cards("JK 5S 7H")))
    assert (game.phase, game.to_act) == (Phase.PLAY, NORTH)
    assert game.hand.held[NORTH] == cards("JH JD AH KH QH TH 9H 8H 7S 6S")


def test_only_the_contractor_sees_the_kitty_and_the_discards():
    game = exchange().apply(Discard(cards("JK 5S 7H")))
    assert (game.knowledge(NORTH).kitty, game.knowledge(NORTH).discards) == (
        cards("7S 6S 5S"),
        cards("JK 5S 7H"),
    )
    for seat in (EAST, SOUTH, WEST):
        assert game.knowledge(seat).kitty == game.knowledge(seat).discards == ()


def test_a_five_card_kitty_takes_five_discards():
    game = exchange(rules=Rules(kitty=5))
    assert len(game.hand.held[NORTH]) == 15
    with refused(m.error.discard_count(count=5)):
        game.apply(Discard(cards("5S 6S 7S")))


def test_a_nomination_is_announced_to_all():
    game = exchange("7NT", NOMINATING).apply(Discard(cards("5S 6S 7S"), Suit.CLUBS))
    assert game.knowledge(EAST).tricks.joker_suit is Suit.CLUBS


@pytest.mark.parametrize(
    ("contract", "rules", "discards", "suit", "message"),
    [
        ("7H", None, "5S 6S", None, m.error.discard_count(count=3)),
        ("7H", None, "5S 5S 6S", None, m.error.discard_count(count=3)),
        ("7H", None, "5S 6S AC", None, m.error.not_held(card="AC")),
        ("7NT", None, "5S 6S 7S", Suit.CLUBS, m.error.no_nomination()),
        ("7H", NOMINATING, "5S 6S 7S", Suit.CLUBS, m.error.cannot_nominate()),
        ("7NT", NOMINATING, "5S 6S JK", Suit.CLUBS, m.error.cannot_nominate()),
    ],
)
def test_a_refused_discard_teaches_the_rule(contract, rules, discards, suit, message):
    with refused(message):
        exchange(contract, rules).apply(Discard(cards(discards), suit))


def test_a_move_of_the_wrong_kind_is_told_what_is_awaited():
    with refused(m.error.wrong_phase(phase="auction")):
        play(dealt(north=SLAM), "JK")
    with refused(m.error.wrong_phase(phase="play")):
        bid(playing("7H"), "8H")


def test_when_east_plays_misere_and_south_leads_west_is_skipped():
    game = bid(dealt(east="5S 5H", south="AS 6H", north="6S 7H"), "PASS MIS PASS PASS")
    game = play(game.apply(Discard(game.hand.deal.kitty)), "5S AS 6S 6H")
    assert game.to_act == NORTH
    assert play(game, "7H").to_act == EAST


def test_a_misere_lost_on_the_fourth_trick_has_no_fifth():
    game = playing("MIS", north="5S 6S 7S AH", east="8S 9S TS 4H", west="JS QS KS 5H")
    game = play(game, "5S 8S JS  QS 6S 9S  KS 7S TS  5H AH 4H")
    assert (game.phase, game.to_act, game.scores) == (Phase.SCORED, None, (-250, 0))


@pytest.mark.parametrize(("contract", "is_shown"), [("OMIS", True), ("MIS", False)])
def test_open_misere_shows_the_hand_once_the_first_trick_is_complete(contract, is_shown):
    game = play(playing(contract, **MISERE), "5S 8S")
    assert game.knowledge(WEST).open_hand is None
    game = play(game, "QS")
    assert game.knowledge(WEST).open_hand == (game.hand.held[NORTH] if is_shown else None)


def test_a_slam_is_played_to_the_tenth_trick():
    game = play_out(playing("6H", north=SLAM))
    assert (game.hand.tricks_won, game.scores) == ((10, 0), (250, 0))


def test_a_claim_gives_the_claimers_team_the_rest():
    game = play(playing("7H", north="5S", east="AS", south="6S", west="7S"), "5S AS 6S 7S")
    assert (game.claim(SOUTH).hand.tricks_won, game.claim(SOUTH).scores) == ((9, 1), (200, 10))
    assert game.claim(WEST).scores == (-200, 100)


def test_a_claim_takes_the_trick_on_the_table_too():
    assert play(playing("7H", north=SLAM), "JK").claim(NORTH).hand.tricks_won == (10, 0)


def test_in_a_misere_the_contractor_claims_to_lose_the_rest():
    game = playing("MIS")
    assert game.claim(NORTH).scores == (250, 0)
    with refused(m.error.claim_against_misere()):
        game.claim(EAST)


def test_there_is_no_claim_before_the_play():
    with refused(m.error.claim_outside_play()):
        exchange().claim(NORTH)


def test_a_take_back_also_undoes_what_came_after():
    assert auction("6S 7H PASS").take_back(EAST) == auction("6S")
    before = play(playing("7H", north="5S", east="AS", south="6S", west="7S"), "5S")
    assert play(before, "AS 6S 7S").take_back(EAST) == before


def test_a_discard_can_be_taken_back():
    assert exchange().apply(Discard(cards("JK JH JD"))).take_back(NORTH) == exchange()


def test_no_take_back_crosses_the_sight_of_the_kitty_or_the_end_of_a_hand():
    with refused(m.error.take_back_after_auction()):
        exchange().take_back(WEST)
    with refused(m.error.between_hands()):
        auction("PASS PASS PASS PASS").take_back(WEST)
    with refused(m.error.nothing_to_take_back()):
        dealt().apply(Bid.PASS).take_back(EAST)
