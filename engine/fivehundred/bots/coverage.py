"""Which games the expert and the coach know. It is apart from them, so that asking does not load Numba."""

from dataclasses import replace
from functools import lru_cache

from ..rules import Rules

FALLS_BACK = "The expert does not know this game yet, so the steady bot stands in for it."
NO_REVIEW = "The coach does not know this game yet, so it cannot review it. You can still replay every hand."


@lru_cache(maxsize=256)
def expert_knows(rules: Rules) -> bool:
    """It was trained on, and its solver plays, the first release's games, with or without `minimum_bid`."""
    return replace(rules, preset="classic", minimum_bid=6).protocol == 1
