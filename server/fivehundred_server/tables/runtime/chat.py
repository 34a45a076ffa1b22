"""A table's recent chat in this process, and who may read which lines."""

from collections import deque

from ...protocol.updates import ChatMessage
from ...protocol.users import Person
from ...store.interface import CHAT_KEPT
from ..model.table import Table


class Chat:
    def __init__(self) -> None:
        self._lines: deque[ChatMessage] = deque(maxlen=CHAT_KEPT)
        self._withheld_after: int | None = None

    @property
    def last_id(self) -> int:
        return self._lines[-1].id if self._lines else 0

    @property
    def lines(self) -> list[ChatMessage]:
        """All of them, whoever may read them."""
        return list(self._lines)

    @property
    def authors(self) -> list[Person]:
        """The latest first, under the names that they were shown by."""
        return [Person(line.user, line.name, username=line.username) for line in reversed(self._lines)]

    def add(self, table: Table, line: ChatMessage) -> None:
        if self._withheld_after is None and is_withheld(table, line):
            self._withheld_after = self.last_id
        self._lines.append(line)

    def shown_to(self, table: Table, user: str) -> list[ChatMessage]:
        seated = table.seat_of(user) is not None
        return [line for line in self._welcome(table) if not (seated and is_withheld(table, line))]

    def release(self, table: Table) -> list[ChatMessage]:
        """The lines that were kept from the players, now that the game is over."""
        after, self._withheld_after = self._withheld_after, None
        if after is None:
            return []
        return [line for line in self._welcome(table) if line.spectator and line.id > after]

    def _welcome(self, table: Table) -> list[ChatMessage]:
        """Without what a banned spectator said, which would otherwise reach the players after the ban."""
        return [line for line in self._lines if not (line.spectator and table.is_banned(line.user))]


def is_withheld(table: Table, line: ChatMessage) -> bool:
    """Spectators could help a player, so what they say waits for the end of the game."""
    return line.spectator and table.started and not table.over
