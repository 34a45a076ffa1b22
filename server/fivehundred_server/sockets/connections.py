"""Who is connected to this process, so that a user who is signed out or renamed elsewhere is so here."""

from typing import Protocol

from ..accounts.tokens import Tokens
from ..protocol.refusals import Forbidden
from ..protocol.users import Person


class Caller(Protocol):
    user: Person
    token: str

    def hang_up(self) -> None: ...


class Roll:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._callers: dict[str, list[Caller]] = {}
        self._mark: str | None = None

    def count(self, user: str) -> int:
        return len(self._callers.get(user, ()))

    def add(self, caller: Caller) -> None:
        self._callers.setdefault(caller.user.id, []).append(caller)

    def remove(self, caller: Caller) -> None:
        self._callers[caller.user.id].remove(caller)
        if not self._callers[caller.user.id]:
            del self._callers[caller.user.id]

    async def review(self) -> None:
        mark, changed = await self._tokens.news(self._mark)
        for user in list(self._callers) if changed is None else changed:
            for caller in list(self._callers.get(user, ())):
                try:
                    caller.user = await self._tokens.identify(caller.token)
                except Forbidden:
                    caller.hang_up()
        self._mark = mark
