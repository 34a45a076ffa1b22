"""A series' list of people, and whom a typed name means.

Everyone on it has a name that no one else there has, so that two Margarets are told apart alike each week.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from msgspec import Struct
from msgspec.structs import replace

from fivehundred_words import m
from fivehundred_words.typed import fold_text

from ...protocol import limits
from ...protocol import tournament_commands as c
from ...protocol.ids import is_member_id, new_id, new_member_id
from ...protocol.refusals import BadRequest, Forbidden, NotFound
from ...protocol.text import clean_name, harmless, is_blank
from ...protocol.users import DELETED_NAME, Person
from ...tables.model.names import numbered, told_apart, without_number
from .. import entries as e
from .creation import as_user
from .tournament import Entrant, Tournament

_PUNCTUATION = str.maketrans("’‘-‐‑.", "''    ")


class Listed(Struct, frozen=True):
    """Someone as the archive has them. `nights` and `came_last` leave out the night that asks."""

    person: Person
    named_by_director: bool = False
    listed: bool = True
    partner: str | None = None
    nights: int = 0
    came_last: bool = False


def spelling(name: str) -> str:
    """What namesakes share, whatever their case, accents and numbers. "Roy, Anne" is Anne Roy."""
    last, _, first = fold_text(without_number(name)).partition(",")
    return " ".join(f"{first} {last}".translate(_PUNCTUATION).split())


def known(t: Tournament, listed: Iterable[Listed]) -> dict[str, Listed]:
    """The list, with tonight's entrants, whom the archive may not have yet."""
    found = {each.person.id: each for each in listed}
    for user, entrant in t.entrants.items():
        if entrant.is_house_bot or entrant.owner or entrant.person.name == DELETED_NAME:
            found.pop(user, None)
        else:
            before = found.get(user, Listed(entrant.person, entrant.is_member))
            listed_now = before.listed or (t.is_in(user) and not t.over)
            found[user] = replace(before, person=entrant.person, listed=listed_now)
    return found


def labelled(t: Tournament, person: Person, listed: Sequence[Listed], instead_of: str = "") -> e.User:
    """Under the name that the series knows them by, which none of its other people has."""
    others = {each.person.id: each.person for each in listed} | {u: n.person for u, n in t.entrants.items()}
    if instead_of != person.id:
        others.pop(instead_of, None)
    if any(each.named_by_director for each in listed if each.person.id == person.id):
        person = replace(person, name=others[person.id].name)
    return as_user(told_apart(person, others.values()))


def member(t: Tournament, user: str, listed: Sequence[Listed]) -> Listed:
    if (found := known(t, listed).get(user)) is None:
        raise NotFound(m.hall.not_on_the_list())
    if not is_member_id(user):
        raise Forbidden(m.hall.has_a_device(name=found.person.name))
    return found


def renamed(t: Tournament, command: c.Rename, listed: Sequence[Listed]) -> Person | None:
    """Who a member is under their right name. Misspelt, it may have made a regular into someone new."""
    people, name = known(t, listed), command.name
    if command.user not in people and any(spelling(each.person.name) == spelling(name) for each in t.people):
        return None  # A repeat, by which time they are that regular.
    own = member(t, command.user, listed)
    others = [each.person for user, each in people.items() if user != command.user]
    if t.is_in(command.user) and not own.nights and name != own.person.name:
        absent = [each for each in others if each.id not in t.entrants]
        if regular := _Namesakes(absent).take([name])[0]:
            return regular
    label = next(_free_names(name, {fold_text(each.name) for each in others}))
    return None if label == own.person.name else replace(own.person, name=label)


def names_added(t: Tournament, command: c.AddNames, listed: Sequence[Listed]) -> e.NamesAdded:
    if len(command.names) > limits.ENTRANTS:
        raise Forbidden(m.hall.too_many(most=limits.ENTRANTS))
    groups = [group for row in command.names if (group := _cleaned([row] if isinstance(row, str) else row))]
    if not groups:
        raise BadRequest(m.hall.no_names())
    people, names = known(t, listed), [name for group in groups for name in group]
    if command.absent:  # Whatever is wrong with them must stop these too.
        _meant(t, names + _cleaned(command.absent), people)
    meant = _meant(t, names, people)
    if len({each.person.id for each in t.people}.union(each.id for each in meant)) > limits.ENTRANTS:
        raise Forbidden(m.hall.too_many(most=limits.ENTRANTS))
    in_order = iter(meant)
    entered = (_entered(t, [next(in_order) for _ in group]) for group in groups)
    return e.NamesAdded(tuple(chain.from_iterable(entered)), command.key or new_id())


