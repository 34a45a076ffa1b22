"""The themes: when each is true of a move, and the reason for it.

`fits` reads only the position, and is cheap. `reason` has the play-outs to show whether the theme is really
why the answer beats the wrong move. If it is not, there is no reason, and no puzzle.
Each message has its condition in tests/server/practice/test_puzzle_reasons.py.
"""

from collections.abc import Callable
from typing import NamedTuple

from fivehundred import Card

from ..evidence import Evidence
from ..position import Position
from . import bower, draw_trumps, duck, misere, unblock
from .terms import Reason


class Theme(NamedTuple):
    fits: Callable[[Position, Card], bool]
    reason: Callable[[Position, Card, Card, Evidence], Reason | None]


# A move that fits several themes is offered to them in this order.
CARD_THEMES = {
    "unblock": Theme(unblock.fits, unblock.reason),
    "duck": Theme(duck.fits, duck.reason),
    "bower": Theme(bower.fits, bower.reason),
    "draw_trumps": Theme(draw_trumps.fits, draw_trumps.reason),
    "misere": Theme(misere.fits, misere.reason),
}
DISCARD, BID = "discard", "bid"
