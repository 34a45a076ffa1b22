"""Deciding a tournament's settings."""

from typing import Any

from msgspec.structs import astuple, replace

from fivehundred import InvalidRules, Rules
from fivehundred_words import Text, m

from ...protocol import tournament_commands as c
from ...protocol.ids import new_tournament_id
from ...protocol.refusals import BadRequest
from ...protocol.terms import DEFAULT_LEVEL, Format
from ...protocol.users import DELETED_NAME, Person
from ...tables.model.names import with_suffix
from .. import entries as e
from .tournament import Tournament

_DEFAULTS: dict[str, Any] = {
    "level": DEFAULT_LEVEL, "turn_seconds": 60, "pace": "normal", "private": False, "minutes": 0,
    "break_seconds": 0, "byes": False, "accounts_only": False, "best": 6, "name": "",
}  # fmt: skip
_SETTINGS: tuple[str, ...] = e.Settings.__struct_fields__
_PLAYERS = 4
# The formats that can have any but the first value of each of these settings.
FORMATS_WITH: dict[str, tuple[Format, ...]] = {
    "cards": ("progressive", "round_robin", "swiss"),
    "movement": ("progressive",),
    "scoring": ("round_robin", "swiss"),
}
_FIRST_VALUES: dict[str, Any] = {"cards": "online", "movement": "planned", "scoring": "wins"}


def is_private(command: c.Create) -> bool:
    # A hall's night is nothing that a stranger could join, and its list has people who never came here.
    return command.cards == "real" if command.private is None else command.private


def create(director: Person, command: c.Create, default_rules: Rules, series: str) -> e.Created:
    defaults = dict(_DEFAULTS | _FIRST_VALUES, private=is_private(command))
    given: dict[str, Any] = defaults | command.given(_SETTINGS)
    for name, formats in FORMATS_WITH.items():
        if given[name] != _FIRST_VALUES[name] and command.format not in formats:
            raise BadRequest(m.hall.not_in_format(setting=name, format=command.format))
    given["rules"] = _rules(command, default_rules).to_dict()
    return created(director, _consistent(e.Settings(**given)), series)


def created(director: Person, settings: e.Settings, series: str) -> e.Created:
    return e.Created(as_user(director), settings, series, new_tournament_id())


def repeated(director: Person, t: Tournament) -> e.Created:
    return created(director, replace(t.settings, rounds=t.rounds_that_count), t.series)


def title(name: str, director: str | None) -> Text:
    """A night whose name nobody chose is called after its director, for as long as they direct it."""
    return chosen(name, director) or m.night.default_name(
        director=None if director == DELETED_NAME else director
    )


def chosen(name: str, director: str | None) -> str:
    """Empty if it is only a name that an earlier release made up."""
    return "" if name == once_made_up(director or "") else name


def once_made_up(director: str) -> str:
    """What earlier releases stored for a night whose name nobody chose."""
    return with_suffix(director, "'s club night")


def changed(settings: e.Settings, command: c.Configure) -> e.Settings:
    return _consistent(replace(settings, **command.given(_SETTINGS)))


def _consistent(settings: e.Settings) -> e.Settings:
    """No bot can hold real cards."""
    return replace(settings, byes=True) if settings.cards == "real" else settings


def as_user(person: Person) -> e.User:
    return e.User(*astuple(person))


def _rules(command: c.Create, default: Rules) -> Rules:
    rules = command.rules.rules if command.rules else default if default.players == _PLAYERS else Rules()
    if rules.players != _PLAYERS:
        raise BadRequest(m.director.four_handed(players=rules.players))
    is_duplicate = command.format == "duplicate"
    if is_duplicate and command.target is not None:
        raise BadRequest(m.director.no_target())
    fixed = {"hands": command.hands, "target": "none" if command.target is None else command.target}
    if is_duplicate:  # Every table must have the same hands, from the same dealers.
        fixed |= {"thrown_in": "counts", "redealer": "next"}
    try:
        return Rules.from_dict(rules.to_dict() | fixed)
    except InvalidRules as error:
        raise BadRequest(error.message) from None
