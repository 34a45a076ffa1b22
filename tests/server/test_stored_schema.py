"""Entries are stored in the model's own types, so a rename there would break what users have stored.

If this fails, raise the log's format and upgrade older entries. Then run this module to freeze it again.
"""

from pathlib import Path

from msgspec import NODEFAULT, inspect

from fivehundred_server.logs.codec import Entry
from fivehundred_server.pads.archive import CODEC as PADS
from fivehundred_server.tables.codec import CODEC as TABLES
from fivehundred_server.tables.codec import Snapshot
from fivehundred_server.tournaments.archive import CODEC as TOURNAMENTS

FROZEN = Path(__file__).with_name("stored_schema.txt")


def spelt(shape, named):
    """A type, with no name of a Python class that is not stored. `named` gathers those that have parts."""
    match shape:
        case inspect.StructType() | inspect.DataclassType() | inspect.NamedTupleType():
            name = getattr(shape, "tag", None) or shape.cls.__name__
            named[name] = [
                f"{field.encode_name}: {spelt(field.type, named)}"
                + ("" if field.default is NODEFAULT else f" = {field.default!r}")
                for field in shape.fields
            ]
            return name
        case inspect.EnumType():
            named[shape.cls.__name__] = [" ".join(sorted(member.value for member in shape.cls))]
            return shape.cls.__name__
        case inspect.LiteralType():
            return " | ".join(map(repr, shape.values))
        case inspect.UnionType():
            return " | ".join(sorted(spelt(each, named) for each in shape.types))
        case inspect.TupleType():
            return f"[{', '.join(spelt(each, named) for each in shape.item_types)}]"
        case inspect.CollectionType():
            return f"[{spelt(shape.item_type, named)}, ...]"
        case inspect.DictType():
            return f"{{{spelt(shape.key_type, named)}: {spelt(shape.value_type, named)}}}"
    return type(shape).__name__.removesuffix("Type").lower()


def schema():
    lines = []
    for title, codec, more in (
        ("table", TABLES, [Snapshot]),
        ("tournament", TOURNAMENTS, []),
        ("pad", PADS, []),
    ):
        named = {}
        for shape in inspect.multi_type_info([Entry[codec.changes], *more]):
            spelt(shape, named)
        lines.append(f"# A {title}'s log, format {codec.format}")
        for name, parts in sorted(named.items()):
            lines += [name.partition("[")[0], *(f"    {part}" for part in parts)]
    return "\n".join(lines) + "\n"


def test_what_is_stored_keeps_its_names_types_and_defaults():
    assert schema() == FROZEN.read_text()


if __name__ == "__main__":
    FROZEN.write_text(schema())
