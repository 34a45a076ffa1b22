"""Seats and table settings, as typed after a command."""

import re

from fivehundred_client import Json

from ..errors import Problem
from ..words.text import SEAT_NAMES

_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_SHORTHAND = {
    "private": "private=yes",
    "public": "private=no",
    "hints": "hints=yes",
    "rated": "rated=yes",
} | {pace: f"pace={pace}" for pace in ("relaxed", "normal", "instant")}


def read_seat(typed: str, view: Json | None = None) -> int:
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


def read_settings(typed: str) -> tuple[Json, list[str]]:
    """The table's settings among the words, and the other words, which are house rules."""
    settings: Json = {}
    rules = []
    for word in re.findall(r'(?:["“][^"”]*["”]|[^\s,])+', re.sub(r"\s*=\s*", "=", typed)):
        name, _, value = _SHORTHAND.get(word.lower(), word).partition("=")
        name, value = name.lower().replace("-", "_"), value.strip('"“”')
        if name == "name":
            settings["name"] = value
        elif name == "pace":
            settings["pace"] = value.lower()
        elif name in ("clock", "turn_seconds"):
            settings["turn_seconds"] = _seconds(value.lower())
        elif name in ("private", "rated", "spectators", "take_backs", "takebacks"):
            settings[name.replace("takebacks", "take_backs")] = read_switch(name, value)
        elif name == "hints":
            settings["hints"] = _hints(value.lower())
        elif name != "rules":
            rules.append(word)
        elif value:
            rules.append(value)
    return settings, rules


def amended_rules(current: Json, words: list[str]) -> str:
    """Options change the current rules. A preset starts from scratch."""
    if all("=" in word for word in words):
        words = [f"{name}={spelt_value(value)}" for name, value in current.items()] + words
    return ", ".join(words)


def spelt_value(value: object) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value).lower()


def _hints(typed: str) -> bool | str:
    if typed not in (*_SWITCHES, "auto"):
        raise Problem("Hints are on, off or auto, which is on while all the people are on one team.")
    return _SWITCHES.get(typed, typed)


def _seconds(typed: str) -> int:
    if typed in ("none", "no", "off"):
        return 0
    if not re.fullmatch(r"[0-9]{1,6}s?", typed):
        raise Problem("The clock is a number of seconds, such as clock=30, or clock=none.")
    return int(typed.removesuffix("s"))
