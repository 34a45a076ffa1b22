from itertools import product

import pytest

from fivehundred import Bid, Card, InvalidNotation, Suit, cards
from fivehundred.notation import quoted
from fivehundred_words import m
from fivehundred_words.languages import LANGUAGES
from fivehundred_words.typed import terms


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("TH", ["10h", "TH", " th ", "10 ♥", "ten of hearts", "10♥️", "\ufeff10H\r\n", "１０Ｈ"]),
        ("JD", ["j♦", "jack of diamonds", "Jack Diamonds", "J ♢", "♦J", "diamond jack"]),
        ("AS", ["as", "ace of spades", "a s", "A♠", "SA", "As de pique", "as."]),
        (
            "AH",
            ["as de cœur", "AS DE CŒUR", "AS de coeur", "as coeur", "as ♥", "as de ♥", "las de cœur"],
        ),
        ("AC", ["l’as de trèfle", "L'as de trefle", "l’as ♣"]),
        ("JS", ["valet de pique", "le valet de pique", "Valet\u00a0pique", "J pique"]),
        ("QD", ["dame de carreau", "la reine de carreau"]),
        ("7S", ["sept de pique", "7 piques", "7pique"]),
        ("7C", ["7C", "7 c", "sept de trèfle"]),
        ("JL", ["low joker", "Low-Joker", "petit joker", "la petite blanche"]),
        ("6S", ["6s", "six of spades", "six spades"]),
        ("JK", ["joker", "JOKER", "jk", "high joker", "la blanche", "le gros joker"]),
    ],
)
def test_cards_as_people_type_them(code, spellings):
    assert {Card.parse(text) for text in spellings} == {code}


@pytest.mark.parametrize(
    ("code", "spellings"),
    [
        ("7H", ["7h", "7 hearts", "seven hearts", "7♥", "7 cœur", "7 coeur", "7 CŒURS", "sept en cœur"]),
        ("7NT", ["7nt", "7 no trumps", "7 no-trump", "seven notrumps", "7 NT"]),
        ("7NT", ["7 SA", "7sa", "sept SA", "7 sans atout", "7 sans-atout", "7 sans", "je mise 7 sans atout"]),
        ("10S", ["10s", "ten spades"]),
        ("MIS", ["mis", "misere", "Misère", "MISE\u0300RE"]),
        ("OMIS", ["omis", "Open Misère", "open-misere", "misère ouverte", "grosse misère"]),
        ("PASS", ["pass", " Pass\n", "passe", "Je passe."]),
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
        ("KH QH", ["roi et dame de cœur", "le roi et la dame de coeur", "cœur : roi, dame"]),
        (
            "AH KH",
            ["as et roi de cœur", "as, roi de cœur", "AS ET ROI DE CŒUR", "cœur: as roi", "as ♥ roi ♥"],
        ),
        ("AS KH", ["as kh", "AS et KH", "AS, roi de cœur", "as ♥K", "as, king of hearts", "SA HK"]),
        ("AS KD 7H", ["as kd 7 coeur", "♠ as, roi de carreau, 7 de cœur"]),
        ("JL JK AC", ["petit joker, la blanche et l’as de trèfle"]),
        ("AS KS", ["SA K", "sa k", "♠ A K ♥ -"]),
        ("AS", ["♥ AS", "as ♥ -"]),
        ("JS KS", ["♠JK", "♠ J K"]),
        ("JK AS", ["♣ joker ♠A"]),
        ("", ["", " , "]),
    ],
)
def test_several_cards_as_people_type_them(codes, spellings):
    assert {text: " ".join(cards(text)) for text in spellings} == dict.fromkeys(spellings, codes)


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_the_screens_show_can_be_typed(language):
    for kind, forms in {Card: "the bare index", Bid: "short spoken", Suit: "one many symbol"}.items():
        for member, form in product(kind, forms.split()):
            assert kind.parse(getattr(m.form, form)(value=member).text(language)) is member


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("sans-atout", ["NT"]),
        ("♠AK♥109", ["S", "A", "K", "H", "T", "9"]),
        ("joker♠", ["JK", "S"]),
        ("5c 4c 4d call as", ["5", "C", "4", "C", "4", "D", "CALL", "A", "S"]),
        ("j’appelle l’as de cœur", ["CALL", "A", "H"]),
        ("chat", None),
        ("le", None),
    ],
)
def test_a_move_comes_apart_into_terms(text, found):
    assert terms(text) == found


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (cards, "spades: JK", m.error.joker_or_jack_and_king(typed=quoted("spades: JK"))),
        (cards, "JKAS", m.error.joker_or_jack_and_king(typed=quoted("JKAS"))),
        (cards, "AS K J", m.error.no_suit_given(rank="K")),
        (cards, "4 de cœur et as", m.error.no_suit_given(rank="A")),
        (cards, "♠ A K ♥", m.error.no_rank_given(suit="H")),
        (cards, "♠AK1", m.error.not_a_card(typed=quoted("♠AK1"))),
        (cards, "AS 1 0S", m.error.not_a_card(typed=quoted("1"))),
        (cards, "AXS", m.error.not_a_card(typed=quoted("AXS"))),
        *((Card.parse, text, m.error.not_a_card(typed=quoted(text))) for text in ("", "13S", "7NT", "7 SA")),
        *((Bid.parse, text, m.error.not_a_bid(typed=quoted(text))) for text in ("5H", "11S", "AS", "7 p")),
        (Suit.parse, "NT", m.error.not_a_suit(typed=quoted("NT"))),
    ],
)
def test_what_has_no_one_meaning_is_refused_with_the_cause(read, text, message):
    with pytest.raises(InvalidNotation) as error:
        read(text)
    assert error.value.message == message


def test_an_error_neither_repeats_a_flood_nor_carries_an_escape():
    with pytest.raises(InvalidNotation) as error:
        Card.parse("\x1b[2J" * 10_000)
    assert len(str(error.value)) < 120
    assert "\x1b" not in str(error.value)
