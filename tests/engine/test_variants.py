"""Two, three, five and six players."""

from random import Random

import pytest

from fivehundred import (
    Bid,
    Card,
    Contract,
    Deal,
    Discard,
    Game,
    InvalidDeal,
    Pile,
    PileView,
    Rules,
    cards,
)
from fivehundred.scoring import Tally, score
from fivehundred_words import m
from tests.engine.positions import bid, play, refused, winning_card


def dealt(players, *hands, piles=(), kitty="", **options):
    """North speaks first. What is not given is filled from the rest of the pack, lowest spades first."""
    rules = Rules.of(players=players, **options)
    rest = iter([card for card in rules.pack if card not in cards(" ".join((*hands, *piles, kitty)))])

    def filled(text, count):
        return (*cards(text), *(next(rest) for _ in range(count - len(cards(text)))))

    held = tuple(filled(text, 10) for text in (*hands, *[""] * (players - len(hands))))
    laid = [filled(text, 10) for text in piles]
    stacks = tuple(tuple(map(Pile, own[::2], own[1::2])) for own in laid)
    return Game(rules).deal(Deal(players - 1, held, filled(kitty, 3), stacks))


def exchanged(game, calls, call=None):
    game = bid(game, calls)
    return game.apply(Discard(game.hand.deal.kitty, call=call and Card(call)))


@pytest.mark.parametrize(
    ("options", "size", "sides"),
    [
        ({"players": 2}, 43, "0 1"),
        ({"players": 3}, 33, "0 1 2"),
        ({"players": 5}, 53, "0 1 2 3 4"),
        ({"players": 6}, 63, "024 135"),
        ({"players": 6, "teams": 3}, 63, "03 14 25"),
        ({"preset": "quebec"}, 46, "02 13"),
        ({"preset": "quebec", "players": 3}, 33, "0 1 2"),
    ],
)
def test_the_pack_and_the_sides(options, size, sides):
    rules = Rules.from_dict(options)
    assert len(set(rules.pack)) == size
    assert " ".join("".join(map(str, side)) for side in rules.sides) == sides
    assert Rules.from_dict(rules.to_dict()) == rules


@pytest.mark.parametrize(
    ("players", "contract", "partner", "tricks", "points"),
    [
        (3, "7H", None, (8, 1, 1), (200, 10, 10)),
        (5, "8D", 3, (5, 2, 0, 3, 0), (140, 20, 0, 140, 0)),
        (5, "6S", 1, (6, 4, 0, 0, 0), (125, 125, 0, 0, 0)),
        (5, "8D", 3, (4, 3, 0, 3, 0), (-140, 30, 0, -140, 0)),
        (5, "8D", None, (8, 0, 0, 2, 0), (280, 0, 0, 20, 0)),
    ],
)
def test_the_score(players, contract, partner, tricks, points):
    rules = Rules(players=players)
    assert (
        score(rules, Tally(Contract(0, Bid(contract)), tricks, partner), (0,) * players, 0).points == points
    )


def test_when_one_of_three_falls_out_the_highest_all_win():
    result = score(Rules(players=3), Tally(Contract(0, Bid("7S")), (6, 2, 2)), (-400, 120, 120), 0)
    assert (result.scores, result.outcome, result.winners) == ((-540, 140, 140), "won", (1, 2))


def test_contractors_at_the_target_beat_a_higher_defender():
    tally = Tally(Contract(0, Bid("6S")), (3, 4, 0, 3, 0), partner=3)
    result = score(Rules(players=5), tally, (480, 490, 0, 480, 0), 0)
    assert (result.scores, result.winners) == ((500, 530, 0, 500, 0), (0, 3))


def test_a_bower_cannot_be_called_but_the_same_jack_can_in_no_trumps():
    game = dealt(5, "", "JD JK")
    assert exchanged(game, "7NT PASS PASS PASS PASS", "JD").hand.tricks.called == (Card("JD"), None)
    for contract, call, why in [
        ("7H", "JD", m.error.call_too_high()),
        ("7NT", "JK", m.error.call_too_high()),
        ("7H", "2S", m.error.call_seen(card="2S")),
        ("MIS", "AH", m.error.call_in_misere()),
        ("7H", "11S", m.error.not_in_pack(card="11S")),
    ]:
        with refused(why):
            exchanged(game, f"{contract} PASS PASS PASS PASS", call)


