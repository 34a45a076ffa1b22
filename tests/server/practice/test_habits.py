"""The reviews here are made up. `bench.habits` holds habits to the real coach."""

from random import Random

import pytest

from fivehundred import Bid, Card, Deal, Discard, Game, Play, Rules, to_record
from fivehundred.records.review import move_made, to_stored
from fivehundred_server.practice.habits import KINDS, tally
from fivehundred_server.practice.puzzle_book import book
from fivehundred_words import m
from tests.deals import deal
from tests.engine.positions import random_move
from tests.server.archive.test_reviews import OLD_BLUNDER, coach, until_done  # noqa: F401
from tests.server.club import LAYDOWN, NAMES, concede
from tests.server.practice.overbidder import named

DEAL = deal(3, "JK JH AH KH 7H AS KS 5S 6C 7D", "QH 5H AC KC QC 8S 9S KD 6D 5D", "6H", "4H", "7S 5C 4D")
HEARTS = "7H PASS PASS PASS 5C+6C+4D"


def read(written):
    if "+" in written:
        return Discard(tuple(map(Card, written.split("+"))))
    return Play(Card(written[1:])) if written.startswith(".") else Bid(written)


def tallied(game, better):
    """For the player of the last move, which is a mistake if there is a `better`."""
    moves = game.hand.moves
    seat, move, _ = moves[-1]
    decision = {"hand": 1, "step": len(moves), "seat": seat, "move": move_made(move), "grade": "sound"}
    if better:
        decision |= {"grade": "mistake", "cost": 50, "better": move_made(better)}
    record = to_record(game.abandon()) | {"players": [{"id": str(n)} for n in game.rules.variant.seats]}
    return tally(record, [to_stored({"hand": 1, "decisions": [decision]})], str(seat))["habits"]


@pytest.mark.parametrize(
    ("moves", "better", "chances", "slip"),
    [
        ("8H", "7H", "overbidding underbidding", "overbidding"),
        ("8H", "PASS", "overbidding underbidding", "overbidding"),
        ("6H", "7H", "overbidding underbidding", "underbidding"),
        ("PASS", "7H", "underbidding", "underbidding"),
        ("8S", "7H", "overbidding underbidding", None),
        ("7NT", "OMIS", "overbidding underbidding", None),
        ("OMIS", "7NT", "underbidding", None),
        ("7H PASS PASS PASS AS+KS+5S", "5C+6C+4D", "discarding", "discarding"),
        (f"{HEARTS} .AS", ".JK", "not_drawing_trumps", "not_drawing_trumps"),
        (f"{HEARTS} .7H", ".JK", "not_drawing_trumps", None),
        (f"{HEARTS} .5S", ".AS", "not_drawing_trumps", None),
        (f"{HEARTS} .7H .QH", ".5H", "", None),
        (f"{HEARTS} .7H .QH .6H .4H .AC", ".5H", "", None),
        ("OMIS PASS PASS PASS JK+AS+AH .KS", ".5C", "", None),
    ],
)
def test_a_mistake_is_of_a_kind_only_if_the_better_move_shows_it(moves, better, chances, slip):
    game = Game().deal(DEAL)
    for move in moves.split():
        game = game.apply(read(move))
    for given, expected in ((read(better), slip), (None, None)):
        found = tallied(game, given)
        assert list(found) == chances.split()
        assert [name for name in found if found[name]["slips"]] == [expected] * bool(expected)


@pytest.mark.parametrize("players", [2, 3, 5, 6])
def test_every_decision_of_any_number_of_players_is_sorted(players):
    random, rules, kinds = Random(players), Rules(players=players), set()
    game = Game(rules).deal(Deal.shuffled(random, rules)).apply(Bid("7H"))
    while game.hand.contract is None:
        game = game.apply(Bid.PASS)
    while len(game.hand.tricks.completed) < 3:
        better, game = random_move(random, game), game.apply(random_move(random, game))
        kinds |= tallied(game, better).keys()
    assert "discarding" in kinds and kinds <= {"discarding", "not_drawing_trumps"}


def test_a_habit_comes_with_its_count_and_its_latest_hands():
    (habit,) = named(*["x.x."] * 6).habits
    assert habit.evidence == m.habit.evidence(habit="overbidding", count=12, chances=24)
    assert [(each.game, each.hand) for each in habit.hands[:3]] == [("game5", 3), ("game5", 1), ("game4", 3)]


@pytest.mark.parametrize(
    "games",
    [
        pytest.param(["xxxx", "xxxx"], id="two games"),
        pytest.param(["..", ".", "xxxxxx"], id="one bad night"),
        pytest.param(["x", "x", "x"], id="too few"),
        pytest.param(["." * 39 + "x"] * 30, id="as seldom as a sound player"),
        pytest.param(["x.x."] * 6 + ["...."] * 3, id="cured"),
    ],
)
def test_no_habit_is_named_without_enough_evidence(games):
    assert named(*games).habits == []


def test_every_habit_has_puzzles():
    assert {kind.theme for kind in KINDS.values()} <= {puzzle.theme for puzzle in book().values()}


async def passes_up_four_games(club, coach, players):  # noqa: F811
    """North's, as the first release reviewed them. Gives their ids."""
    tables = []
    for _ in range(4):
        await club.wait(1)
        tables.append(await club.begun(players, deals=[LAYDOWN], private=True))
        await players[0].do("bid", bid="PASS")
        await concede(players, 1)
        coach.will(OLD_BLUNDER)
        await club.api(f"POST /api/games/{tables[-1]}/review")
        await until_done(club, f"/api/games/{tables[-1]}/review")
    return tables


async def test_old_reviews_name_a_habit_to_its_player_alone_and_it_leads_to_puzzles(club, coach):  # noqa: F811
    north, east, *_ = players = [await club.guest(name) for name in NAMES]
    tables = await passes_up_four_games(club, coach, players)
    for _ in range(2):  # And again from the cache, which it shares with the points.
        (habit,) = (await club.api("GET /api/me/habits", north))[1]["habits"]
        assert (habit["habit"], habit["count"], habit["chances"]) == ("underbidding", 4, 4)
        assert [each["game"] for each in habit["hands"]] == tables[::-1]
        _, lost = await club.api(f"GET /api/players/{north.user['id']}/points", north)
        assert lost["games"] == 4 and "habits" not in lost
    assert (await club.api("GET /api/me/habits", east))[1]["habits"] == []
    assert (await club.api("GET /api/me/habits"))[0] == 403
    _, puzzle = await club.api(f"GET /api/puzzles/next?theme={habit['theme']}", north)
    assert puzzle["position"]["you"]["legal"]["bids"]
