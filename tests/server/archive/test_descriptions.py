import pytest

from fivehundred import Bid, Game, Rules, to_record
from fivehundred.records.record import outcome_of
from fivehundred_server.archive.descriptions import past_game, result_of, verdict, with_shown_names
from fivehundred_server.archive.filing import summary_of
from fivehundred_server.archive.replays import replay_of
from fivehundred_server.protocol.users import DELETED_NAME
from fivehundred_words import m
from tests.deals import deal
from tests.records import served_record

NAMES = ("Ada", "Ben", "Cy", "Wren", "Flo", "Gil")
EVE = {"id": "eve", "name": "Eve", "bot": False, "seat": 1}


def named(record, **fields):
    players = [{"id": name, "name": name, "bot": False} for name in NAMES[: len(record["players"])]]
    return record | {"players": players, "substitutes": []} | fields


def conceded(**fields):
    """A bot bids for Ada, Eve passes in Ben's seat, and Ada's side concedes."""
    game = Game().deal(deal()).apply(Bid.SIX_SPADES, by="bot").apply(Bid.PASS, by="eve").concede(0)
    return named(to_record(game), substitutes=[EVE], **fields)


@pytest.mark.parametrize(
    ("players", "told"),
    [
        (2, "20 to −10 against Ada"),
        (3, "20 points against Ada (−10) and Cy (30)"),
        (4, "20 to −10 with Wren, against Ada and Cy"),
        (5, "20 points against Ada (−10), Cy (30), Wren (40) and Flo (50)"),
        (6, "20 to −10 with Wren and Gil, against Ada, Cy and Flo"),
    ],
)
def test_a_past_game_is_told_from_one_players_side(players, told):
    record = named(to_record(Game(Rules(players=players))), outcome="won", private=False, rated=False)
    summary = summary_of(record | {"scores": [-10, 20, 30, 40, 50][: len(record["sides"])]})
    assert str(past_game(summary | {"id": "g", "finished_at": 0, "seat": 1, "result": "won"}).text) == told


def test_a_past_game_notes_a_shared_seat_and_a_concession():
    summary = summary_of(conceded(private=True, rated=False))
    game = past_game(summary | {"id": "g", "finished_at": 0, "seat": 1, "result": "won"})
    assert game.heading == m.history.result(result="won", conceded=True)
    shared = m.history.succession(first="Ben", later=["Eve"])
    assert game.notes == [m.history.shared_seat(names=shared), m.lobby.private()]


def test_a_result_names_the_winners_and_why_the_game_ended():
    record = conceded()
    record["players"][1]["absence"] = "left"
    result = result_of(record)
    assert str(result.headline) == str(m.result.won(names=["Ben (then Eve)", "Wren"], count=2))
    assert result.notes == [
        m.result.conceded(names=result.sides[0]),
        m.replay.absence(name="Ben", absence="left"),
    ]
    assert result.holders == [["Ada", "Eve", "Cy", "Wren"]]


def test_the_directors_correction_decides_the_headline():
    result = result_of(conceded(correction=outcome_of(Game().corrected((90, 90))) | {"note": "Misdeal"}))
    assert result.headline == m.result.tied()
    assert result.notes[-1].id == "replay.corrected" and result.notes[-1].arguments["note"] == "Misdeal"


def test_each_step_is_credited_to_whoever_made_it_and_made_up_names_are_translated():
    record = conceded()
    record["players"][0]["name"] = DELETED_NAME
    _, by_bot, by_substitute = replay_of(with_shown_names(record), 1).steps
    names = (m.name.deleted(), "Eve", "Cy", "Wren")
    assert by_bot.text == m.event.bid(seat=0, bid="6S", by_bot=True, timeout=False).naming(names)
    assert by_substitute.text == m.event.bid(seat=1, bid="PASS", by_bot=False, timeout=False).naming(names)
    assert (by_bot.name, record["players"][0]["name"]) == (m.name.a_bot(), DELETED_NAME)


def test_only_the_last_hand_has_the_ending():
    record = named(served_record(2), outcome="abandoned", winner=None, winners=[])
    assert replay_of(record, 1).ending is None
    assert replay_of(record, 2).ending == m.news.game_over(result=m.result.abandoned(), why=None)


CHANCE = {"win_chance": {"better": 0.52, "made": 0.27, "noise": 0.03}}


@pytest.mark.parametrize(
    ("found", "cost", "before"),
    [({"cost": 80}, 80, None), ({"cost": 328, **CHANCE}, 328, 52), ({"cost": 20, **CHANCE}, None, 52)],
)
def test_a_verdict_gives_points_beside_a_chance_only_where_some_were_clearly_lost(found, cost, before):
    moves = {"move": {"label": "7♥", "bid": "7H"}, "better": {"label": "8♥", "bid": "8H"}}
    told = verdict(moves | found | {"grade": "blunder", "noise": 39}, "Ada").arguments
    assert (told["cost"], told["before"]) == (cost, before)
