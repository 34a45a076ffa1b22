"""Parses seats and table settings, as typed after a command."""

import re
from collections.abc import Mapping

from fivehundred_client.protocol import (
    Option,
    View,
)

from ..errors import Problem
from ..words.text import SEAT_NAMES, listed

_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_ALIASES = {"clock": "turn_seconds", "takebacks": "take_backs"}


def read_seat(typed: str, view: View | None = None) -> int:
    """A point of the compass, its initial, or the name of who sits there."""
    word = typed.strip().casefold()
    for seat, place in enumerate(SEAT_NAMES):
        if word in (place.lower(), place[0].lower()):
            return seat
    players = view["seats"] if view else []
    named = [seat for seat, player in enumerate(players) if player and player["name"].casefold() == word]
    if len(named) != 1:
        raise Problem("Which seat? Add north, east, south or west.")
    return named[0]


def read_switch(name: str, typed: str) -> bool:
    if typed.lower() not in _SWITCHES:
        raise Problem(f"{name} is either on or off.")
    return _SWITCHES[typed.lower()]


def read_settings(typed: str, published: list[Option]) -> tuple[dict[str, object], list[str]]:
    """The table's settings among the words, and the other words, which are house rules."""
    options = {option["name"]: option for option in published}
    shorthand = _shorthand(published)
    settings: dict[str, object] = {}
    rules = []
    for word in re.findall(r'(?:["“][^"”]*["”]|[^\s,])+', re.sub(r"\s*=\s*", "=", typed)):
        name, _, value = shorthand.get(word.lower(), word).partition("=")
        name, value = name.lower().replace("-", "_"), value.strip('"“”')
        name = _ALIASES.get(name, name)
        if name == "name":
            settings[name] = value
        elif name == "turn_seconds":
            settings[name] = _seconds(value.lower())
        elif name in options:
            settings[name] = _read_choice(options[name], value.lower())
        elif name != "rules":
            rules.append(word)
        elif value:
            rules.append(value)
    return settings, rules


def amended_rules(current: Mapping[str, object], words: list[str]) -> str:
    """Options change the current rules. A preset starts from scratch."""
    if all("=" in word for word in words):
        words = [f"{name}={spelt_value(value)}" for name, value in current.items()] + words
    return ", ".join(words)


def spelt_value(value: object) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value).lower()


def _shorthand(published: list[Option]) -> dict[str, str]:
    """Words that are a setting by themselves, such as `rated` and `relaxed`."""
    words = {"public": "private=no"}
    for option in published:
        for choice in option["choices"]:
            if choice["value"] is True:
                words[option["name"]] = f"{option['name']}=yes"
            elif isinstance(choice["value"], str):
                words[choice["value"]] = f"{option['name']}={choice['value']}"
    return words


def _read_choice(option: Option, typed: str) -> object:
    spellings: dict[str, object] = {}
    for choice in option["choices"]:
        value = choice["value"]
        spellings[("on" if value else "off") if isinstance(value, bool) else str(value)] = value
    word = ("on" if _SWITCHES[typed] else "off") if typed in _SWITCHES else typed
    if word not in spellings:
        choices = sorted(spellings, key=lambda each: (each != "on", each != "off"))
        raise Problem(f"{option['name']} can be {listed(choices, 'or')}.")
    return spellings[word]


def _seconds(typed: str) -> int:
    if typed in ("none", "no", "off"):
        return 0
    if not re.fullmatch(r"[0-9]{1,6}s?", typed):
        raise Problem("The clock is a number of seconds, such as clock=30, or clock=none.")
    return int(typed.removesuffix("s"))
