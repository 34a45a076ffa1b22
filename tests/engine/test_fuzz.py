"""Whatever the parsers are given, they answer with a value or one of the engine's own errors."""

import json
from random import Random

import pytest

from fivehundred import Bid, Card, FiveHundredError, Rules, Suit, cards, replay, to_record
from tests.engine.positions import random_game, random_rules

PIECES = [
    *("7", "10", "J", "A", "s", "h", "NT", "no", "of", "joker", "open", "misère", "pass", "♥", "=", ","),
    *("-", "_", "²", "٣", "İ", "ß", "hands", "kitty", "slam", "yes", "american"),
    *(" ", "\n", "\x00", "\x1b[2J", "\ufeff", "\ud800", "\u202e", "9" * 5000, "preset=", "hands=", "self="),
]
JUNK = [
    None,
    True,
    -1,
    0,
    4,
    10**30,
    1.0,
    float("nan"),
    "",
    "JK",
    "claim",
    "conceded",
    [],
    [[]],
    {},
    {"": []},
]


def refusals(parse, inputs):
    count = 0
    for given in inputs:
        try:
            parse(given)
        except FiveHundredError as error:
            assert str(error).isprintable() and len(str(error)) < 400
            count += 1
    return count


def record(seed):
    *_, game = random_game(Random(seed), random_rules(Random(seed)), hands=1)
    return json.dumps(to_record(game))


@pytest.mark.parametrize("parse", [Card.parse, Bid.parse, Suit.parse, cards, Rules.parse])
def test_typed_text(parse):
    random = Random(1)
    texts = ["".join(random.choices(PIECES, k=random.randint(0, 4))) for _ in range(3000)]
    assert 0 < refusals(parse, texts) < len(texts)


def test_rules_with_values_of_any_type():
    given = [{name: value} for name in Rules().to_dict() for value in JUNK]
    assert 0 < refusals(Rules.from_dict, given) < len(given)


def test_records_with_a_part_replaced():
    random, records = Random(2), [record(seed) for seed in range(8)]

    def damaged():
        whole = parent = json.loads(random.choice(records))
        if random.random() < 0.7:
            parent = whole["hands"][0]
        while True:
            key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (parent[key] and isinstance(parent[key], dict | list)) or random.random() < 0.3:
                parent[key] = random.choice(JUNK)
                return whole
            parent = parent[key]

    assert refusals(replay, (damaged() for _ in range(1500))) > 1000


def test_records_with_a_byte_changed():
    random, whole = Random(3), record(3).encode()
    places = (random.randrange(len(whole)) for _ in range(500))
    assert refusals(replay, (whole[:at] + random.randbytes(1) + whole[at + 1 :] for at in places)) > 300
