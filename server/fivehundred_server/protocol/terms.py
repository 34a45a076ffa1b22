"""The words and version numbers that commands and updates share."""

from dataclasses import fields
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict, get_type_hints

import fivehundred
from fivehundred.options import OPTIONS, Value

# What a connection speaks if it does not say, and the most that this server does.
FIRST_PROTOCOL, PROTOCOL = 1, 2
TOURNAMENT_PROTOCOL = 2

Pace = Literal["normal", "instant", "relaxed"]
Level = Literal["novice", "steady", "seasoned", "expert"]
OfferKind = Literal["claim", "take_back", "concede"]
Partners = Literal["keep", "rotate"]
Absence = Literal["left", "missed"]
Format = Literal["progressive", "round_robin", "swiss", "duplicate"]
Sides = tuple[tuple[int, ...], ...]

DEFAULT_LEVEL: Level = "steady"

# What `Rules.to_dict` gives. Its description for OpenAPI and the clients follows from the engine's options.
if TYPE_CHECKING:
    RulesJson = dict[str, Value]
else:
    _types, _later = (
        get_type_hints(fivehundred.Rules),
        {o.name for o in OPTIONS if o.protocol > FIRST_PROTOCOL},
    )
    RulesJson = TypedDict(
        "Rules",
        {
            f.name: NotRequired[_types[f.name]] if f.name in _later else _types[f.name]
            for f in fields(fivehundred.Rules)
        },
    )
