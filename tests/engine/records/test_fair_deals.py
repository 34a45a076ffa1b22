import copy
from collections import Counter
from random import Random

import pytest

from fivehundred import InvalidRecord, Rules, verify
from fivehundred.records.verification import checksums
from fivehundred.shuffle import Shuffle, _below
from tests.records import served_record

RECORD = served_record()


def test_the_manuals_example_is_what_the_shuffle_gives(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/api/record.md").read_text()
    deal = Shuffle("00" * 32, ("a", "b", None, "d")).deal(1, Rules(), None)
    assert f"`{' '.join(deal.hands[0])}`, and the dealer is seat {deal.dealer}." in manual


@pytest.mark.parametrize("bound", range(2, 46))
def test_every_number_below_a_bound_has_as_many_bytes(bound):
    counts = Counter(_below(bound, iter([byte, 0])) for byte in range(256 - 256 % bound))
    assert set(counts.values()) == {256 // bound}
    assert all(_below(bound, iter([byte, 1])) == 1 for byte in range(256 - 256 % bound, 256))


def test_every_card_is_as_likely_in_every_place():
    shuffle, deals = Shuffle("ab" * 32, (None,) * 4), 4300
    packs = (shuffle.deal(number, Rules(), 0) for number in range(1, deals + 1))
    counts = Counter(pair for deal in packs for pair in enumerate(sum(deal.hands, ()) + deal.kitty))
    chi_squared = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert len(counts) == 43 * 43 and abs(chi_squared - 43 * 42) < 240  # Four standard deviations.


def test_each_seats_entropy_and_its_place_change_the_deal():
    entropies = [("1", "2", "3", "4"), ("2", "1", "3", "4"), ("12", None, "3", "4"), ("1", "2", "3", "5")]
    assert len({Shuffle("00" * 32, entropy).deal(1, Rules(), 0) for entropy in entropies}) == 4


def swap_dealt_cards(record):
    north, east, *_ = record["hands"][1]["hands"]
    north[0], east[0] = east[0], north[0]


def raise_the_contract(record):
    """A forger, who mends the checksums too."""
    hand = record["hands"][1]
    last = [call for call in hand["bids"] if call["bid"] != "PASS"][-1]
    last["bid"] = "10" + last["bid"].lstrip("6789")
    record["checksums"][1] = checksums(hand)


def outline(fault):
    """The ids of the places and of what is wrong there, each with its number or field."""
    given = fault.arguments
    if fault.id == "list.labelled":
        return f"{outline(given['first'])}, {outline(given['last'])}"
    return f"{fault.id.removeprefix('record.')} {given.get('number', given.get('field', ''))}".strip()


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (swap_dealt_cards, "hand 2, other_card"),
        (
            lambda r: r["hands"][1]["plays"][6].update(card=r["hands"][1]["plays"][0]["card"]),
            "hand 2, card 7, other_move",
        ),
        (lambda r: r["hands"][0]["bids"][0].update(bid="6NT"), "hand 1, bid 1, other_move"),
        (lambda r: r["hands"][1].update(points=[1, 2]), "hand 2, not_as_played points"),
        (lambda r: r.update(scores=[500, 0]), "whole, not_as_played scores"),
        (raise_the_contract, "hand 2, not_as_played points"),
        (lambda r: r["shuffle"].update(secret="00" * 32), "shuffle, other_secret"),
        (lambda r: r["shuffle"].update(entropy=[None] * 4), "hand 1, other_card"),
        (lambda r: r["shuffle"].update(set_hands=2), "shuffle, bad_set_hands"),
        (lambda r: r["shuffle"].update(version=3), "shuffle, unknown_version"),
        (lambda r: r["shuffle"].update(version=2), "shuffle, wrong_type restores"),
        (lambda r: r["hands"][1].update(dealer=r["hands"][0]["dealer"]), "hand 2, other_dealer"),
        (lambda r: r["hands"][0]["plays"].pop(), "hand 1, move_missing"),
        (lambda r: r.pop("shuffle"), "whole, no_shuffle"),
    ],
)
def test_verify_names_what_was_changed(tamper, named):
    record = copy.deepcopy(RECORD)
    assert verify(record).outcome
    tamper(record)
    with pytest.raises(InvalidRecord) as raised:
        verify(record)
    assert outline(raised.value.message) == named


def test_no_damage_raises_anything_but_a_clear_error():
    random, refused = Random(7), 0
    for _ in range(400):
        record = parent = copy.deepcopy(RECORD)
        while True:
            key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (parent[key] and isinstance(parent[key], dict | list)) or random.random() < 0.2:
                break
            parent = parent[key]
        parent[key] = random.choice([None, -1, 1.5, True, "", "zz", [], {}, [[]], [None] * 4, 10**30])
        try:
            verify(record)
        except InvalidRecord:
            refused += 1
    assert refused > 250
