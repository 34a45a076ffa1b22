"""Deciding a tournament's settings."""

from msgspec.structs import astuple, replace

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
_SETTINGS: tuple[str, ...] = e.Settings.__struct_fields__
_PLAYERS = 4


def create(director: Person, command: c.Create, default_rules: Rules, series: str) -> e.Created:
    chosen = {"name": default_name(director), **_DEFAULTS, **command.given(_SETTINGS)}
    chosen["rules"] = _rules(command, default_rules).to_dict()
    return created(director, e.Settings(**chosen), series)


def created(director: Person, settings: e.Settings, series: str) -> e.Created:
    return e.Created(as_user(director), settings, series, new_tournament_id())


def default_name(director: Person | None) -> str:
    return named_after(None if director and director.name == DELETED_NAME else director, "club night")


def following_director(settings: e.Settings, old: Person, new: Person) -> e.Settings:
    """A name that nobody chose follows the director, so that it never outlasts a user who has gone."""
    return replace(settings, name=default_name(new)) if settings.name == default_name(old) else settings


def changed(settings: e.Settings, command: c.Configure) -> e.Settings:
    return replace(settings, **command.given(_SETTINGS))


def as_user(person: Person) -> e.User:
    return e.User(*astuple(person))


def _rules(command: c.Create, default: Rules) -> Rules:
    rules = command.rules.rules if command.rules else default if default.players == _PLAYERS else Rules()
    if rules.players != _PLAYERS:
        raise BadRequest(f"A tournament is four-handed, and these rules are for {rules.players}.")
    is_duplicate = command.format == "duplicate"
    if is_duplicate and command.target is not None:
        raise BadRequest("A duplicate has no target, since every table must play the same hands.")
    fixed = {"hands": command.hands, "target": "none" if command.target is None else command.target}
    try:
        return Rules.from_dict(rules.to_dict() | fixed | ({"thrown_in": "counts"} if is_duplicate else {}))
    except InvalidRules as error:
        raise BadRequest(error.message) from None
