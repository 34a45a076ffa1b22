"""Write the clients' types from the server's own: `.venv/bin/python scripts/wire_types.py`."""

import json
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args, get_type_hints

from msgspec import inspect

from fivehundred import Bid, Card, Suit
from fivehundred.question import HandAdvice
from fivehundred.records.review import Review
from fivehundred_server.archive import shapes as archive
from fivehundred_server.http import shapes as http
from fivehundred_server.practice.mistakes import Mistakes
from fivehundred_server.protocol import (
    advice,
    catalogue,
    course,
    daily,
    exercises,
    groups,
    habits,
    operating,
    pads,
    puzzles,
    tournaments,
)
from fivehundred_server.protocol import updates as wire
from fivehundred_server.protocol.decoding import COMMANDS
from fivehundred_server.protocol.push import PushKey

ROOT = Path(__file__).resolve().parent.parent

SENT = (
    wire.View, wire.You, wire.History, wire.Row, wire.Action, wire.Prompt, wire.Notice, Review,
    archive.Profile, archive.PastGames, archive.Leaderboard, archive.Replay, archive.GameResult,
    archive.ReviewProgress,
    http.Me, http.SignedIn, http.ServerInfo, catalogue.Catalogue, catalogue.Rulebook,
    http.GameRecord, http.Failure, tournaments.Tournament, tournaments.OwnPart, tournaments.TournamentRow,
    tournaments.Boards, tournaments.Ladder, tournaments.Placings, tournaments.Formats, daily.Daily,
    tournaments.Member, tournaments.FinishedNight, wire.RecentPartner, wire.Invite, wire.Turn,
    pads.Pad, pads.PadRow, PushKey,
    groups.Group, groups.GroupRow, groups.GroupMoved, groups.GroupLeft, groups.Gathering,
    http.MadeGroup, http.DeviceLink, http.DeviceOffer,
    exercises.Try, exercises.Verdict, course.Course, course.LessonStep,
    puzzles.Puzzle, puzzles.PuzzleVerdict, puzzles.PuzzleProgress, habits.Habits,
    advice.QuestionDraft, HandAdvice,
    archive.PointsLost, Mistakes,
    operating.About, operating.Health, operating.ListedTables, operating.Everyone, operating.FoundUsers,
    operating.AbuseReports, operating.ActionLog, operating.OperatorSettings,
)  # fmt: skip
PLAIN = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.CustomType: "Partial<Rules>",  # The only one is a choice of rules.
}
_ANY_EVENT = inspect.type_info(wire.AnyEvent)
Shape = inspect.StructType | inspect.TypedDictType | inspect.DataclassType


def _is_optional(shape: Shape, field: inspect.Field) -> bool:
    """Whether the server leaves this field out at times."""
    if isinstance(shape, inspect.StructType):
        return shape.cls.__struct_config__.omit_defaults and not field.required
    return isinstance(shape, inspect.TypedDictType) and not field.required


class TypeScriptWriter:
    def __init__(self) -> None:
        self.named: dict[str, str] = {}

    def type_of(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.Metadata() if kind == _ANY_EVENT:
                return "TableEvent"
            case inspect.UnionType():
                return " | ".join(dict.fromkeys(map(self.type_of, kind.types)))
            case inspect.ListType() | inspect.VarTupleType():
                item = self.type_of(kind.item_type)
                return f"({item})[]" if "|" in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self.type_of, kind.item_types))}]"
            case inspect.DictType():
                return f"Partial<Record<{self.type_of(kind.key_type)}, {self.type_of(kind.value_type)}>>"
            case inspect.EnumType():
                return self._name(kind.cls, " | ".join(json.dumps(member.value) for member in kind.cls))
            case inspect.StructType() | inspect.TypedDictType() | inspect.DataclassType():
                return self._name(kind.cls, "{\n" + "".join(f"  {f};\n" for f in self.fields(kind)) + "}")
        return PLAIN[type(kind)]

    def fields(self, shape: Shape, *, is_command: bool = False) -> list[str]:
        struct = shape if isinstance(shape, inspect.StructType) else None
        lines = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct and struct.tag else []
        for field in shape.fields:
            name, kind = field.encode_name, self.type_of(field.type)
            optional = _is_optional(shape, field) or (is_command and not field.required)
            lines.append(f"{name}?: {kind.removesuffix(' | null')}" if optional else f"{name}: {kind}")
        return lines

    def _name(self, cls: type, definition: str) -> str:
        if self.named.setdefault(cls.__name__, definition) != definition:
            raise ValueError(f"Two different types are called {cls.__name__}.")
        return cls.__name__


def typescript_source() -> str:
    writer = TypeScriptWriter()
    for shape in SENT:
        writer.type_of(inspect.type_info(shape))
    commands = ""
    for name, command in COMMANDS.items():
        info: Any = inspect.type_info(command)
        fields = "; ".join(writer.fields(info, is_command=True))
        body = f"{{ {fields} }}" if fields else "Record<string, never>"
        commands += f'  "{name}": {body};\n'
    # msgspec cannot describe this union, as one of its members has many tags.
    events = " | ".join(writer.type_of(inspect.type_info(event)) for event in get_args(wire.Event))
    definitions = {**writer.named, "TableEvent": events, "Commands": f"{{\n{commands}}}"}
    heading = "// Written by scripts/wire_types.py from the server's types. Do not edit it.\n"
    return heading + "".join(f"\nexport type {name} = {body};\n" for name, body in definitions.items())


