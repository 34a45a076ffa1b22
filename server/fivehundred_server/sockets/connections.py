"""This process's connections by user, so that whoever is signed out or renamed elsewhere is so here."""

from typing import Protocol

from ..accounts.tokens import Tokens
from ..protocol.refusals import Forbidden
from ..tables.model.table import Caller


class Connection(Protocol):
    caller: Caller
    token: str

    def hang_up(self) -> None: ...


class Connections:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._by_user: dict[str, list[Connection]] = {}
        self._cursor: str | None = None

    def count(self, user: str) -> int:
        return len(self._by_user.get(user, ()))

    def add(self, connection: Connection) -> None:
        self._by_user.setdefault(connection.caller.id, []).append(connection)

    def remove(self, connection: Connection) -> None:
        user = connection.caller.id
        self._by_user[user].remove(connection)
        if not self._by_user[user]:
            del self._by_user[user]

    async def review(self) -> None:
        """Check again the token of each user who has changed."""
        cursor, changed = await self._tokens.changed_users(self._cursor)
        for user in list(self._by_user) if changed is None else changed:
            for connection in list(self._by_user.get(user, ())):
                try:
                    person = await self._tokens.identify(connection.token)
                    connection.caller = Caller(person, connection.caller.protocol)
                except Forbidden:
                    connection.hang_up()
        self._cursor = cursor
