"""Parses seats and table settings, as typed after a command."""

import re
from collections.abc import Sequence
from contextlib import suppress

from fivehundred_client.protocol import Option, View
from fivehundred_words import Message, either, m
from fivehundred_words.typed import fold_text, spellings

from ..errors import Problem
from ..words.language import is_typed, t
from ..words.parsing import read_call_link, read_clock, time_units
from ..words.table import find_seat
from .registry import shown

_LINK = re.compile(r"https?://\S+")


def read_seat(typed: str, view: View) -> int:
    """A point of the compass, its initials, a seat's number, or the name of who sits there."""
    word = typed.strip().casefold()
    players, places = view["seats"], view["settings"]["seat_names"]
    if (found := find_seat(word, places)) is not None:
        return found
    named = [seat for seat, player in enumerate(players) if player and player["name"].casefold() == word]
    if len(named) != 1:
        raise Problem(t.lobby.which_seat(seats=either(places)))
    return named[0]


def read_two_seats(typed: str, view: View, own: int | None) -> list[int]:
    """`east south` or `Ben and Sam (2)`. One seat alone is paired with the player's own."""
    words = typed.replace(",", " ").split()
    for split in range(1, len(words)):
        for skip in (0, 1) if is_typed(words[split], m.typed_lobby.between()) else (0,):
            with suppress(Problem):
                return [read_seat(" ".join(half), view) for half in (words[:split], words[split + skip :])]
    with suppress(Problem):
        if own is not None:
            return [own, read_seat(typed, view)]
    raise Problem(t.lobby.which_two())


def read_switch(name: str, typed: str) -> bool:
    return bool(_read_choice(name, [True, False], fold_text(typed)))


def read_settings(typed: str, published: list[Option]) -> tuple[dict[str, object], str]:
    """The table's settings among the words, and the rest, which are house rules or a link to some."""
    settings: dict[str, object] = {}
    if call := re.search(rf"{_word('call_link')}\s*[=:\s]\s*(\S*[^\s,]|)", typed, re.IGNORECASE):
        settings["call_link"], typed = read_call_link(call[1]), typed.replace(call[0], ",")
    links, typed = _LINK.findall(typed), _LINK.sub(",", typed)
    if named := re.search(rf"""{_word("name")}\s*[=:]\s*(["“«][^"”»]*["”»]|[^\s,]*)""", typed, re.IGNORECASE):
        settings["name"], typed = named[1].strip('"“”«»').strip(), typed.replace(named[0], ",")
    text = re.sub(r"\s*[=:]\s*", "=", re.sub('["“”«»]', "", fold_text(typed)))
    text = re.sub(f"{_word('rules')}=", ",", re.sub(_word("public"), "private=no", text))
    # `1 day` is a clock by itself, but `7 h` may be a bid.
    units = "|".join(unit for unit in time_units() if len(unit) > 1)
    text = re.sub(
        rf"(?:{_word('turn_seconds')}[=\s]|(?<![=\w]))([0-9.]+) ?({units})\b", r"turn_seconds=\1\2", text
    )
    for option in published:
        name, values = option["name"], [choice["value"] for choice in option["choices"]]
        for value in values:
            if isinstance(value, str):  # Such as `relaxed`, which is a setting by itself.
                text = re.sub(_word(value), f"{name}={value}", text)
        pattern = rf"({_word('no')}\s+)?{_word(name)}(?:=([^\s,]*))?"
        for no, given in re.findall(pattern, text):
            word = "no" if no else given or "yes"
            settings |= (
                read_clock(word) if name == "turn_seconds" else {name: _read_choice(name, values, word)}
            )
        text = re.sub(pattern, ",", text)
    return settings, ", ".join([*links, *filter(None, map(str.strip, text.split(",")))])


def spelt_value(value: object) -> str:
    return {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value).lower()


def _word(name: str) -> str:
    """A pattern for one of the protocol's names in any language, where it is not the value after a `=`."""
    ways = sorted({name, *spellings(f"typed_setting.{name}")}, key=len, reverse=True)
    patterns = ("[ _-]?".join(map(re.escape, re.split("[ _-]", way))) for way in ways)
    return rf"(?<![=\w])(?:{'|'.join(patterns)})\b"


def _read_choice(name: str, values: Sequence[object], typed: str) -> object:
    choices = {spelt_value(value): value for value in values}
    for word, value in choices.items():
        if re.fullmatch(_word(word), typed):
            return value
    called, *words = (shown(Message(f"typed_setting.{word}")) or word for word in (name, *choices))
    raise Problem(t.lobby.can_be(name=called, choices=either(words)))
