"""What each viewer may do. No policy is here: each command is put to the decision that would judge it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple, get_args

from msgspec.structs import asdict, fields

from fivehundred_words import Text

from ...protocol import commands as c
from ...protocol.refusals import Refusal
from ...protocol.updates import Action, ActionName
from ...protocol.users import Person
from ...protocol.wording import ENCODERS
from ..model.decisions import STAGES, decide
from ..model.settings import changeable
from ..model.table import Stage, Table
from .labels import labelled, labelled_blind
from .prompts import Prompts

_Candidate = tuple[Action, c.Command]

# For fields that are the user's to choose, values that change nothing.
_PLACEHOLDERS: dict[str, Any] = {"seats": (0, 0), "user": ""}
_WAYS_TO_A_SEAT = (c.Join, c.AskSeat, c.Knock)


class Choices(NamedTuple):
    """A viewer's `actions`, their `prompts` if they asked for them, and their other own fields, as JSON."""

    actions: bytes = b""
    prompts: bytes = b""
    trailer: bytes = b""


class ActionLists:
    """Every viewer's actions at one table, encoded on demand."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._known = {person.id for person in (*table.everyone, *table.banned)} | dict(table.unseated).keys()
        self._encoded: dict[tuple[object, ...], Choices] = {}
        stage = table.stage
        particular = (each for each in map(_candidate, _particular(table)) if stage in STAGES[type(each[1])])
        self._candidates = (*_usual(stage, len(table.seats)), *particular)

    def choices(self, person: Person, language: str, prompted: bool, may_follow: bool) -> Choices:
        """`may_follow` says that there is a rematch, and that this viewer may be told where."""
        # Strangers to the table differ only in whether they have an account, so a crowd shares a few lists.
        who = person.id if person.id in self._known else ""
        key = (who, person.can_be_rated, language, prompted, may_follow)
        if (found := self._encoded.get(key)) is None:
            table, encode = self._table, ENCODERS[language]
            actions, reason, prompts = self.of(person), self._why_not_sit(person), b""
            if prompted:
                actions = [labelled(table, person, action) for action in actions]
                prompts = encode(Prompts(table, person, actions).all(reason, may_follow=may_follow))
            trailer = b',"cannot_sit":' + encode(reason) if reason else b""
            trailer += b',"next_table":' + encode(table.rematch_id) if may_follow else b""
            found = self._encoded[key] = Choices(encode(actions), prompts, trailer)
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

    def ways_to_a_seat(self, person: Person, prompted: bool) -> list[Action]:
        """For someone who may not watch, so no label names a player."""
        ways = [action for action in self.of(person) if c.COMMANDS[action.command] in _WAYS_TO_A_SEAT]
        return [labelled_blind(self._table, action) for action in ways] if prompted else ways

    def _why_not_sit(self, person: Person) -> Text | None:
        if self._table.seat_of(person.id) is None and self._table.free_seats:
            try:
                decide(self._table, person, c.Join(table=""))
            except Refusal as refusal:
                return refusal.message
        return None


@cache
def _usual(stage: Stage, seats: int) -> list[_Candidate]:
    """The commands that need no field, and then those that need only a seat."""
    plain, by_seat = [], []
    for name in get_args(ActionName):
        shape = c.COMMANDS[name]
        required = {field.name for field in fields(shape) if field.required} - {"table"}
        if stage in STAGES[shape] and shape not in (c.Remove, c.Configure, c.AutoPlay):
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
    if table.kind.plays_forced_cards:
        yield from (Action("table.auto_play", on=each) for each in (True, False))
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
