"""What each viewer may do. No policy is here: each command is put to the decision that would judge it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, get_args

from msgspec.json import encode
from msgspec.structs import asdict, fields

from ...protocol import commands as c
from ...protocol.refusals import Refusal
from ...protocol.updates import Action, ActionName
from ...protocol.users import Person
from ..model.decisions import STAGES, decide
from ..model.settings import changeable
from ..model.table import Stage, Table

_Candidate = tuple[Action, c.Command]

# For fields that are the user's to choose, values that change nothing.
_PLACEHOLDERS: dict[str, Any] = {"seats": (0, 0), "user": ""}
_WAYS_TO_A_SEAT = (c.Join, c.AskSeat, c.Knock)


class ActionLists:
    """Every viewer's actions at one table, encoded on demand."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._known = {person.id for person in (*table.everyone, *table.banned)}
        self._encoded: dict[tuple[str, bool], tuple[bytes, bytes]] = {}
        stage = table.stage
        particular = (each for each in map(_candidate, _particular(table)) if stage in STAGES[type(each[1])])
        self._candidates = (*_usual(stage, len(table.seats)), *particular)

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
        table, number, found = self._table, self._table.seat_of(person.id), []
        caller = person if number is None else table.at(number).person
        for action, command in self._candidates:
            # Who is seated keeps their seat, whichever they name.
            if number is not None and action.seat is not None and isinstance(command, _WAYS_TO_A_SEAT):
                continue
            try:
                # A rematch that has been made is still worth going to.
                if decide(table, caller, command) or action.needs or type(command) is c.Rematch:
                    found.append(action)
            except Refusal:
                pass
        return found

    def ways_to_a_seat(self, person: Person) -> list[Action]:
        return [action for action in self.of(person) if c.COMMANDS[action.command] in _WAYS_TO_A_SEAT]

    def _why_not_sit(self, person: Person) -> str | None:
        if self._table.seat_of(person.id) is None and self._table.free_seats:
            try:
                decide(self._table, person, c.Join(table=""))
            except Refusal as refusal:
                return str(refusal)
        return None


@cache
def _usual(stage: Stage, seats: int) -> list[_Candidate]:
    """The commands that need no field, and then those that need only a seat."""
    plain, by_seat = [], []
    for name in get_args(ActionName):
        shape = c.COMMANDS[name]
        required = {field.name for field in fields(shape) if field.required} - {"table"}
        if stage in STAGES[shape] and shape not in (c.Remove, c.Configure):
            plain += [Action(name)] * (not required)
            by_seat += [name] * (required <= {"seat"} and "seat" in shape.__struct_fields__)
    return list(map(_candidate, (*plain, *(Action(name, seat) for seat in range(seats) for name in by_seat))))


def _particular(table: Table) -> Iterator[Action]:
    """Those whose fields come from the table, or are the user's to choose."""
    yield Action("table.go_on", turn=table.turn)
    for number, seat in enumerate(table.seats):
        if seat and not table.over:
            yield Action("table.remove", seat=number, user=seat.person.id)
        if seat and seat.asked_by:
            for accept in (True, False):
                yield Action("table.answer_seat", seat=number, user=seat.asked_by.id, accept=accept)
    if table.knocking:
        yield from (
            Action("table.answer_knock", user=table.knocking.id, accept=each) for each in (True, False)
        )
    if not table.rematched and table.settings.rules.variant.partners_of(0):
        yield Action("table.rematch", partners="rotate")
    yield from (Action("table.readmit", user=person.id) for person in table.banned)
    yield Action("table.remove", needs=("user",))
    yield Action("table.invite", needs=("user",))
    yield Action("table.swap", needs=("seats",))
    yield Action("table.configure", needs=changeable(table))


@lru_cache(maxsize=8192)
def _candidate(action: Action) -> _Candidate:
    given = {name: value for name, value in asdict(action).items() if value is not None}
    shape, needs = c.COMMANDS[given.pop("command")], given.pop("needs", ())
    return action, shape(
        table="", **given, **{name: _PLACEHOLDERS[name] for name in _PLACEHOLDERS.keys() & needs}
    )
