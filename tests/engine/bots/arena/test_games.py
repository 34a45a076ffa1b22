import pytest

from fivehundred import Bid, Card, Rules
from fivehundred.bots import Novice, Steady
from fivehundred.bots.arena.games import MOST_DEALS, BotFailed, Player, play_game
from fivehundred.bots.arena.tally import Tally
from tests.engine.bots.arena.families import Careless

STEADY = (Player("steady", lambda _: Steady()),) * 2
NOVICE = (Player("novice", Novice),) * 2


class Scripted:
    def __init__(self, choose):
        self.choose = choose


def side(choose):
    return (Player("mine", lambda _: Scripted(choose)),) * 2


def deals_seen(seed, number):
    """The dealer and cards of each hand, for each seat that the first side spoke from, and the second."""
    seen = ({}, {})

    def watcher(which):
        def choose(known):
            if known.legal_bids:
                seen[which][known.hands_played, known.seat] = (known.auction.dealer, known.held)
            return (Steady() if which else Novice(0)).choose(known)

        return side(choose)

    play_game([watcher(0), watcher(1)], Rules.of(hands=2, all_pass="no_trumps"), seed, number)
    return seen


def test_the_games_of_a_pair_give_each_side_the_others_cards():
    first, second = deals_seen(5, 2)
    assert len(first) == len(second) == 4
    assert deals_seen(5, 3) == (second, first)
    assert deals_seen(5, 4)[0] != first != deals_seen(6, 2)[0]


@pytest.mark.parametrize("text", ["players=2", "players=3", "players=5", "players=6", "players=6, teams=3"])
def test_a_bot_that_rotates_through_its_own_table_gets_an_even_share(text):
    rules = Rules.parse(f"{text}, hands=1")
    sides, tally = len(rules.sides), Tally(len(rules.sides))
    for number in range(sides):
        tally.add(play_game([STEADY, STEADY], rules, 1, number))
    figures = tally.figures(["a", "b"])
    assert figures["games"] == sides
    assert (figures["win_rate"], figures["points_per_hand"]) == pytest.approx((1 / sides, 0))


def test_a_bot_draws_a_pair_with_itself():
    one, other = (play_game([STEADY, STEADY], Rules(), 1, number) for number in (0, 1))
    assert (one.won + other.won, one.lead + other.lead) == (1, 0)
    assert one.conduct == other.conduct[::-1]
    assert sum(each.bid.total() for each in one.conduct) == one.hands - one.passed_out


def test_a_game_is_repeatable():
    assert play_game([NOVICE, STEADY], Rules(), 3, 1) == play_game([NOVICE, STEADY], Rules(), 3, 1)


def test_a_game_that_nobody_bids_in_is_stopped_as_a_tie():
    passers = side(lambda _: Bid.PASS)
    game = play_game([passers, passers], Rules(), 0, 0)
    assert (game.won, game.finished, game.hands, game.passed_out) == (0.5, False, MOST_DEALS, MOST_DEALS)


@pytest.mark.parametrize("number", [0, 1])
def test_contracts_and_offences_go_to_the_side_that_earned_them(number):
    game = play_game([side(Careless("ten_without_joker").choose), STEADY], Rules(), 0, number)
    careless, steady = game.conduct
    assert (game.won, careless.made.total(), steady.offences.total()) == (0, 0, 0)
    assert game.lead < 0 < careless.offences["ten_without_joker"] <= careless.chances["ten_without_joker"]


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (lambda _: 1 / 0, "raised ZeroDivisionError"),
        (lambda _: Card.JOKER, "illegal move.*bid or pass"),
        (lambda _: "PASS", "chose 'PASS', which is not a Bid"),
    ],
)
def test_a_failure_names_the_bot_and_the_cause(choose, cause):
    with pytest.raises(BotFailed, match=f"mine, as (East|West) in hand 1 of game 1, .*{cause}"):
        play_game([STEADY, side(choose)], Rules(), 0, 0)
