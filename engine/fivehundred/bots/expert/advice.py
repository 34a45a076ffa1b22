"""A move with its reason."""

from typing import NamedTuple

from ...moves import Move


class Advice(NamedTuple):
    move: Move
    reason: str
