import pytest

from fivehundred_cli.words.text import bid_label, bid_words, card_label, card_words, harmless, spelt_out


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


def test_cards_and_bids():
    assert [card_label(card) for card in ("TD", "JK", "JS")] == ["10♦", "Joker", "J♠"]
    assert [card_words(card) for card in ("TD", "JK", "4C")] == ["10 of diamonds", "joker", "4 of clubs"]
    assert [bid_label(bid) for bid in ("10NT", "7H", "MIS")] == ["10NT", "7♥", "Misère"]
    assert [bid_words(bid) for bid in ("10NT", "7H", "OMIS")] == ["10 no trumps", "7 hearts", "open misère"]


def test_a_list_of_cards_is_spelt_as_cards_and_a_bid_as_a_bid():
    assert spelt_out("Keep the joker, 8♣ or 7♣ for West's 10♦, to make 7♥.") == (
        "Keep the joker, 8 of clubs or 7 of clubs for West's 10 of diamonds, to make 7 hearts."
    )