def with_absent(t: Tournament, command: c.AddNames, listed: Sequence[Listed]) -> Tournament:
    """The night as if the absent had come too, for the series' list to record."""
    absent = {each.id: Entrant(each) for each in _meant(t, _cleaned(command.absent), known(t, listed))}
    return replace(t, entrants={**t.entrants, **absent})


def _cleaned(row: Iterable[str]) -> list[str]:
    names = [harmless(name) for name in row if not is_blank(name)]
    try:
        return list(map(clean_name, names))
    except BadRequest:
        longest = max(names, key=len)[: limits.NAME_LENGTH]
        raise BadRequest(m.hall.name_too_long(start=longest, most=limits.NAME_LENGTH)) from None


def _meant(t: Tournament, names: list[str], people: dict[str, Listed]) -> list[Person]:
    """An id is that person. A name is the first of that name who is not in, or else someone new."""
    by_id = [name for name in names if name in people or is_member_id(name)]
    if unknown := [name for name in by_id if name not in people]:
        raise NotFound(m.hall.no_such_member(id=unknown[0]))
    if len(ticked := set(by_id)) < len(by_id):
        raise BadRequest(m.hall.given_twice())
    ordered = sorted(
        people.values(), key=lambda each: (not each.listed, len(each.person.name), each.person.name)
    )
    absent = [each.person for each in ordered if not (t.is_in(each.person.id) or each.person.id in ticked)]
    regulars = iter(_Namesakes(absent).take([name for name in names if name not in ticked]))
    taken = {fold_text(each.person.name) for each in people.values()} | {fold_text(DELETED_NAME)}
    labels: dict[str, Iterator[str]] = {}

    def someone_new(name: str) -> Person:
        label = next(labels.setdefault(name, _free_names(name, taken)))
        taken.add(fold_text(label))
        return Person(new_member_id(), label)

    meant = [people[name].person if name in ticked else next(regulars) or someone_new(name) for name in names]
    if sum(map(is_member_id, {*people, *(each.id for each in meant)})) > limits.MEMBERS_OF_A_SERIES:
        raise Forbidden(m.hall.list_is_full(most=limits.MEMBERS_OF_A_SERIES))
    return meant


def _entered(t: Tournament, group: list[Person]) -> list[e.Entered]:
    if len(group) == 1:
        before = t.entrants.get(group[0].id)
        return [e.Entered(as_user(group[0]), before.partner if before else None, by_director=True)]
    if not t.in_pairs:
        raise BadRequest(m.night.no_fixed_partners())
    if len({t.line_of(each.id) if t.partner_of(each.id) else None for each in group}) > 1:
        raise Forbidden(m.hall.pair_is_made(names=[each.name for each in group]))
    return [e.Entered(as_user(own), other.id, by_director=True) for own, other in (group, group[::-1])]


def _free_names(name: str, taken: set[str]) -> Iterator[str]:
    choices = chain([name], (numbered(name, number) for number in count(2)))
    return (each for each in choices if fold_text(each) not in taken)


class _Namesakes:
    """People who can each be taken once, by name."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._taken: set[str] = set()
        self._exactly: dict[str, deque[Person]] = defaultdict(deque)
        self._roughly: dict[str, deque[Person]] = defaultdict(deque)
        for person in people:
            self._exactly[person.name.casefold()].append(person)
            self._roughly[spelling(person.name)].append(person)

    def take(self, names: list[str]) -> list[Person | None]:
        """Exact names choose first, and one with a number means nobody else."""
        exact = [self._first(self._exactly[name.casefold()]) for name in names]
        return [
            found or (self._first(self._roughly[spelling(name)]) if name == without_number(name) else None)
            for name, found in zip(names, exact, strict=True)
        ]

    def _first(self, people: deque[Person]) -> Person | None:
        while people:
            if (person := people.popleft()).id not in self._taken:
                self._taken.add(person.id)
                return person
        return None
