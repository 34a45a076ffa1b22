"""Write the page's TypeScript types from the server's own: `.venv/bin/python scripts/wire_types.py`."""

import json
from pathlib import Path
from typing import Any, get_args

from msgspec import inspect

from fivehundred.records.review import Review
from fivehundred_server.archive import shapes as archive
from fivehundred_server.http import shapes as http
from fivehundred_server.protocol import catalogue
from fivehundred_server.protocol import updates as wire
from fivehundred_server.protocol.commands import COMMANDS

TARGET = Path(__file__).resolve().parent.parent / "clients/web/src/wire.ts"

SENT = (
    wire.View, wire.You, wire.History, wire.Row, wire.Action, Review,
    archive.Profile, archive.PastGames, archive.Leaderboard, archive.Replay,
    http.Me, http.SignedIn, http.ServerInfo, catalogue.Catalogue, catalogue.Rulebook,
    http.GameRecord, http.Failure,
)  # fmt: skip
PLAIN = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.CustomType: "Partial<Rules>",  # The only one is a choice of rules.
}
Shape = inspect.StructType | inspect.TypedDictType | inspect.DataclassType


class Writer:
    def __init__(self) -> None:
        self.named: dict[str, str] = {}

    def type_of(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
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
        omits = isinstance(shape, inspect.TypedDictType) or (
            struct and struct.cls.__struct_config__.omit_defaults
        )
        lines = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct and struct.tag else []
        for field in shape.fields:
            kind = self.type_of(field.type)
            optional = (omits or is_command) and not field.required
            lines.append(
                f"{field.name}?: {kind.removesuffix(' | null')}" if optional else f"{field.name}: {kind}"
            )
        return lines

    def _name(self, cls: type, definition: str) -> str:
        if self.named.setdefault(cls.__name__, definition) != definition:
            raise ValueError(f"Two different types are called {cls.__name__}.")
        return cls.__name__


def source() -> str:
    writer = Writer()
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


if __name__ == "__main__":
    TARGET.write_text(source(), encoding="utf-8")
