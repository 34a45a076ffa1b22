"""A sentence as a value. It needs only the standard library until its words are wanted."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, TypeAlias

ENGLISH = "en"


class Message:
    """An id in the catalogue, and its arguments. `str()` gives it in English.

    It is no dataclass or tuple, since JSON encoders would then write its fields in place of its words.
    """

    __slots__ = ("_texts", "arguments", "id", "names")

    def __init__(self, id: str, /, **arguments: Any) -> None:
        self.id, self.arguments = id, arguments
        self.names: Sequence[Text] = ()
        self._texts: dict[str, str] = {}  # One that is kept, as in a lobby's row, is worded for many readers.

    def naming(self, names: Sequence[Text]) -> Message:
        """The same, with what to call the player in each seat. Names are never stored with it."""
        named = Message(self.id, **self.arguments)
        named.names = names
        return named

    def text(self, language: str = ENGLISH) -> str:
        if language not in self._texts:
            from .rendering import render

            self._texts[language] = render(self, language)
        return self._texts[language]

    def to_json(self) -> dict[str, Any]:
        return {"$": self.id} | {name: _to_json(value) for name, value in self.arguments.items()}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Message:
        return cls(stored["$"], **{name: _from_json(value) for name, value in stored.items() if name != "$"})

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        arguments = "".join(f", {name}={value!r}" for name, value in self.arguments.items())
        return f"Message({self.id!r}{arguments})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Message):
            return NotImplemented
        is_same = self.id == other.id and tuple(self.names) == tuple(other.names)
        return is_same and (self.arguments == other.arguments or self.to_json() == other.to_json())

    def __hash__(self) -> int:
        return hash((self.id, frozenset(each for each in self.arguments.values() if isinstance(each, str))))


# A user's own text, or ours.
Text: TypeAlias = str | Message
# The type of a JSON field that may hold a message. Clients and OpenAPI see a string.
if TYPE_CHECKING:
    Said = Text
else:
    Said = str


def joined(items: Iterable[Text], last: str = "list.both", between: str = "list.comma") -> Message:
    """`a, b and c`, or by other patterns. A list that is given as an argument is joined in this way."""
    parts = list(items)
    if len(parts) < 2:
        return Message("form.text", value=parts[0] if parts else "")
    return Message(
        last, first=reduce(lambda a, b: Message(between, first=a, last=b), parts[:-1]), last=parts[-1]
    )


def either(items: Iterable[Text]) -> Message:
    """`a, b or c`."""
    return joined(items, "list.either")


def sentences(*items: Text | None) -> Message:
    """One after another, without those that are empty."""
    parts = [item for item in items if item]
    if len(parts) == 1 and isinstance(parts[0], Message):
        return parts[0]
    return joined(parts, "list.sentences", "list.sentences")


def _to_json(value: object) -> object:
    if isinstance(value, list | tuple):
        return list(map(_to_json, value))
    return value.to_json() if isinstance(value, Message) else value


def _from_json(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_from_json, value))
    return Message.from_json(value) if isinstance(value, dict) else value
