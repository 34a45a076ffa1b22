"""Names: telling apart two people of one name, and calling a table or a night after whoever runs it."""

import re
from collections.abc import Iterable
from itertools import chain, count

from msgspec.structs import replace

from fivehundred_words.typed import fold_text

from ...protocol import limits
from ...protocol.users import Person

_NUMBERED = re.compile(r".* \(([0-9]+)\)")


def told_apart(person: Person, present: Iterable[Person]) -> Person:
    """`person`, under a name that none of the others has. They keep a number that they already go by."""
    own, taken = [], set()
    for other in present:
        if other.id == person.id:
            own.append(other.name)
        else:
            taken.add(fold_text(other.name))
    numbers = [int(found[1]) for name in own if (found := _NUMBERED.fullmatch(name))]
    kept = [name for number in numbers if (name := _numbered(person.name, number)) in own]
    choices = chain(kept, [person.name], (_numbered(person.name, number) for number in count(2)))
    name = next(name for name in choices if fold_text(name) not in taken)
    return person if name == person.name else replace(person, name=name)


def without_number(name: str) -> str:
    return name.rpartition(" (")[0] if _NUMBERED.fullmatch(name) else name


def named_after(owner: Person | None, thing: str) -> str:
    """Such as "Ada's table"."""
    return with_suffix(owner.name, f"'s {thing}") if owner else thing.capitalize()


def following(name: str, old: Person | None, new: Person | None, thing: str) -> str:
    """A name that nobody chose follows the owner, so that it never outlasts a user who has gone."""
    return named_after(new, thing) if name == named_after(old, thing) else name


def _numbered(name: str, number: int) -> str:
    return with_suffix(name, f" ({number})")


def with_suffix(name: str, suffix: str) -> str:
    return name[: limits.NAME_LENGTH - len(suffix)] + suffix
