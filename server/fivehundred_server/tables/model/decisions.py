"""Putting a command to its decision, which gives a change, None for a repeat, or raises a refusal."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar, get_args

from fivehundred_words import m

from ...protocol import commands as c
from ...protocol.refusals import BadRequest, Forbidden
from ...protocol.users import Person
from ..entries import Change
from .table import Stage, Table

Decision = TypeVar("Decision", bound=Callable[[Table, Person, Any], Change | None])

_DECISIONS: dict[type[c.Command], Callable[[Table, Person, Any], Change | None]] = {}
STAGES: dict[type[c.Command], Collection[Stage]] = {}
_WITH_SEATS = {each for each in c.COMMANDS.values() if {"seat", "seats"}.intersection(each.__struct_fields__)}


def decides(*commands: type[c.Command], stages: Collection[Stage] = ()) -> Callable[[Decision], Decision]:
    """`stages` are the only ones at which the commands can be allowed, and so worth listing as actions."""

    def register(decision: Decision) -> Decision:
        STAGES.update(dict.fromkeys(commands, stages or get_args(Stage)))
        _DECISIONS.update(dict.fromkeys(commands, decision))
        return decision

    return register


def decide(table: Table, caller: Person, command: c.Command) -> Change | None:
    if (kind := type(command)) not in table.kind.commands:
        raise Forbidden(table.kind.why_not)
    if kind in _WITH_SEATS:
        named = getattr(command, "seats", None) or (getattr(command, "seat", None) or 0,)
        if max(named) >= len(table.seats):
            raise BadRequest(m.refusal.no_such_seat(last=len(table.seats) - 1))
    return _DECISIONS[kind](table, caller, command)
