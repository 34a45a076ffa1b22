"""Putting a command to its decision, which gives a change, None for a repeat, or raises a refusal."""

from collections.abc import Callable
from typing import Any, TypeVar

from ...protocol import commands as c
from ...protocol.refusals import BadRequest, Forbidden
from ...protocol.users import Person
from ..entries import Change
from .table import Table

Decision = TypeVar("Decision", bound=Callable[[Table, Person, Any], Change | None])

_DECISIONS: dict[type[c.Command], Callable[[Table, Person, Any], Change | None]] = {}
_WITH_SEATS = {each for each in c.COMMANDS.values() if {"seat", "seats"}.intersection(each.__struct_fields__)}


def decides(*commands: type[c.Command]) -> Callable[[Decision], Decision]:
    def register(decision: Decision) -> Decision:
        _DECISIONS.update(dict.fromkeys(commands, decision))
        return decision

    return register


def decide(table: Table, caller: Person, command: c.Command) -> Change | None:
    if (kind := type(command)) not in table.kind.commands:
        raise Forbidden(table.kind.why_not)
    if kind in _WITH_SEATS:
        named = getattr(command, "seats", None) or (getattr(command, "seat", None) or 0,)
        if max(named) >= len(table.seats):
            raise BadRequest(f"This table's seats are numbered from 0 to {len(table.seats) - 1}.")
    return _DECISIONS[kind](table, caller, command)
