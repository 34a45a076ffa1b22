"""Parses seats and table settings, as typed after a command."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress

from fivehundred_client.protocol import (
    Option,
    View,
)

from ..errors import Problem
from ..words.seating import find_seat
from ..words.text import listed

_SWITCHES = {"yes": True, "on": True, "true": True, "no": False, "off": False, "false": False}
_ALIASES = {"clock": "turn_seconds", "takebacks": "take_backs"}
_QUOTED = '["“][^"”]*["”]'


def read_seat(typed: str, view: View) -> int:
    """A point of the compass, its initials, a seat's number, or the name of who sits there."""
    word = typed.strip().casefold()
    players, places = view["seats"], view["settings"]["seat_names"]
    if (found := find_seat(word, places)) is not None:
        return found
    named = [seat for seat, player in enumerate(players) if player and player["name"].casefold() == word]
    if len(named) != 1:
        raise Problem(f"Which seat? Add {listed(places, 'or').lower()}.")
    return named[0]


def read_two_seats(typed: str, view: View, own: int | None) -> list[int]:
    """`east south` or `Ben and Sam (2)`. One seat alone is paired with the player's own."""
    words = typed.replace(",", " ").split()
    for split in range(1, len(words)):
        for skip in (0, 1) if words[split].lower() in ("and", "with") else (0,):
            with suppress(Problem):
                return [read_seat(" ".join(half), view) for half in (words[:split], words[split + skip :])]
    with suppress(Problem):
        if own is not None:
            return [own, read_seat(typed, view)]
    raise Problem("Which two? Add their names or seats, such as: swap east south")


def without_ending(typed: str, *endings: str) -> tuple[str, str | None]:
    """`Ben for good` as `Ben` and `for good`. The second is None if the text has none of the endings."""
    text = " ".join(typed.split())
    for ending in endings:
        if f" {text.lower()}".endswith(f" {ending}"):
            return text[: -len(ending)].rstrip(" ,"), ending
    return text, None


def read_switch(name: str, typed: str) -> bool:
    if typed.lower() not in _SWITCHES:
        raise Problem(f"{name} is either on or off.")
    return _SWITCHES[typed.lower()]


def read_settings(typed: str, published: list[Option]) -> tuple[dict[str, object], list[str]]:
    """The table's settings among the words, and the phrases between them, which are house rules."""
    options = {option["name"]: option for option in published}
    shorthand = _shorthand(published)
    settings: dict[str, object] = {}
    phrases: list[list[str]] = [[]]
    for word in re.findall(rf"(?:{_QUOTED}|[^\s,])+|,", _tidied(typed, options)):
        name, _, value = shorthand.get(word.lower(), word).partition("=")
        name, value = name.lower().replace("-", "_"), value.strip('"“”')
        name = _ALIASES.get(name, name)
        if name == "name":
            settings[name] = value
        elif name == "turn_seconds":
            settings[name] = _seconds(value.lower())
        elif name in options:
            settings[name] = _read_choice(options[name], value.lower())
        elif name == "rules":
            phrases.append([value] if value else [])
        elif word != ",":
            phrases[-1].append(word)
            continue
        phrases.append([])
    return settings, [" ".join(phrase) for phrase in phrases if phrase]


def _tidied(typed: str, options: Collection[str]) -> str:
    """`clock: 30` as `clock=30`, and `no take backs` as `take_backs=no`. What is in quotes stays."""
    names = "|".join(name.replace("_", "[ _-]?") for name in (*options, *_ALIASES))

    def tidy(found: re.Match[str]) -> str:
        if not found["name"]:
            return found["quoted"] or f"={found['value'] or ''}"
        return re.sub("[ -]", "_", found["name"]) + "=no" * bool(found["no"])

    pattern = rf"(?P<quoted>{_QUOTED})|\s*[=:]\s*(?P<value>no\b)?|\b(?P<no>no\s+)?(?P<name>{names})\b"
    return re.sub(pattern, tidy, typed, flags=re.IGNORECASE)


def amended_rules(current: Mapping[str, object], phrases: list[str], presets: Collection[str]) -> str:
    """Options change the current rules. A preset starts from scratch, but for how many play."""
    words = "_".join(["", *re.findall(r"\w+", " ".join(phrases).casefold().replace("é", "e")), ""])
    if "_default_" in words:
        current = {}
    elif any(f"_{preset}_" in words for preset in presets):
        current = {name: current[name] for name in ("players", "teams") if name in current}
    if "_players_" in words:
        current = {name: value for name, value in current.items() if name != "teams"}
    return ", ".join([f"{name}={spelt_value(value)}" for name, value in current.items()] + phrases)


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
