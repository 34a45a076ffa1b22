import pickle
import subprocess
import sys

import pytest

from fivehundred import IllegalMove
from fivehundred_words import m
from tests.engine.positions import auction

SILENT_UNTIL_ASKED = """
import sys
opened = []
sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event in ("open", "os.scandir") else None)
from fivehundred import *

game = Game().deal(Deal.from_pack(Rules.of("australian").pack, dealer=3)).apply(Bid.parse("7H"))
assert (Card.parse("AS"), Suit.parse("H"), cards("JK TD")) == ("AS", "H", ("JK", "TD"))
try:
    game.apply(Bid.parse("6NT"))
except IllegalMove as error:
    print(error.message.id, "icu4py" in sys.modules, any("locales" in path for path in opened))
    str(error)
    print("icu4py" in sys.modules, any("locales" in path for path in opened))
"""


def test_the_engine_loads_no_words_until_they_are_wanted():
    said = subprocess.run(
        [sys.executable, "-c", SILENT_UNTIL_ASKED], capture_output=True, text=True, check=True
    )
    assert said.stdout.splitlines() == ["error.bid_does_not_beat False False", "True True"]


def test_an_error_keeps_its_message_through_a_pickle():
    with pytest.raises(IllegalMove) as raised:
        auction("7H 6NT")
    error = pickle.loads(pickle.dumps(raised.value))
    assert type(error) is IllegalMove
    assert error.message == m.error.bid_does_not_beat(bid="6NT", standing="7H", can_bid=True)
    assert str(error) == error.message.text("en") != error.message.text("fr")


def test_a_program_may_raise_one_with_its_own_text():
    error = IllegalMove("Not {that} one.")
    assert str(error) == error.message.text("fr") == "Not {that} one."
