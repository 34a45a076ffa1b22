"""Names: telling apart two people of one name, and calling a table after its host."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, count

from msgspec.structs import replace

from fivehundred_words import Message, Text, m
from fivehundred_words.languages import LANGUAGES
from fivehundred_words.typed import fold_text

from ...protocol import limits
from ...protocol.users import Person, shown_name

_ROOM_FOR_WORDS = 8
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
    kept = [name for number in numbers if (name := numbered(person.name, number)) in own]
    choices = chain(kept, [person.name], (numbered(person.name, number) for number in count(2)))
    name = next(name for name in choices if fold_text(name) not in taken)
    return person if name == person.name else replace(person, name=name)


def without_number(name: str) -> str:
    return name.rpartition(" (")[0] if _NUMBERED.fullmatch(name) else name


def named_after(host: str | None) -> Message:
    """What a table is called if nobody chose, which is short enough for a form to send back."""
    return m.name.table(host=shown_name(host[: limits.NAME_LENGTH - _ROOM_FOR_WORDS]) if host else None)


def chosen_name(name: str, host: Person | None) -> str:
    """Empty for the name that the table has anyway, so that it never outlasts a host who has gone."""
    return "" if name and name in map(named_after(host.name if host else None).text, LANGUAGES) else name


@lru_cache(maxsize=4096)
def shown_table_name(name: str) -> Text:
    """A name that our own clients give a table is worded for each reader. Any other is the user's text."""
    hands = [m.replay.again_name(hand=int(digits)) for digits in re.findall("[0-9]{1,3}", name)[:1]]
    ours = (m.lobby.with_the_bots(), m.lobby.first_game(), *hands)
    return next((each for each in ours if name in map(each.text, LANGUAGES)), name)


def numbered(name: str, number: int) -> str:
    return with_suffix(name, f" ({number})")


def with_suffix(name: str, suffix: str) -> str:
    return name[: limits.NAME_LENGTH - len(suffix)] + suffix
