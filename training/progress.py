"""The figures that a run prints as it goes. They are for watching it, and the arena is the measure."""

from collections import Counter

import numpy as np

from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.tables import PASS
from fivehundred.bots.fast.terms import are_miseres
from fivehundred.bots.search.batches import ENDS_GAME, MADE, WORTH

from .tables import AGAINST_CLONES, SELF_PLAY, Tables


class Tally:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, tables: Tables, finished: Ints, results: Floats) -> None:
        first, bid = results[:, 0], finished[:, f.BID]
        ended = (tables.line_up == AGAINST_CLONES) & (first[:, ENDS_GAME] > 0) & (finished[:, f.TARGET] > 0)
        own = (tables.line_up == SELF_PLAY) & tables.is_classic
        counted = {
            "games": ended,
            "won": ended * first[:, WORTH],
            "hands": own,
            "contracts": own & (bid != PASS),
            "made": own * first[:, MADE],
            "miseres": own & are_miseres(finished),
        }
        self._counts.update({name: round(float(np.sum(values))) for name, values in counted.items()})

    def __str__(self) -> str:
        def share(part: str, whole: str) -> str:
            return f"{self._counts[part] / max(1, self._counts[whole]):.1%}"

        won, bid = share("won", "games"), share("contracts", "hands")
        made, miseres = share("made", "contracts"), share("miseres", "hands")
        return f"wins {won} against clones; against itself bids {bid}, makes {made}, misères {miseres}"
