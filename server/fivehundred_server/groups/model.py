"""A group as it was last read, and who may do what in it."""

from msgspec import Struct

from fivehundred_words import m

from ..clock import MINUTE
from ..protocol.refusals import Forbidden, NotFound
from ..protocol.users import Person
from ..tables.entries import Settings
from ..tables.model.table import Table

BETWEEN_GATHERINGS = 15 * MINUTE


class Group(Struct, frozen=True, kw_only=True):
    """Tables know it by `id`, which opens nothing. Clients know it by `link`, which can be replaced."""

    id: str
    link: str
    name: str
    settings: Settings
    members: dict[str, Person]  # In line to own it. Someone who is banned from the server is left out.
    removed: dict[str, Person]
    gathered_at: dict[str, int]

    @property
    def owner(self) -> str:
        """It follows from the members, so that no deletion or ban can leave a group without one."""
        return next(iter(self.members), "")

    def has(self, table: Table) -> bool:
        """False for a table that it began, but that outsiders have taken on by rematches."""
        at_it = table.members
        return at_it.isdisjoint(self.removed) and not (at_it and at_it.isdisjoint(self.members))

    def gather_at(self, user: str, now: int) -> int:
        """From when a member may call the others again. A clock that went back must not put that off."""
        last = self.gathered_at[user]
        return last + BETWEEN_GATHERINGS if 0 < last <= now else 0

    def check_not_removed(self, user: str) -> None:
        if user in self.removed:
            raise Forbidden(m.group_refusal.removed())

    def check_member(self, user: str) -> None:
        self.check_not_removed(user)
        if user not in self.members:
            raise Forbidden(m.group_refusal.not_a_member())

    def check_owner(self, user: str) -> None:
        self.check_member(user)
        if user != self.owner:
            raise Forbidden(m.group_refusal.not_the_owner())

    def member(self, user: str) -> Person:
        if user not in self.members:
            raise NotFound(m.group_refusal.no_such_member())
        return self.members[user]
