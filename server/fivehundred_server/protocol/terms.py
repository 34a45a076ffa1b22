"""The words and the version number that commands and updates share."""

from typing import TYPE_CHECKING, Annotated, Literal, TypedDict, get_type_hints

from msgspec import Meta

import fivehundred
from fivehundred.options import Value

from .limits import MOST_PLAYERS

# A program that needs a later version is refused. Nothing else depends on it.
PROTOCOL = 3

SeatNumber = Annotated[int, Meta(ge=0, le=MOST_PLAYERS - 1)]
Pace = Literal["normal", "instant", "relaxed"]
Level = Literal["novice", "steady", "seasoned", "expert"]
OfferKind = Literal["claim", "take_back", "concede"]
Partners = Literal["keep", "rotate"]
Absence = Literal["left", "missed"]
Format = Literal["progressive", "round_robin", "swiss", "duplicate"]
Cards = Literal["online", "real"]
Movement = Literal["planned", "winners_move"]
Scoring = Literal["wins", "points"]
Sides = tuple[tuple[int, ...], ...]

DEFAULT_LEVEL: Level = "steady"

# What `Rules.to_dict` gives. Its description for OpenAPI and the clients follows from the engine's options.
if TYPE_CHECKING:
    RulesJson = dict[str, Value]
    RecordedRules = RulesJson
else:
    RulesJson = TypedDict("Rules", get_type_hints(fivehundred.Rules))
    # A record is served as it was stored, and an earlier release left out some of the options.
    RecordedRules = TypedDict("RecordedRules", get_type_hints(fivehundred.Rules), total=False)
