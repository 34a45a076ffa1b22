"""The closed lists of words that commands and updates share."""

from typing import Literal

Pace = Literal["normal", "instant", "relaxed"]
Level = Literal["novice", "steady", "expert"]
OfferKind = Literal["claim", "take_back", "concede"]