def test_the_partner_is_known_to_the_holder_alone_until_the_card_is_played():
    game = exchanged(dealt(5, "2H", "3H", "AH"), "7S PASS PASS PASS PASS", "AH")
    assert [game.knowledge(seat).is_called_partner for seat in range(5)] == [False, False, True, False, False]
    game = play(game, "2H 3H")
    assert game.hand.tricks.partner is None
    with refused(m.error.claim_before_call()):
        game.claim(0)
    game = play(game, "AH")
    assert game.hand.tricks.partner == 2 and game.claim(0).hand.tricks_won == (10, 0, 0, 0, 0)
    with refused(m.error.take_back_past_call()):
        game.take_back(1)
    with refused(m.error.too_many_sides_to_concede()):
        game.concede(0)


def test_elevens_and_twelves_rank_between_the_ten_and_the_jack():
    assert winning_card("7H", "TS 12S JS 11S 2S 9S", players=6) == "JS"
    assert winning_card("7H", "TS 12S 3S 11S 2S 9S", players=6) == "12S"
    assert cards("♥13 12 J, eleven of spades, low joker") == ("13H", "12H", "JH", "11S", "JL")


def test_both_partners_sit_out_a_misere_of_six():
    game, seats = exchanged(dealt(6), "PASS MIS PASS PASS PASS PASS"), []
    while not game.hand.tricks.completed:
        seats.append(game.to_act)
        game = game.apply(game.legal_moves()[0])
    assert (seats, game.hand.tricks.out) == ([1, 2, 4, 0], (3, 5))


def two_handed(contract="7D"):
    return exchanged(
        dealt(2, "5C", "6C", piles=("5D 9C AC KH 6D 5H 7D 6H 8D 7H", "9D KC")), f"{contract} PASS"
    )


def test_of_two_the_piles_follow_suit_by_their_tops_and_the_winning_place_leads():
    game = play(two_handed(), "5C 6C")
    assert game.knowledge(0).legal_cards == ("9C",)
    game = play(game, "9C")
    assert game.hand.piles[0][0] == PileView(None, covered=True)
    assert game.take_back(0).to_act == 0
    game, places = play(game, "KC"), []
    assert game.hand.piles[0][0] == PileView(Card("5D"), covered=False)
    for offer, why in (
        (game.take_back, m.error.take_back_past_turning()),
        (game.claim, m.error.claim_while_covered()),
    ):
        with refused(why):
            offer(1)
    for _ in range(4):
        places.append((game.to_act, game.hand.tricks.source))
        game = game.apply(game.legal_moves()[0])
    assert places == [(1, "piles"), (0, "piles"), (1, "hand"), (0, "hand")]


def test_of_two_a_misere_is_played_without_the_contractors_piles():
    tricks = play(two_handed("MIS"), "5C 6C KC").hand.tricks
    assert (len(tricks.completed), tricks.out, tricks.next_place) == (1, (), (1, "piles"))


def test_a_card_from_the_wrong_place_is_refused_in_the_same_words_wherever_it_lies():
    game = play(two_handed(), "5C 6C")
    for card in ("AC", game.hand.deal.kitty[0]):
        with refused(m.error.not_on_a_pile(card=card)):
            game.apply(Card(card))


def test_a_deal_for_another_game_names_what_does_not_fit():
    four, two = Deal.shuffled(Random(0), dealer=0), Deal.shuffled(Random(0), Rules(players=2))
    for deal, players, why in [
        (four, 5, m.error.hands_dealt(wanted=5, count=4)),
        (Deal(0, two.hands, two.kitty), 2, m.error.piles_dealt(wanted=5)),
        (Deal(0, four.hands[:3], four.kitty), 3, m.error.not_in_pack(card="6C")),
    ]:
        with refused(why, InvalidDeal):
            Game(Rules(players=players)).deal(deal)
