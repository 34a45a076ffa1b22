import pytest

from fivehundred import Bid, Card, InvalidNotation, Suit, cards


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("TH", ["10h", "TH", " th ", "10 ♥", "ten of hearts", "10♥️", "\ufeff10H\r\n", "１０Ｈ"]),
        ("JD", ["j♦", "jack of diamonds", "Jack Diamonds", "J ♢", "♦J", "diamond jack"]),
        ("AS", ["as", "ace of spades", "a s", "A♠"]),
        ("6S", ["6s", "six of spades", "six spades"]),
        ("JK", ["joker", "JOKER", "jk"]),
    ],
)
def test_cards_as_people_type_them(code, spellings):
    assert {Card.parse(text) for text in spellings} == {code}


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("7H", ["7h", "7 hearts", "seven hearts", "7♥"]),
        ("7NT", ["7nt", "7 no trumps", "7 no-trump", "seven notrumps", "7 NT"]),
        ("10S", ["10s", "ten spades"]),
        ("MIS", ["mis", "misere", "Misère", "MISE\u0300RE"]),
        ("OMIS", ["omis", "Open Misère", "open-misere"]),
        ("PASS", ["pass", " Pass\n"]),
    ],
)
def test_bids_as_people_type_them(code, spellings):
    assert {Bid.parse(text) for text in spellings} == {code}


@pytest.mark.parametrize("kind", [Card, Bid, Suit])
def test_every_code_and_label_reads_back(kind):
    for member in kind:
        assert kind.parse(member.value) is kind.parse(member.label) is member


@pytest.mark.parametrize(
    ("codes", "spellings"),
    [
        ("JK JD TH", ["JK, jd  10h", "joker, jack of diamonds and ten of hearts", "['JK', 'JD', 'TH']"]),
        ("AS KS JS", ["♠AKJ", "spades: A K J", "\ufeff♠️ a k j\r\n", "S:AKJ", "AKJ♠", "A K J of spades"]),
        ("AS KS JS", ["ASKSJS", "A♠K♠J♠", "♠A♠K♠J", "a s k s j s", "♠A-K-J", "Spades: ace, king, jack."]),
        ("AS TH 9H JK", ["♠A ♥109 JK", "♠ A ♣ - ♥ 10 9 joker ♦ —", "spades: A; 10H 9H; joker"]),
        ("JS KS", ["♠JK", "♠ J K"]),
        ("JK AS", ["♣ joker ♠A"]),
        ("", ["", " , "]),
    ],
)
def test_several_cards_as_people_type_them(codes, spellings):
    assert {text: " ".join(cards(text)) for text in spellings} == dict.fromkeys(spellings, codes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("spades: JK", "could be the joker, or a jack and a king"),
        ("JKAS", "could be the joker, or a jack and a king"),
        ("AS K J", "No suit is given for 'KJ'"),
        ("♠ A K ♥", "No rank is given for hearts"),
        ("♠AK1", "'♠AK1' is not a card"),
        ("AS 1 0S", "'1' is not a card"),
        ("AXS", "'AXS' is not a card"),
    ],
)
def test_cards_with_no_one_meaning_are_refused_with_the_cause(text, message):
    with pytest.raises(InvalidNotation, match=message):
        cards(text)


@pytest.mark.parametrize(
    ("kind", "text"),
    [(Card, ""), (Card, "13S"), (Card, "7NT"), (Bid, "5H"), (Bid, "11S"), (Bid, "AS"), (Suit, "NT")],
)
def test_what_is_not_understood_is_named_with_an_example(kind, text):
    with pytest.raises(InvalidNotation, match=f"'{text}' is not a {kind.__name__.lower()}. Write"):
        kind.parse(text)


def test_an_error_neither_repeats_a_flood_nor_carries_an_escape():
    with pytest.raises(InvalidNotation) as error:
        Card.parse("\x1b[2J" * 10_000)
    assert len(str(error.value)) < 120
    assert "\x1b" not in str(error.value)