PYTHON_HEADING = """\
\"""The types of what a server sends. At run time each is a plain dict, list or string.

Written by scripts/wire_types.py from the server's types. Do not edit it.
\"""

from typing import Literal, NotRequired, TypedDict
"""
# The server puts these together piece by piece, so it has no type for them.
PYTHON_ENVELOPES = """
class Update(PublicUpdate):
    you: You | None
    actions: list[Action]
    prompts: NotRequired[list[Prompt]]
    history: NotRequired[History]
    next_table: NotRequired[str]
    cannot_sit: NotRequired[str]

class TournamentUpdate(Tournament, OwnPart):
    now: int

class Dismissal(TypedDict):
    table: str
    code: str
    message: str
    id: str

class HintedMove(TypedDict):
    command: Literal["bid", "discard", "play"]
    bid: NotRequired[Bid]
    card: NotRequired[Card]
    cards: NotRequired[list[Card]]
    suit: NotRequired[Suit]
    joker_suit: NotRequired[Suit]
    call: NotRequired[Card]

class Hint(TypedDict):
    hint: HintedMove
    reason: str
"""
ONLY_FOR_THE_PAGE = ("Failure",)
PYTHON_PLAIN = {
    inspect.IntType: "int",
    inspect.FloatType: "float",
    inspect.StrType: "str",
    inspect.BoolType: "bool",
    inspect.NoneType: "None",
}


class PythonWriter:
    """Collects definitions, each after those that it uses."""

    def __init__(self) -> None:
        self.named: dict[str, str] = {}

    def type_of(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.LiteralType() if set(kind.values) == set(get_args(wire.ActionName)):
                return self.define("ActionName", f"ActionName = {_literal(kind.values)}")
            case inspect.LiteralType():
                return _literal(kind.values)
            case inspect.Metadata() if kind == _ANY_EVENT:
                return "Event"
            case inspect.UnionType():
                names = dict.fromkeys(map(self.type_of, kind.types))
                return " | ".join(sorted(names, key=lambda name: name == "None"))
            case inspect.ListType() | inspect.VarTupleType():
                return f"list[{self.type_of(kind.item_type)}]"
            case inspect.TupleType():
                return f"list[{' | '.join(dict.fromkeys(map(self.type_of, kind.item_types)))}]"
            case inspect.DictType():
                return f"dict[{self.type_of(kind.key_type)}, {self.type_of(kind.value_type)}]"
            case inspect.EnumType():
                # Programs build cards and bids from pieces, and the pack depends on the rules.
                values = "str" if kind.cls in (Bid, Card, Suit) else _literal(each.value for each in kind.cls)
                return self.define(kind.cls.__name__, f"{kind.cls.__name__} = {values}")
            case inspect.StructType() | inspect.TypedDictType() | inspect.DataclassType():
                return self.typed_dict(kind.cls.__name__, self.fields(kind))
        return PYTHON_PLAIN[type(kind)]

    def fields(self, shape: Shape) -> list[str]:
        tagged = isinstance(shape, inspect.StructType) and shape.tag and shape
        lines = [f"{tagged.tag_field}: {_literal([tagged.tag])}"] if tagged else []
        for field in shape.fields:
            kind = self.type_of(field.type)
            if _is_optional(shape, field):
                kind = f"NotRequired[{kind.removesuffix(' | None')}]"
            lines.append(f"{field.name}: {kind}")
        return lines

    def typed_dict(self, name: str, fields: Iterable[str]) -> str:
        return self.define(name, "\n    ".join([f"class {name}(TypedDict):", *fields]))

    def define(self, name: str, definition: str) -> str:
        if self.named.setdefault(name, definition) != definition:
            raise ValueError(f"Two different types are called {name}.")
        return name


def _literal(values: Iterable[object]) -> str:
    return f"Literal[{', '.join(map(repr, values))}]"


def python_source() -> str:
    writer = PythonWriter()
    events = " | ".join(writer.type_of(inspect.type_info(event)) for event in get_args(wire.Event))
    writer.define("Event", f"Event = {events}")
    # Field by field, since msgspec cannot describe the union of events.
    writer.typed_dict(
        "PublicUpdate",
        [
            f"{name}: {'list[Event]' if name == 'events' else writer.type_of(inspect.type_info(kind))}"
            for name, kind in get_type_hints(wire.PublicUpdate).items()
        ],
    )
    for shape in SENT:
        if shape.__name__ not in ONLY_FOR_THE_PAGE:
            writer.type_of(inspect.type_info(shape))
    draft = "\n".join([PYTHON_HEADING, *writer.named.values(), PYTHON_ENVELOPES])
    ruff = [sys.executable, "-m", "ruff", "format", "-"]
    return subprocess.check_output(ruff, input=draft, cwd=ROOT, encoding="utf-8")


TARGETS = {
    "clients/web/src/wire.ts": typescript_source,
    "clients/python/fivehundred_client/protocol.py": python_source,
}

if __name__ == "__main__":
    for path, source in TARGETS.items():
        (ROOT / path).write_text(source(), encoding="utf-8")
