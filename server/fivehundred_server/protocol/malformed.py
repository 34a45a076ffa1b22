"""Why some JSON is not of the shape that it should be: which field, and what that takes."""

from typing import Any

from msgspec import inspect as i

from fivehundred import Bid, Card, Suit
from fivehundred.notation import quoted
from fivehundred_words import Message, Text, either, m

_NOTATION: dict[type, Message] = {Card: m.takes.card(), Bid: m.takes.bid(), Suit: m.takes.suit()}
_LISTS = (i.ListType, i.VarTupleType, i.TupleType)


def fault(value: Any, kind: i.Type, path: str = "") -> Message | None:
    options = kind.types if isinstance(kind, i.UnionType) else (kind,)
    fitting = next((option for option in options if _fits(value, option)), None)
    if fitting is None:
        return m.request.wrong_field(field=path, takes=_takes(kind))
    if isinstance(fitting, i.StructType):
        return _of_object(value, fitting, path and f"{path}.")
    if isinstance(fitting, _LISTS):
        kinds = fitting.item_types if isinstance(fitting, i.TupleType) else [fitting.item_type] * len(value)
        found = (fault(value[place], each, f"{path}[{place}]") for place, each in enumerate(kinds))
        return next(filter(None, found), None)
    return None


def _of_object(value: dict[str, Any], shape: i.StructType, prefix: str) -> Message | None:
    names = [field.encode_name for field in shape.fields]
    if shape.forbid_unknown_fields and (unknown := [name for name in value if name not in names]):
        return m.request.unknown_field(field=quoted(prefix + unknown[0]), known=names)
    for name, field in zip(names, shape.fields, strict=True):
        if name not in value and field.required:
            return m.request.missing_field(field=prefix + name, takes=_takes(field.type))
        if name in value and (found := fault(value[name], field.type, prefix + name)):
            return found
    return None


def _fits(value: Any, kind: i.Type) -> bool:
    """Whatever it holds."""
    match kind:
        case i.IntType() | i.FloatType():
            is_number = type(value) is int or (type(value) is float and isinstance(kind, i.FloatType))
            return is_number and _within(value, kind.ge, kind.le)
        case i.StrType():
            return isinstance(value, str) and _within(len(value), kind.min_length, kind.max_length)
        case i.ListType() | i.VarTupleType():
            return isinstance(value, list) and _within(len(value), kind.min_length, kind.max_length)
        case i.TupleType():
            return isinstance(value, list) and len(value) == len(kind.item_types)
        case i.LiteralType():
            return value in kind.values
        case i.EnumType():
            return value in list(kind.cls)
        case i.BoolType():
            return isinstance(value, bool)
        case i.NoneType():
            return value is None
        case i.StructType() | i.DictType():
            return isinstance(value, dict)
    return True


def _within(size: float, least: float | None, most: float | None) -> bool:
    return (least is None or size >= least) and (most is None or size <= most)


def _takes(kind: i.Type) -> Text:
    match kind:
        case i.UnionType():
            return either(_takes(each) for each in kind.types if not isinstance(each, i.NoneType))
        case i.IntType() | i.FloatType():
            return m.takes.number(whole=isinstance(kind, i.IntType), least=kind.ge, most=kind.le)
        case i.StrType():
            return m.takes.text(least=kind.min_length or 0, most=kind.max_length)
        case i.ListType() | i.VarTupleType():
            return m.takes.list(exactly=False, most=kind.max_length)
        case i.TupleType():
            return m.takes.list(exactly=True, most=len(kind.item_types))
        case i.LiteralType():
            return either(map(str, kind.values))
        case i.EnumType():
            return _NOTATION[kind.cls]
        case i.BoolType():
            return m.takes.flag()
    return m.takes.object()
