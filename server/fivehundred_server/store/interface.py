"""What a live store must do. It holds bytes, and knows nothing of the game.

Every call is safe to repeat, and raises `Unavailable` when its outcome is unknown.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

CHAT_KEPT = 100


class Stored(NamedTuple):
    id: str
    data: bytes


class Commit(NamedTuple):
    """An entry, and all that is stored with it in the same atomic step."""

    table: str
    seq: int
    after: str  # The id that the log must end in; empty for a new table.
    entry: Stored
    deadline: int | None
    row: bytes | None = None  # None leaves the lobby as it is, and an empty row unlists the table.
    joined: Collection[str] = ()
    parted: Collection[str] = ()
    finished: bool = False


class Listed(NamedTuple):
    row: bytes
    crowd: int  # The users connected to the table, seated or not.


class Attendance(NamedTuple):
    processes: dict[str, dict[str, int]]  # By user: each process that has them, and its last heartbeat.
    crowd: int


class Beat(NamedTuple):
    known: bool  # False once the store has given this process up for dead.
    resumed_at: int  # When the last silence of every process ended.
    lapsed: list[str]


class Listener(Protocol):
    """Hears of what other processes wrote. A notice may be lost or repeated."""

    def table_changed(self, table: str) -> None: ...

    def chat_changed(self, table: str) -> None: ...

    def row_changed(self, table: str | None) -> None:
        """This process's own changes are told too. None means that any row may have changed."""


class Store(Protocol):
    async def open(self, listener: Listener | None) -> None:
        """Without a listener it is an operator's command beside the server, and uses only memos."""

    async def close(self) -> None: ...

    async def ping(self) -> None: ...

    async def append(self, commit: Commit) -> bool:
        """False if the log has moved on."""

    async def read(self, table: str, skip: int) -> list[Stored]: ...

    async def heads(self, tables: Sequence[str]) -> list[str | None]:
        """The id of each table's last entry."""

    def listen(self, table: str) -> None:
        """A notice follows once the subscription stands, and again whenever it is renewed."""

    def stop_listening(self, table: str) -> None: ...

    async def overdue(self, before: int, limit: int) -> list[str]: ...

    async def tables_of(self, user: str) -> list[str]: ...

    async def listed(self, tables: Sequence[str] | None) -> dict[str, Listed]:
        """The lobby rows of these tables, or of all."""

    async def add_chat(self, table: str, key: str, data: bytes, after: int) -> int | None:
        """The message's number: above `after` even if chat was lost, or for a recent key the first one's.

        None if there is no such table.
        """

    async def read_chat(self, table: str, after: int) -> list[tuple[int, bytes]]: ...

    async def unarchived(self, limit: int) -> list[str]: ...

    async def retire(self, table: str, keep_for: int) -> None:
        """A finished table is archived, and all that is left of it may expire."""

    async def remember(self, key: str, value: str, keep_for: int, replacing: str = "") -> str:
        """Set a key that is unset or holds `replacing`, and give what it then holds."""

    async def recall(self, key: str, keep_for: int) -> str | None: ...

    async def beat(self, process: str, now: int, *, first: bool, gap: int, lease: int) -> Beat: ...

    async def attend(self, process: str, visits: Sequence[tuple[str, str]]) -> int:
        """Note that a process has these (table, user) pairs. Gives the crowd at the last table."""

    async def depart(self, process: str, visits: Sequence[tuple[str, str]]) -> None: ...

    async def attendance(self, table: str, users: Sequence[str]) -> Attendance: ...

    async def visits(self, process: str) -> list[tuple[str, str]]: ...

    async def forget_process(self, process: str) -> None: ...
