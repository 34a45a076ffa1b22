"""What each viewer may do. No policy is here: each command is put to the decision that would judge it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

from msgspec.json import encode

from ...protocol import commands as c
from ...protocol.refusals import Refusal
from ...protocol.updates import Action, ActionName
from ...protocol.users import Person
from ..model.decisions import decide
from ..model.settings import changeable
from ..model.table import Table

_PLAIN: tuple[ActionName, ...] = (
    "table.join", "table.ready", "table.fill", "table.back", "table.pause", "table.resume", "table.leave",
    "table.rematch", "table.draw", "table.knock",
)  # fmt: skip
_BY_SEAT: tuple[ActionName, ...] = (
    "table.join", "table.change_seat", "table.add_bot", "table.stand_in", "table.ask_seat",
)  # fmt: skip
# For fields that are the user's to choose, values that change nothing.
_PLACEHOLDERS: dict[str, Any] = {"seats": (0, 0), "user": ""}


class ActionLists:
    """Every viewer's actions at one table, encoded on demand."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._encoded: dict[tuple[str, bool], tuple[bytes, bytes]] = {}

    def json(self, person: Person) -> tuple[bytes, bytes]:
        """An update's `actions`, and its field `cannot_sit` if it has one."""
        # Strangers to the table differ only in whether they have an account, so a crowd shares two lists.
        key = (person.id if person.id in self._known else "", person.can_be_rated)
        if (found := self._encoded.get(key)) is None:
            reason = self._why_not_sit(person)
            found = encode(self.of(person)), b',"cannot_sit":' + encode(reason) if reason else b""
            self._encoded[key] = found
        return found

    def of(self, person: Person) -> list[Action]:
        table, number = self._table, self._table.seat_of(person.id)
        caller = person if number is None else table.at(number).person
        return [
            action
            for action, command in self._candidates
            # Who is seated keeps their seat, whichever they name.
            if not (number is not None and isinstance(command, c.Join) and command.seat is not None)
            and _is_open(table, caller, action, command)
        ]

    def _why_not_sit(self, person: Person) -> str | None:
        if self._table.free_seats and self._table.seat_of(person.id) is None:
            try:
                decide(self._table, person, _command(Action("table.join")))
            except Refusal as refusal:
                return str(refusal)
        return None

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(person.id for person in (*self._table.everyone, *self._table.banned))

    @cached_property
    def _candidates(self) -> list[tuple[Action, c.Command]]:
        return [(action, _command(action)) for action in _candidates(self._table)]


def _candidates(table: Table) -> Iterator[Action]:
    yield from map(Action, _PLAIN)
    yield Action("table.go_on", turn=table.turn)
    for number, seat in enumerate(table.seats):
        yield from (Action(name, seat=number) for name in _BY_SEAT)
        if seat:
            yield Action("table.remove", seat=number, user=seat.person.id)
        if seat and seat.asked_by:
            for accept in (True, False):
                yield Action("table.answer_seat", seat=number, user=seat.asked_by.id, accept=accept)
    for accept in (True, False):
        if table.knocking:
            yield Action("table.answer_knock", user=table.knocking.id, accept=accept)
    if not table.rematched and table.settings.rules.variant.partners_of(0):
        yield Action("table.rematch", partners="rotate")
    yield from (Action("table.readmit", user=person.id) for person in table.banned)
    yield Action("table.remove", needs=("user",))
    yield Action("table.invite", needs=("user",))
    yield Action("table.swap", needs=("seats",))
    yield Action("table.configure", needs=changeable(table))


@lru_cache(maxsize=1024)
def _command(action: Action) -> c.Command:
    fields = {
        name: value
        for name in ("seat", "user", "accept", "turn", "partners")
        if (value := getattr(action, name)) is not None
    }
    fields |= {name: value for name, value in _PLACEHOLDERS.items() if name in (action.needs or ())}
    return c.COMMANDS[action.command](table="", **fields)


def _is_open(table: Table, caller: Person, action: Action, command: c.Command) -> bool:
    try:
        # A rematch that has been made is still worth going to.
        return (
            decide(table, caller, command) is not None or bool(action.needs) or isinstance(command, c.Rematch)
        )
    except Refusal:
        return False
