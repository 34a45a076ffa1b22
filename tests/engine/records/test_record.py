import json

import pytest

from fivehundred import Bid, Discard, Game, InvalidRecord, Rules, Suit, replay, to_record
from fivehundred.notation import quoted
from fivehundred_words import either, m
from tests.deals import deal
from tests.engine.positions import NORTH, SLAM, auction, bid, dealt, play, play_out, playing, refused

THROWN_IN = bid(dealt(dealer=2), "PASS PASS PASS PASS")
EXCHANGE = bid(THROWN_IN.deal(deal(north=SLAM)), "10H PASS PASS PASS")
WON = play_out(EXCHANGE.apply(Discard(EXCHANGE.hand.deal.kitty)))
TEXT = json.dumps(to_record(WON), indent=1)
r = m.record
HAND_1, HAND_2 = r.hand(number=1), r.hand(number=2)


def at(where, *rest):
    return m.list.labelled(first=where, last=at(*rest)) if rest else where


def not_as_played(field, recorded, played):
    return r.not_as_played(field=field, recorded=str(recorded), played=str(played))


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
        (("hands", 1, "plays", 1, "card"), "JH", at(HAND_2, r.card(number=2), m.error.not_held(card="JH"))),
        (
            ("hands", 1, "plays", 4, "card"),
            "ZZ",
            at(HAND_2, r.card(number=5), m.error.not_a_card(typed=quoted("ZZ"))),
        ),
        (("hands", 1, "plays", 0, "seat"), 2, at(HAND_2, r.card(number=1), not_as_played("seat", 2, 0))),
        (
            ("hands", 1, "bids", 1, "bid"),
            "6S",
            at(HAND_2, r.bid(number=2), m.error.bid_does_not_beat(bid="6S", standing="10H", can_bid=True)),
        ),
        (("hands", 1, "discards"), ["JK"], at(HAND_2, r.discard(), m.error.discard_count(count=3))),
        (("hands", 1, "points"), [520, 0], at(HAND_2, not_as_played("points", [520, 0], [500, 0]))),
        (("hands", 0, "kitty", 0), "5S", at(HAND_1, m.error.dealt_twice(card="5S"))),
        (("hands", 0, "bids"), None, at(HAND_1, r.wrong_type(field="bids", kind="list"))),
        (("hands", 0), 7, at(HAND_1, r.not_an_object(field="hands"))),
        (("scores",), [0, 500], at(r.whole(), not_as_played("scores", [0, 500], [500, 0]))),
        (("winner",), 1, at(r.whole(), not_as_played("winner", 1, 0))),
        (("winners",), [1], at(r.whole(), not_as_played("winners", [1], [0]))),
        (("format",), 3, at(r.whole(), r.unknown_format(format="3", known=["1", "2"]))),
        (
            ("rules", "kitty"),
            4,
            at(r.whole(), m.error.wrong_value(option="kitty", typed="4", choices=either("356"))),
        ),
    ],
)
def test_what_is_wrong_is_named(path, value, message):
    record = parent = json.loads(TEXT)
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    with refused(message, InvalidRecord):
        replay(record)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n "format": 2,', r.not_json_at(line=2, column=14)),
        ("", r.not_json_at(line=1, column=1)),
        (b"\xff\xfe\x00", r.not_json()),
        ("[" * 100_000, r.not_json()),
    ],
    ids=range(4),
)
def test_a_file_that_is_cut_short_says_so(text, message):
    with refused(message, InvalidRecord):
        replay(text)


def test_a_file_too_large_to_be_a_record_is_not_read():
    with refused(r.too_large(most=4_000_000), InvalidRecord):
        replay(" " * 4_000_001)


def test_format_one_is_still_read():
    record = to_record(WON) | {"format": 1, "rules": {"preset": "classic"}}
    del record["winners"]
    assert replay(record) == WON
