"""This process's connections by user, so that whoever is signed out or renamed elsewhere is so here."""

from collections.abc import Iterator
from typing import Protocol

from msgspec.json import encode

from ..accounts.invitations import Members
from ..accounts.tokens import Tokens
from ..protocol.refusals import Forbidden
from ..protocol.updates import Notice
from ..protocol.users import Person
from ..tables.model.table import Caller
from ..tables.runtime.broadcast import Viewer


class Connection(Viewer, Protocol):
    token: str

    def hang_up(self) -> None: ...


class Connections:
    def __init__(self, tokens: Tokens, members: Members) -> None:
        self._tokens, self._members = tokens, members
        self._by_user: dict[str, list[Connection]] = {}
        self._cursor: str | None = None
        self._notice: tuple[str, str] | None = None
        self._untold: set[Connection] = set()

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

    async def identify(self, token: str) -> Person:
        """Whose token this is, if they may connect."""
        person = await self._tokens.identify(token)
        await self._members.check(person)
        return person

    async def review(self, everyone: bool = False) -> None:
        """Check again the token of each user who has changed."""
        cursor, changed = await self._tokens.changed_users(self._cursor)
        for user in list(self._by_user) if everyone or changed is None else changed:
            for connection in self.of(user):
                try:
                    person = await self.identify(connection.token)
                    connection.caller = Caller(person)
                except Forbidden:
                    connection.hang_up()
        self._cursor = cursor
