"""The interface that every bot implements."""

from typing import Protocol

from ..knowledge import Knowledge
from ..moves import Move


class Bot(Protocol):
    def choose(self, knowledge: Knowledge) -> Move:
        """A legal move for the seat that is to act."""
        ...
