import pytest

from fivehundred_cli.words.text import harmless, spoken


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("\x1b[2J\x1b[31mAda\x1b[0m", "Ada"),
        ("\x1b]0;title\x07Ada", "Ada"),
        ("\x9b31mA\x07d\x08a\x00\x1b", "Ada"),
        ("Ada\r\nBen wins", "Ada Ben wins"),
        ("\u202eAda\u2066\udc80", "Ada"),
        ("[bold]Zoë 👩‍👧[/]", "[bold]Zoë 👩‍👧[/]"),
    ],
)
def test_harmless(text, shown):
    assert harmless(text) == shown


def test_a_suits_symbol_is_spoken_as_its_name():
    assert spoken("7♥, (♣) 10♠") == "7 hearts, (clubs) 10 spades"
