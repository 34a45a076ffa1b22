"""Deciding a tournament's settings."""

from typing import Any

from msgspec.structs import asdict, astuple, replace

from fivehundred import InvalidRules, Rules

from ...protocol import tournament_commands as c
from ...protocol.ids import new_tournament_id
from ...protocol.refusals import BadRequest
from ...protocol.terms import DEFAULT_LEVEL
from ...protocol.users import DELETED_NAME, Person
from ...tables.model.names import named_after
from .. import entries as e

_DEFAULTS = {
    "level": DEFAULT_LEVEL, "turn_seconds": 60, "pace": "normal", "private": False, "minutes": 0,
    "break_seconds": 0, "byes": False, "accounts_only": False, "best": 6,
}  # fmt: skip
_PLAYERS = 4


def create(director: Person, command: c.Create, default_rules: Rules, series: str) -> e.Created:
    name = default_name(director)
    given = {"name": name, **_DEFAULTS, **_given(command), "rules": _rules(command, default_rules).to_dict()}
    return created(director, e.Settings(**given), series)


def created(director: Person, settings: e.Settings, series: str) -> e.Created:
    return e.Created(as_user(director), settings, series, new_tournament_id())


def default_name(director: Person | None) -> str:
    return named_after(None if director and director.name == DELETED_NAME else director, "club night")


def following_director(settings: e.Settings, old: Person, new: Person) -> e.Settings:
    """A name that nobody chose follows the director, so that it never outlasts a user who has gone."""
    return replace(settings, name=default_name(new)) if settings.name == default_name(old) else settings


def changed(settings: e.Settings, command: c.Configure) -> e.Settings:
    return replace(settings, **_given(command))


def as_user(person: Person) -> e.User:
    return e.User(*astuple(person))


def _given(command: c.Changeable) -> dict[str, Any]:
    given = {
        n: value
        for n, value in asdict(command).items()
        if value is not None and n in e.Settings.__struct_fields__
    }
    return {name: int(v) if isinstance(v, float) and v.is_integer() else v for name, v in given.items()}


def _rules(command: c.Create, default: Rules) -> Rules:
    if command.rules and command.rules.rules.players != _PLAYERS:
        raise BadRequest(
            f"A tournament is four-handed, and these rules are for {command.rules.rules.players}."
        )
    is_duplicate = command.format == "duplicate"
    if is_duplicate and command.target is not None:
        raise BadRequest("A duplicate has no target, since every table must play the same hands.")
    rules = command.rules.rules if command.rules else default if default.players == _PLAYERS else Rules()
    fixed = {"hands": command.hands, "target": "none" if command.target is None else command.target}
    try:
        return Rules.from_dict(rules.to_dict() | fixed | ({"thrown_in": "counts"} if is_duplicate else {}))
    except InvalidRules as error:
        raise BadRequest(str(error)) from None
