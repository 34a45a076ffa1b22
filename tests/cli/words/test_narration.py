import re
from pathlib import Path

import pytest

from fivehundred_cli.words.narration import describe_offer, narrate

VIEW = {"seats": [{"name": name} for name in ("Ada", "{0}\x1b[31m", "Cleo", "Dev")]}
FIELDS = {
    "seat": 0, "name": "Ada", "dealer": 3, "bid": "7H", "card": "JK", "kind": "claim", "accepted": True,
    "contract": {"seat": 0, "bid": "7H"}, "made": False, "tricks": [6, 4], "scores": [-200, 40], "winner": 1,
}  # fmt: skip


def told(kind, **fields):
    return narrate({"type": kind, **FIELDS, **fields}, {"view": VIEW})


def test_every_event_of_the_protocol_has_a_sentence():
    page = (Path(__file__).parents[3] / "docs" / "protocol.md").read_text(encoding="utf-8")
    rows = page.split("| Event `type` |")[1].split("\n\n")[0].splitlines()[2:]
    kinds = [kind for row in rows for kind in re.findall(r"`(\w+)`", row.split("|")[1])]
    assert "game_over" in kinds
    assert [kind for kind in kinds if not (told(kind) or "").endswith(".")] == []
    assert told("from_a_later_version") is None


@pytest.mark.parametrize(
    ("kind", "fields", "sentence"),
    [
        ("bid", {"bid": "PASS", "by_bot": True}, "A bot, for Ada, passes."),
        ("card", {"seat": 1, "suit": "C"}, "{0} plays the joker, naming clubs."),
        ("hand_scored", {}, "Ada fails at 7 hearts with 6 tricks. Score: Ada and Cleo -200, {0} and Dev 40."),
        ("game_over", {"outcome": "conceded"}, "Game over: {0} and Dev win by concession, 40 to -200."),
        ("game_over", {"outcome": "tied", "winner": None}, "Game over: it is tied at -200 to 40."),
    ],
)
def test_sentences(kind, fields, sentence):
    assert told(kind, **fields) == sentence


def test_an_offer_is_a_question_only_for_those_who_answer():
    view = VIEW | {"offer": {"kind": "claim", "seat": 0, "waiting_for": [3], "cards": ["JK", "AS"]}}
    claim = "Ada claims the remaining tricks, showing joker and ace of spades."
    assert describe_offer(view, 3) == f"{claim} Do you agree?"
    assert describe_offer(view, None) == f"{claim} Waiting for Dev."
