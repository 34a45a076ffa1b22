"""Everything that can be chosen for a table, with its words, so that no client keeps a list of its own."""

from typing import NotRequired, TypedDict

from fivehundred import Bid, Rules, options
from fivehundred.options import OPTIONS, PRESETS, Value
from fivehundred.rulebook import GLOSSARY, describe
from fivehundred.rules import fixed_by_players

from .terms import DEFAULT_LEVEL, Level, RulesJson


class Choice(TypedDict):
    """`suggests` changes other settings' defaults at a new table. `requires` fixes other values."""

    value: Value
    label: str
    description: str
    suggests: NotRequired[dict[str, Value]]
    requires: NotRequired[dict[str, Value]]


class Option(TypedDict):
    """A house rule or a setting. Its first choice is the default."""

    name: str
    title: str
    choices: list[Choice]


class Preset(TypedDict):
    name: str
    description: str
    rules: RulesJson


class BotLevel(TypedDict):
    name: Level
    description: str
    default: bool


class Catalogue(TypedDict):
    default: RulesJson
    presets: list[Preset]
    options: list[Option]
    settings: list[Option]
    levels: list[BotLevel]


class Section(TypedDict):
    title: str
    text: str


class Rung(TypedDict):
    bid: Bid
    value: int


class Rulebook(TypedDict):
    rules: RulesJson
    house_rules: list[str]
    bids: list[Rung]
    sections: list[Section]
    glossary: list[Section]


def _choice(value: Value, label: str, description: str) -> Choice:
    return Choice(value=value, label=label, description=description)


def _setting(name: str, title: str, *choices: Choice) -> Option:
    return Option(name=name, title=title, choices=list(choices))


def _clock(seconds: int) -> Choice:
    return _choice(seconds, f"{seconds} seconds a move", "When the clock runs out, a bot makes that move.")


SETTINGS = [
    _setting(
        "private",
        "Who can find it",
        _choice(False, "anyone", "The table is listed in the lobby."),
        Choice(
            value=True,
            label="only those invited",
            description="The table is reached by its link or id, and can be paused.",
            suggests={"turn_seconds": 0, "take_backs": True},
        ),
    ),
    _setting(
        "rated",
        "Rated",
        _choice(False, "no", "A friendly game."),
        Choice(
            value=True,
            label="yes",
            description="For people with accounts, without hints or take-backs. It changes their ratings.",
            requires={"hints": False, "take_backs": False},
        ),
    ),
    _setting(
        "turn_seconds",
        "Clock",
        _clock(45),
        _choice(0, "no clock", "The game waits for each player."),
        *map(_clock, (15, 30, 90, 300)),
    ),
    _setting(
        "pace",
        "Pace",
        _choice("normal", "normal", "Short pauses, to follow the play."),
        _choice(
            "relaxed", "relaxed", "Bots are slower, and each hand's score stays up until everyone goes on."
        ),
        _choice("instant", "instant", "No pauses."),
    ),
    _setting(
        "hints",
        "Hints",
        _choice("auto", "only against bots", "Hints are on while all the people are on one team."),
        _choice(True, "allowed", "Any player can ask what the expert would do."),
        _choice(False, "not allowed", "Everyone plays unaided."),
    ),
    _setting(
        "take_backs",
        "Take-backs",
        _choice(False, "not allowed", "A move stands."),
        _choice(True, "allowed", "A move can be taken back if every other side agrees."),
    ),
    _setting(
        "spectators",
        "Spectators",
        _choice(True, "welcome", "They see no hands."),
        _choice(False, "barred", "Players only."),
    ),
]

_LEVELS: dict[Level, str] = {
    "novice": "Plays sensibly, and makes a learner's mistakes.",
    "steady": "A sound player who goes by rules of thumb.",
    "seasoned": "Bids as steady does, and plays its cards like an expert.",
    "expert": "Our strongest. It learned by playing millions of hands.",
}


def _rule_choice(option: str, choice: options.Choice) -> Choice:
    published = _choice(choice.value, choice.label, choice.description)
    if option == "players":
        published["requires"] = fixed_by_players(choice.value)
    return published


def catalogue(default: Rules) -> Catalogue:
    return Catalogue(
        default=default.to_dict(),
        presets=[
            Preset(name=preset.name, description=preset.description, rules=Rules.of(preset.name).to_dict())
            for preset in PRESETS
        ],
        options=[
            _setting(
                option.name, option.title, *(_rule_choice(option.name, choice) for choice in option.choices)
            )
            for option in OPTIONS
        ],
        settings=SETTINGS,
        levels=[
            BotLevel(name=level, description=description, default=level == DEFAULT_LEVEL)
            for level, description in _LEVELS.items()
        ],
    )


def rulebook(rules: Rules) -> Rulebook:
    return Rulebook(
        rules=rules.to_dict(),
        house_rules=list(rules.differences),
        bids=[Rung(bid=bid, value=rules.value_of(bid)) for bid in rules.ladder],
        sections=[Section(title=title, text=text) for title, text in describe(rules).items()],
        glossary=[Section(title=title, text=text) for title, text in GLOSSARY.items()],
    )
