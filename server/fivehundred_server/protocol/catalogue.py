"""Everything that can be chosen for a table, with its words, so that no client keeps a list of its own."""

from collections.abc import Callable
from typing import NotRequired, TypedDict, get_args

from fivehundred import Bid, InvalidRules, Rules, options
from fivehundred.options import GROUPS, OPTIONS, PRESETS, Value
from fivehundred.rulebook import GLOSSARY, describe, place_of
from fivehundred.rules import fixed_by_players
from fivehundred_words import Message, Said, m, sentences
from fivehundred_words.typed import fold_text

from . import limits
from .refusals import BadRequest
from .terms import DEFAULT_LEVEL, Level, RulesJson


class Choice(TypedDict):
    """`suggests` changes other settings' defaults at a new table. `requires` fixes other values."""

    value: Value
    label: Said
    description: Said
    suggests: NotRequired[dict[str, Value]]
    requires: NotRequired[dict[str, Value]]


class Numbers(TypedDict):
    least: int
    most: int
    step: int


class Option(TypedDict):
    """A house rule or a setting. Its first choice is the default.

    It does not apply if, in any of `unless`, each option has one of the values beside it.
    In a slow game, `slow_choices` take the place of `choices`.
    """

    name: str
    title: Said
    choices: list[Choice]
    slow_choices: NotRequired[list[Choice]]
    numbers: NotRequired[Numbers]
    unless: NotRequired[list[dict[str, list[Value]]]]


class OptionGroup(TypedDict):
    name: str
    title: Said
    options: list[str]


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
    groups: list[OptionGroup]
    settings: list[Option]
    levels: list[BotLevel]


class Section(TypedDict):
    title: Said
    text: Said


class Rung(TypedDict):
    bid: Bid
    value: int


class Rulebook(TypedDict):
    """`text` is the rules as a link has them. `notes` says, by option, what its value comes to here."""

    rules: RulesJson
    text: str
    house_rules: list[Said]
    notes: dict[str, Said]
    bids: list[Rung]
    sections: list[Section]
    glossary: list[Section]


_BID_VALUED_BY = {"misere_value": Bid.MISERE, "open_misere_value": Bid.OPEN_MISERE}


def slow_clock(seconds: float) -> Message:
    """In the largest unit that says it exactly."""
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if not seconds % length:
            return m.setting.slow_clock(unit=unit, count=int(seconds // length))
    return m.setting.turn_seconds_label(value=seconds)


def _clock_label(value: float) -> Message:
    return slow_clock(value) if value > limits.TURN_SECONDS else m.setting.turn_seconds_label(value=value)


def _clock_help(value: float) -> Message:
    is_slow = value > limits.TURN_SECONDS
    return m.setting.slow_clock_help() if is_slow else m.setting.turn_seconds_help(value=value)


# The label and the description of any value of each setting, listed or not.
_WORDS: dict[str, tuple[Callable[..., Message], Callable[..., Message]]] = {
    "private": (m.setting.private_label, m.setting.private_help),
    "rated": (m.setting.rated_label, m.setting.rated_help),
    "slow": (m.setting.slow_label, m.setting.slow_help),
    "turn_seconds": (_clock_label, _clock_help),
    "pace": (m.setting.pace_label, m.setting.pace_help),
    "hints": (m.setting.hints_label, m.setting.hints_help),
    "take_backs": (m.setting.take_backs_label, m.setting.take_backs_help),
    "spectators": (m.setting.spectators_label, m.setting.spectators_help),
}


def choice_of(setting: str, value: Value) -> Choice:
    label, description = _WORDS[setting]
    choice = Choice(value=value, label=label(value=value), description=description(value=value))
    if setting == "private" and value:
        choice["suggests"] = {"turn_seconds": 0, "take_backs": True}
    if setting == "slow" and value:
        choice["suggests"] = {"turn_seconds": limits.USUAL_SLOW_TURN}
    if setting == "rated" and value:
        choice["requires"] = {"hints": False, "take_backs": False}
    return choice


def _setting(name: str, title: Message, *values: Value, slow: tuple[Value, ...] = ()) -> Option:
    setting = Option(name=name, title=title, choices=[choice_of(name, value) for value in values])
    if slow:
        setting["slow_choices"] = [choice_of(name, value) for value in slow]
    return setting


_SLOW_CLOCKS = (limits.USUAL_SLOW_TURN, 0, *(hours * 3600 for hours in (1, 4, 12, 48, 72, 168)))


SETTINGS = [
    _setting("private", m.setting.private(), False, True),
    _setting("rated", m.setting.rated(), False, True),
    _setting("slow", m.setting.slow(), False, True),
    _setting("turn_seconds", m.setting.turn_seconds(), 45, 0, 15, 30, 90, 300, slow=_SLOW_CLOCKS),
    _setting("pace", m.setting.pace(), "normal", "relaxed", "instant"),
    _setting("hints", m.setting.hints(), "auto", True, False),
    _setting("take_backs", m.setting.take_backs(), False, True),
    _setting("spectators", m.setting.spectators(), True, False),
]


def _rule_choice(option: str, choice: options.Choice) -> Choice:
    published = Choice(value=choice.value, label=choice.label, description=choice.description)
    if option == "players":
        published["requires"] = fixed_by_players(choice.value)
    return published


def _rule(option: options.Option) -> Option:
    choices = [_rule_choice(option.name, choice) for choice in option.choices]
    published = Option(name=option.name, title=option.title, choices=choices)
    if option.name in _BID_VALUED_BY:
        published["numbers"] = Numbers(
            least=option.numbers[0], most=option.numbers[-1], step=option.numbers.step
        )
    if option.unless:
        published["unless"] = [{name: list(among) for name, among in each.items()} for each in option.unless]
    return published


def catalogue(default: Rules) -> Catalogue:
    return Catalogue(
        default=default.to_dict(),
        presets=[
            Preset(name=p.name, label=p.label, description=p.description, rules=Rules.of(p.name).to_dict())
            for p in PRESETS
        ],
        options=[_rule(option) for option in OPTIONS],
        groups=[OptionGroup(name=g.name, title=g.title, options=list(g.options)) for g in GROUPS],
        settings=SETTINGS,
        levels=[
            BotLevel(
                name=level,
                label=m.form.level(value=level),
                description=m.setting.level_help(level=level),
                default=level == DEFAULT_LEVEL,
            )
            for level in get_args(Level)
        ],
    )


def changed(rules: Rules, typed: str | None) -> Rules:
    try:
        return rules.changed(typed) if typed else rules
    except InvalidRules as error:
        raise BadRequest(error.message) from None


def rulebook(rules: Rules, language: str) -> Rulebook:
    """The glossary is in the alphabetical order of that language."""
    terms = sorted(GLOSSARY, key=lambda term: fold_text(term.text(language)))
    return Rulebook(
        rules=rules.to_dict(),
        text=rules.to_text(),
        house_rules=list(rules.differences),
        notes={name: place_of(rules, bid) for name, bid in _BID_VALUED_BY.items() if bid in rules.terms},
        bids=[Rung(bid=bid, value=rules.value_of(bid)) for bid in rules.ladder],
        sections=[Section(title=title, text=sentences(*said)) for title, said in describe(rules).items()],
        glossary=[Section(title=term, text=GLOSSARY[term]) for term in terms],
    )
