"""Reading a record's JSON, with errors that say what is wrong and where."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from fivehundred_words import Message, m

from ..cards import Card
from ..errors import FiveHundredError, InvalidRecord

MOST_BYTES = 4_000_000

Json = dict[str, Any]
T = TypeVar("T")


def parse(text: Json | str | bytes) -> Any:
    """Decode a record from text or bytes. One that is decoded already is returned as it is."""
    if isinstance(text, dict):
        return text
    if len(text) > MOST_BYTES:
        raise InvalidRecord(m.record.too_large(most=MOST_BYTES))
    try:
        # Given bytes, json.loads itself sees through a byte order mark and UTF-16.
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        raise InvalidRecord(m.record.not_json_at(line=error.lineno, column=error.colno)) from None
    except (ValueError, RecursionError):
        raise InvalidRecord(m.record.not_json()) from None


def field(parent: Any, name: str, kind: type[T]) -> T:
    """A required field of an object, which must be of exactly this type."""
    if not isinstance(parent, dict):
        raise InvalidRecord(m.record.not_an_object(field=name))
    value = parent.get(name)
    if type(value) is not kind:
        raise InvalidRecord(m.record.wrong_type(field=name, kind=kind.__name__))
    return value


def optional(parent: Json, name: str, read: Callable[[str], T]) -> T | None:
    """A text field that may be null or left out."""
    return None if parent.get(name) is None else read(field(parent, name, str))


def read_cards(value: Any, name: str) -> tuple[Card, ...]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InvalidRecord(m.record.not_cards(field=name))
    return tuple(Card.parse(item) for item in value)


@contextmanager
def errors_at(where: Message) -> Iterator[None]:
    """Turn an engine error into an `InvalidRecord` that starts with `where`."""
    try:
        yield
    except FiveHundredError as error:
        raise InvalidRecord(m.list.labelled(first=where, last=error.message)) from None
