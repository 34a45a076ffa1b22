import re
from pathlib import Path

import pytest

from fivehundred_cli.words.narration import describe_ending, describe_hand, describe_offer, narrate

VIEW = {
    "phase": "auction",
    "seats": [{"name": name} for name in ("Ada", "{0}\x1b[31m", "Cleo", "Dev")],
    "sides": [[0, 2], [1, 3]],
    "settings": {"seat_names": ["North", "East", "South", "West"]},
}
FIELDS = {
    "seat": 0, "name": "Ada", "dealer": 3, "bid": "7H", "card": "JK", "kind": "claim", "accepted": True,
    "contract": {"seat": 0, "bid": "7H"}, "made": False, "tricks": [6, 4], "scores": [-200, 40],
    "by": "Dev", "seats": [1, 2], "changes": ["Clock: no clock"], "why": "accepted", "accept": True,
    "winners": [1],
}  # fmt: skip


def told(kind, **fields):
    return narrate({"type": kind, **FIELDS, **fields}, VIEW)


def test_every_event_of_the_protocol_has_a_sentence():
    page = (Path(__file__).parents[3] / "docs/api/protocol.md").read_text(encoding="utf-8")
    rows = page.split("| Event `type` |")[1].split("\n\n")[0].splitlines()[2:]
    kinds = [kind for row in rows for kind in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert "game_over" in kinds
    assert [kind for kind in kinds if not (told(kind) or "").endswith((".", "!"))] == []
    assert told("from_a_later_version") is None


@pytest.mark.parametrize(
    ("kind", "fields", "sentence"),
    [
        ("bid", {"bid": "PASS", "by_bot": True}, "A bot, for Ada, passes."),
        ("bid", {"by_bot": True, "timeout": True}, "Time is up. A bot, for Ada, bids 7 hearts."),
        ("settings", {}, "Ada changes the settings. Clock: no clock."),
        ("swapped", {}, "Dev swaps East and South: Ada and Cleo against {0} and Dev."),
        ("stand_in", {}, "Dev has a bot stand in for Ada."),
        ("stand_in", {"by": "Ada"}, "Ada lets a bot stand in."),
        ("stand_in", {"by": None}, "A bot stands in for Ada, who ran out of time twice."),
        ("removed", {}, "Dev removes Ada for now."),
        ("removed", {"by": None}, "Ada is removed, having kept the table waiting."),
        ("spectator_removed", {"ban": True}, "Dev removes Ada, who may not come back."),
        ("offer_answered", {"accept": False}, "Ada refuses the claim."),
        ("offer_closed", {"why": "lapsed"}, "Ada's claim lapses, as it was not answered in time."),
        ("card", {"seat": 1, "suit": "C"}, "{0} plays the joker, naming clubs."),
        ("hand_scored", {}, "Ada fails at 7 hearts with 6 tricks. Score: Ada and Cleo -200, {0} and Dev 40."),
        (
            "game_over",
            {"outcome": "conceded"},
            "Game over: {0} and Dev win by concession, 40 to -200. Ada and Cleo conceded.",
        ),
        ("game_over", {"outcome": "tied", "winners": []}, "Game over: it is tied at -200 to 40."),
    ],
)
def test_sentences(kind, fields, sentence):
    assert told(kind, **fields) == sentence


def test_an_offer_is_a_question_only_for_those_who_answer():
    offer = {"kind": "claim", "seat": 0, "waiting_for": [3], "cards": ["JK", "AS"]}
    claim = "Ada claims the remaining tricks, showing joker and ace of spades."
    assert describe_offer(offer, VIEW, 3) == f"{claim} Do you agree?"
    assert describe_offer(offer, VIEW, None) == f"{claim} Waiting for Dev."


def test_who_shares_a_score_is_read_from_the_view():
    view = {"seats": [{"name": name} for name in ("Ada", "Ben", "Cleo")], "sides": [[0], [1], [2]]}
    scored = FIELDS | {"contract": {"seat": 2, "bid": "7H"}, "tricks": [3, 1, 6], "scores": [30, 10, -200]}
    assert narrate({"type": "hand_scored", **scored}, view) == (
        "Cleo fails at 7 hearts with 6 tricks. Score: Ada 30, Ben 10, Cleo -200."
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"contract": None, "ended_by": "passes"}, "Nobody bid"),
        ({"contract": None, "ended_by": "concession"}, "The game was conceded in this hand"),
        ({"made": None, "ended_by": "concession"}, "Ada was playing 7 hearts when the game was conceded"),
        ({"bidder": "Eve"}, "Eve (North) fails at 7 hearts with 6 tricks"),
    ],
)
def test_a_hand_is_told_as_it_ended_and_credited_to_who_bid(fields, words):
    assert describe_hand(FIELDS | fields, VIEW) == words


def test_a_called_partners_tricks_count_with_the_contractors():
    view = {"seats": [{"name": name} for name in "ABCDE"], "sides": [[seat] for seat in range(5)]}
    scored = FIELDS | {"made": True, "tricks": [5, 2, 0, 3, 0], "partner": 3}
    assert describe_hand(scored, view) == "A, partnered by D, makes 7 hearts with 8 tricks"


@pytest.mark.parametrize(
    ("winners", "words"), [([1], "B wins, 140 to -540 and 140"), ([1, 2], "B and C win, 140 and 140 to -540")]
)
def test_one_winner_or_several(winners, words):
    view = {"seats": [{"name": name} for name in "ABC"], "sides": [[0], [1], [2]]}
    assert describe_ending({"winners": winners, "scores": [-540, 140, 140]}, view) == f"Game over: {words}."


def test_only_a_seat_with_no_countdown_is_said_to_be_kept():
    counting = VIEW | {"seats": [{"name": "Ada", "unseat_at": 90_000}]}
    assert told("away") == "Ada is away, and keeps the seat."
    assert narrate({"type": "away", **FIELDS}, counting) == "Ada is away."


def test_the_last_pass_says_when_a_hand_is_played_with_no_contract():
    last_pass = {"type": "bid", **FIELDS, "bid": "PASS"}
    assert narrate(last_pass, VIEW | {"phase": "play"}).endswith("so the hand is played without trumps.")
    assert narrate(last_pass, VIEW | {"phase": "auction"}).endswith(" passes.")
