"""This process's connections by user, so that whoever is signed out or renamed elsewhere is so here."""

from collections.abc import Collection, Iterator
from typing import Protocol

from msgspec.json import encode

from ..accounts.invitations import Members
from ..accounts.tokens import Tokens, UsersChanged
from ..logs.broadcast import Viewer
from ..logs.bus import Bus, Missed
from ..protocol.refusals import Forbidden
from ..protocol.updates import Notice
from ..protocol.users import Person


class Connection(Viewer, Protocol):
    token: str
    takes_turns: bool  # It has listed its user's tables, and so is told where their turn comes and goes.

    def hang_up(self) -> None: ...


class Connections:
    def __init__(self, bus: Bus, tokens: Tokens, members: Members) -> None:
        self._tokens, self._members = tokens, members
        self._by_user: dict[str, list[Connection]] = {}
        self._notice: tuple[str, str] | None = None
        self._untold: set[Connection] = set()
        bus.on(UsersChanged, lambda changed: self.review(changed.users))
        bus.on(Missed, lambda _: self.review())

    def __iter__(self) -> Iterator[str]:
        """The ids of the users who are connected."""
        return iter(self._by_user)

    def __len__(self) -> int:
        return sum(map(len, self._by_user.values()))

    def of(self, user: str) -> list[Connection]:
        return list(self._by_user.get(user, ()))

    def count(self, user: str) -> int:
        return len(self._by_user.get(user, ()))

    def add(self, connection: Connection) -> None:
        self._by_user.setdefault(connection.caller.id, []).append(connection)
        self._untold.add(connection)

    def remove(self, connection: Connection) -> None:
        user = connection.caller.id
        self._untold.discard(connection)
        self._by_user[user].remove(connection)
        if not self._by_user[user]:
            del self._by_user[user]

    def announce(self, notice: tuple[str, str] | None) -> None:
        """Send the standing notice, an id and its text, to each connection that has not had it."""
        if notice:
            everyone = (connection for user in self for connection in self.of(user))
            message = encode(Notice(notice[1]))
            for connection in list(self._untold if notice == self._notice else everyone):
                connection.send(b"notice", message)
        self._notice = notice
        self._untold.clear()

    async def note_seen(self) -> None:
        """Count everyone as seen, since a connection may last for months."""
        for user in self:
            self._tokens.note_seen(user)

    async def identify(self, token: str, just_changed: bool = False) -> Person:
        """Whose token this is, if they may connect."""
        person = await self._tokens.identify(token, just_changed)
        await self._members.check(person)
        return person

    async def review(self, changed: Collection[str] | None = None) -> None:
        """Check again the tokens of users who have changed, or of everyone."""
        await self._tokens.learn_count(from_archive=changed is None)
        for user in list(self._by_user) if changed is None else changed:
            for connection in self.of(user):
                try:
                    connection.caller = await self.identify(connection.token, changed is not None)
                except Forbidden:
                    connection.hang_up()
