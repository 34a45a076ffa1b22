"""The server's own bots, as they are published."""

from ..protocol.terms import Level

DEFAULT_LEVEL: Level = "steady"

_DESCRIPTIONS: dict[Level, str] = {
    "novice": "Plays sensibly, and makes a learner's mistakes.",
    "steady": "A sound player who goes by rules of thumb.",
    "expert": "Our strongest. It works out where the cards may lie.",
}

PUBLISHED = [
    {"name": level, "description": description, "default": level == DEFAULT_LEVEL}
    for level, description in _DESCRIPTIONS.items()
]
