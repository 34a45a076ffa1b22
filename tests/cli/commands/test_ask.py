import json

import pytest

from fivehundred_words import m

HAND = "JK JH JD AH KH 7H AS 8S 6C 5D"
pytestmark = pytest.mark.slow


async def test_a_typed_question_and_its_link_get_one_answer(invoke):
    typed = await invoke("ask", *HAND.split(), "--after", "6 spades, pass", "--scores", "-40,120", "--json")
    advice = json.loads(typed.stdout)
    assert (advice["bid"][-1], advice["estimate"]) == ("H", False)
    assert advice["choices"][0] == {"bid": "PASS", "makes": None}

    link = f"<http://cards.test/ask?hand={HAND.replace(' ', '+')}&bids=6S+PASS&scores=-40,120&rules=classic>."
    said = await invoke("ask", link, "--kitty", "QH 9C 5S", "--language", "fr")
    assert m.ask.verdict(bid=advice["bid"]).text("fr") in said.stdout.splitlines()
    assert m.ask.discard_in(bid=advice["bid"]).text("fr") in said.stdout


async def test_a_bad_question_gets_its_cause(invoke):
    refused = await invoke("ask", HAND, "--players", "3")
    assert (refused.exit_code, refused.stdout) == (1, "")
    assert refused.stderr.strip() == str(m.error.not_in_pack(card="6C"))
