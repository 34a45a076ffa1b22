"""What a live store must do. It holds bytes, and knows nothing of the game.

Every call is safe to repeat, and raises `Unavailable` when its outcome is unknown.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

CHAT_KEPT = 100
END_OF_TIME = 2**53  # Every unfinished log is overdue by then, if only to expire.


class Stored(NamedTuple):
    """A log entry as the store holds it."""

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
    keep: int | None = None  # Drop all of the log but this many entries at its end.


class Listed(NamedTuple):
    """A table's row in the lobby."""

    row: bytes
    crowd: int  # The users connected to the table, seated or not.


class Attendance(NamedTuple):
    """Who is connected to a table."""

    processes: dict[str, dict[str, int]]  # By user: each process that has them, and its last heartbeat.
    crowd: int


class Heartbeat(NamedTuple):
    """The store's answer to a heartbeat. `lapsed` has the processes whose leases have run out."""

    known: bool  # False once the store has given this process up for dead.
    resumed_at: int  # When the last silence of every process ended.
    lapsed: list[str]
    latest: int  # The latest time at which any process has said that it beat.


class Listener(Protocol):
    """Is notified of what other processes wrote. A notice may be lost or repeated."""

    def table_changed(self, table: str) -> None: ...

    def chat_changed(self, table: str) -> None: ...

    def row_changed(self, table: str | None) -> None:
        """A lobby row changed, by this process or another. None means that any row may have."""


class Store(Protocol):
    async def open(self, listener: Listener | None) -> None:
        """Connect. An operator's command passes no listener, and writes only memos."""

    async def close(self) -> None: ...

    async def ping(self) -> None:
        """Raise `Unavailable` unless a write would be taken."""

    async def append(self, commit: Commit) -> bool:
        """Append an entry if the log still ends in `commit.after`. False if it has moved on."""

    async def read(self, table: str, skip: int) -> list[Stored]:
        """A table's entries after the first `skip` that were ever appended, but for any that were dropped."""

    async def heads(self, tables: Sequence[str]) -> list[str | None]:
        """The id of each table's last entry."""

    def listen(self, table: str) -> None:
        """Subscribe to a table. A notice follows once that is confirmed, and after each reconnection."""

    def stop_listening(self, table: str) -> None: ...

    async def overdue(self, before: int, limit: int) -> list[str]:
        """Tables whose deadlines are at or before this time, earliest first."""

    async def tables_of(self, user: str) -> list[str]:
        """The unfinished tables that a user belongs to."""

    async def drop_member(self, user: str, table: str) -> None:
        """Take a table off a user's list without an entry, for when its log cannot be read."""

    async def set_aside(self, table: str, until: int) -> None:
        """Unlist a table whose log cannot be read, and put off its deadline. The log is kept."""

    async def listed(self, tables: Sequence[str] | None) -> dict[str, Listed]:
        """The lobby rows of these tables, or of all."""

    async def add_chat(self, table: str, key: str, data: bytes, after: int) -> int | None:
        """Store a message, and give its number, or None if there is no such table.

        The number is above `after`, even if chat was lost. A recent `key` gets its first message's number.
        """

    async def read_chat(self, table: str, after: int) -> list[tuple[int, bytes]]: ...

    async def unarchived(self, limit: int) -> list[str]:
        """Some of the finished tables that are not yet in the archive."""

    async def retire(self, table: str, keep_for: int) -> None:
        """Mark a finished table as archived, and let it expire after `keep_for` milliseconds."""

    async def set_memo(self, key: str, value: str, keep_for: int, replacing: str = "") -> str:
        """Set a memo (a string that expires) if it is unset or holds `replacing`. Gives what it holds."""

    async def get_memo(self, key: str, keep_for: int) -> str | None:
        """Get a memo, and renew its expiry."""

    async def heartbeat(self, process: str, now: int, *, first: bool, gap: int, lease: int) -> Heartbeat:
        """Record a process's heartbeat."""

    async def rewind(self, now: int) -> None:
        """The clock has gone back. Date any later heartbeat now, and record that as the end of a silence."""

    async def processes(self, after: int) -> list[str]:
        """The processes whose last heartbeat came after this time."""

    async def attend(self, process: str, visits: Sequence[tuple[str, str]]) -> int:
        """Record that these (table, user) pairs are connected to a process. Gives the last table's crowd."""

    async def depart(self, process: str, visits: Sequence[tuple[str, str]]) -> None:
        """Record that these (table, user) pairs are no longer connected to a process."""

    async def attendance(self, table: str, users: Sequence[str]) -> Attendance: ...

    async def crowd(self, table: str, limit: int) -> list[str]:
        """Some of the users who are connected to a table, or all if there are no more than `limit`."""

    async def visits(self, process: str) -> list[tuple[str, str]]:
        """The (table, user) pairs that are connected to a process."""

    async def forget_process(self, process: str) -> None:
        """Forget a process, once nobody is recorded as connected to it."""
