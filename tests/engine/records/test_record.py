import json

import pytest

from fivehundred import Bid, Discard, Game, InvalidRecord, Rules, Suit, replay, to_record
from tests.deals import deal
from tests.engine.positions import NORTH, SLAM, auction, bid, dealt, play, play_out, playing

THROWN_IN = bid(dealt(dealer=2), "PASS PASS PASS PASS")
EXCHANGE = bid(THROWN_IN.deal(deal(north=SLAM)), "10H PASS PASS PASS")
WON = play_out(EXCHANGE.apply(Discard(EXCHANGE.hand.deal.kitty)))
TEXT = json.dumps(to_record(WON), indent=1)


@pytest.mark.parametrize(
    "game",
    [
        Game(),
        Game().abandon(),
        WON,
        EXCHANGE,
        EXCHANGE.concede(1),
        EXCHANGE.abandon(),
        THROWN_IN.concede(0),
        dealt().apply(Bid("7H"), by="bot"),
        EXCHANGE.apply(Discard(EXCHANGE.hand.deal.kitty), by="bot"),
        play(playing("7NT", north=SLAM), "JK:S").claim(NORTH),
        playing("7NT", Rules(joker_nomination=True), joker_suit=Suit.HEARTS, north=SLAM),
        play_out(auction("PASS PASS PASS PASS", all_pass="no_trumps")),
    ],
)
def test_a_record_replays_to_the_same_game(game):
    assert replay(json.dumps(to_record(game))) == game


def test_the_shape_of_a_record():
    record = to_record(WON, id="k7m2xq9d")
    thrown_in, played = record["hands"]
    assert (record["format"], record["id"], record["rules"]) == (2, "k7m2xq9d", Rules().to_dict())
    assert (record["outcome"], record["scores"], record["winner"]) == ("won", [500, 0], 0)
    assert (thrown_in["ended_by"], thrown_in["discards"], thrown_in["plays"]) == ("passes", [], [])
    assert (played["bids"][0], played["plays"][0]) == ({"seat": 0, "bid": "10H"}, {"seat": 0, "card": "JK"})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_record_as_an_editor_saves_it(encoding):
    assert replay(TEXT.replace("\n", "\r\n").encode(encoding)) == WON


def test_a_byte_order_mark_in_text_and_unknown_fields_are_ignored():
    assert replay("\ufeff" + json.dumps(to_record(WON) | {"weather": "wet"})) == WON


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("hands", 1, "plays", 1, "card"), "JH", "Hand 2: card 2: You do not hold the J♥"),
        (("hands", 1, "plays", 4, "card"), "ZZ", "Hand 2: card 5: 'ZZ' is not a card"),
        (("hands", 1, "plays", 0, "seat"), 2, "Hand 2: card 1: seat is 2, but the play gives 0"),
        (("hands", 1, "bids", 1, "bid"), "6S", "Hand 2: bid 2: 6♠ does not beat 10♥"),
        (("hands", 1, "discards"), ["JK"], "Hand 2: the discard: Discard exactly 3"),
        (("hands", 1, "points"), [520, 0], r"Hand 2: points is \[520, 0\], but the play gives \[500, 0\]"),
        (("hands", 0, "kitty", 0), "5S", "Hand 1: The 5♠ is dealt more than once"),
        (("hands", 0, "bids"), None, "Hand 1: bids must be a list"),
        (("hands", 0), 7, "Hand 1: it must be an object"),
        (("scores",), [0, 500], r"scores is \[0, 500\]"),
        (("winner",), 1, "winner is 1, but the play gives 0"),
        (("format",), 3, "format 3, and this version reads formats 1 and 2"),
        (("rules", "kitty"), 4, "kitty cannot be 4"),
    ],
)
def test_what_is_wrong_is_named(path, value, message):
    record = parent = json.loads(TEXT)
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    with pytest.raises(InvalidRecord, match=message):
        replay(record)


@pytest.mark.parametrize("text", [TEXT[:500], "", b"\xff\xfe\x00", "[" * 100_000], ids=range(4))
def test_a_file_that_is_cut_short_says_so(text):
    with pytest.raises(InvalidRecord, match="cut short or is not JSON"):
        replay(text)


def test_a_file_too_large_to_be_a_record_is_not_read():
    with pytest.raises(InvalidRecord, match="at most 4,000,000 bytes"):
        replay(" " * 4_000_001)


def test_format_one_is_still_read():
    record = to_record(WON) | {"format": 1, "rules": {"preset": "classic"}}
    del record["winners"]
    assert replay(record) == WON


def test_the_winners_are_checked():
    record = to_record(WON)
    with pytest.raises(InvalidRecord, match=r"winners is \[1\], but the play gives \[0\]"):
        replay(record | {"winners": [1]})
