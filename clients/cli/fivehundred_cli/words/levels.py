"""Reads a bot's level as it was typed."""

from collections.abc import Sequence

from ..errors import Problem
from .text import listed


def read_level(typed: str, names: Sequence[str]) -> str:
    if (name := typed.strip().casefold()) not in names:
        raise Problem(f"There is no level of bot “{typed[:40]}”. Choose {listed(list(names), 'or')}.")
    return name
