"""A stored review holds messages and no names, so its ids and their arguments must stay for good."""

import json
from pathlib import Path

from fivehundred import Bid, Game, to_record
from fivehundred.records.review import from_stored, gather, move_made, to_stored
from fivehundred_words import m, sentences
from scripts.catalogue import arguments, patterns
from tests.deals import deal

# Add a line for each new message. Never change or remove one that has been released.
STORED = Path(__file__).with_name("stored_messages.txt")


def test_every_message_that_a_review_may_hold_is_pinned_and_can_still_be_worded():
    pinned = {id: set(given) for id, *given in map(str.split, STORED.read_text().splitlines())}
    catalogue = patterns("en")
    assert {id for id in catalogue if id.startswith(("coach.", "reason."))} <= set(pinned) <= set(catalogue)
    for id, given in pinned.items():
        assert id.startswith("form.") or set(arguments(catalogue[id])) <= given, id


def test_a_reason_is_stored_without_names_and_names_whoever_had_the_seat_in_that_hand():
    game = Game()
    for by in (None, "7", "bot"):
        game = game.deal(deal()).apply(Bid.PASS, by=by).apply(Bid.PASS).apply(Bid.PASS).apply(Bid.PASS)
    reason = sentences(m.reason.partner_bid(seat=0, bid="7H"), m.reason.inkle())
    decision = {"step": 3, "move": move_made(Bid.PASS), "reason": reason.naming(["Ada"])}
    stored = [json.dumps(to_stored({"hand": number, "decisions": [decision]})) for number in (1, 2, 3)]
    assert "Ada" not in stored[0] and "label" not in stored[0]
    record = to_record(game) | {"substitutes": [{"id": "7", "name": "Late"}]}
    review = gather(record, [from_stored(json.loads(each)) for each in stored])
    for hand, name in zip(review["hands"], ("North", "Late", "Late"), strict=True):
        (read,) = hand["decisions"]
        assert read["reason"].text("fr") == reason.naming([name]).text("fr")
        assert read["move"] == move_made(Bid.PASS)
