"""Everything that can be chosen for a table, with its words, so that no client keeps a list of its own."""

from collections.abc import Callable
from typing import NotRequired, TypedDict, get_args

from fivehundred import Bid, Rules, options
from fivehundred.options import OPTIONS, PRESETS, Value
from fivehundred.rulebook import GLOSSARY, describe
from fivehundred.rules import fixed_by_players
from fivehundred_words import Message, Said, m, sentences
from fivehundred_words.typed import fold_text

from .terms import DEFAULT_LEVEL, Level, RulesJson


class Choice(TypedDict):
    """`suggests` changes other settings' defaults at a new table. `requires` fixes other values."""

    value: Value
    label: Said
    description: Said
    suggests: NotRequired[dict[str, Value]]
    requires: NotRequired[dict[str, Value]]


class Option(TypedDict):
    """A house rule or a setting. Its first choice is the default."""

    name: str
    title: Said
    choices: list[Choice]


class Preset(TypedDict):
    name: str
    label: Said
    description: Said
    rules: RulesJson


class BotLevel(TypedDict):
    name: Level
    label: Said
    description: Said
    default: bool


class Catalogue(TypedDict):
    default: RulesJson
    presets: list[Preset]
    options: list[Option]
    settings: list[Option]
    levels: list[BotLevel]


class Section(TypedDict):
    title: Said
    text: Said


class Rung(TypedDict):
    bid: Bid
    value: int


class Rulebook(TypedDict):
    rules: RulesJson
    house_rules: list[Said]
    bids: list[Rung]
    sections: list[Section]
    glossary: list[Section]


_s = m.setting
# The label and the description of any value of each setting, listed or not.
_WORDS: dict[str, tuple[Callable[..., Message], Callable[..., Message]]] = {
    "private": (_s.private_label, _s.private_help),
    "rated": (_s.rated_label, _s.rated_help),
    "turn_seconds": (_s.turn_seconds_label, _s.turn_seconds_help),
    "pace": (_s.pace_label, _s.pace_help),
    "hints": (_s.hints_label, _s.hints_help),
    "take_backs": (_s.take_backs_label, _s.take_backs_help),
    "spectators": (_s.spectators_label, _s.spectators_help),
}


def choice_of(setting: str, value: Value) -> Choice:
    label, description = _WORDS[setting]
    choice = Choice(value=value, label=label(value=value), description=description(value=value))
    if setting == "private" and value:
        choice["suggests"] = {"turn_seconds": 0, "take_backs": True}
    if setting == "rated" and value:
        choice["requires"] = {"hints": False, "take_backs": False}
    return choice


def _setting(name: str, title: Message, *values: Value) -> Option:
    return Option(name=name, title=title, choices=[choice_of(name, value) for value in values])


SETTINGS = [
    _setting("private", _s.private(), False, True),
    _setting("rated", _s.rated(), False, True),
    _setting("turn_seconds", _s.turn_seconds(), 45, 0, 15, 30, 90, 300),
    _setting("pace", _s.pace(), "normal", "relaxed", "instant"),
    _setting("hints", _s.hints(), "auto", True, False),
    _setting("take_backs", _s.take_backs(), False, True),
    _setting("spectators", _s.spectators(), True, False),
]


def _rule_choice(option: str, choice: options.Choice) -> Choice:
    published = Choice(value=choice.value, label=choice.label, description=choice.description)
    if option == "players":
        published["requires"] = fixed_by_players(choice.value)
    return published


def catalogue(default: Rules) -> Catalogue:
    return Catalogue(
        default=default.to_dict(),
        presets=[
            Preset(name=p.name, label=p.label, description=p.description, rules=Rules.of(p.name).to_dict())
            for p in PRESETS
        ],
        options=[
            Option(name=name, title=title, choices=[_rule_choice(name, choice) for choice in choices])
            for name, title, choices in OPTIONS
        ],
        settings=SETTINGS,
        levels=[
            BotLevel(
                name=level,
                label=m.form.level(value=level),
                description=_s.level_help(level=level),
                default=level == DEFAULT_LEVEL,
            )
            for level in get_args(Level)
        ],
    )


def rulebook(rules: Rules, language: str) -> Rulebook:
    """The glossary is in the alphabetical order of that language."""
    terms = sorted(GLOSSARY, key=lambda term: fold_text(term.text(language)))
    return Rulebook(
        rules=rules.to_dict(),
        house_rules=list(rules.differences),
        bids=[Rung(bid=bid, value=rules.value_of(bid)) for bid in rules.ladder],
        sections=[Section(title=title, text=sentences(*said)) for title, said in describe(rules).items()],
        glossary=[Section(title=term, text=GLOSSARY[term]) for term in terms],
    )
