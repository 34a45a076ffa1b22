"""What a live store must do. It holds bytes, and knows nothing of the game.

Every call is safe to repeat, and raises `Unavailable` when its outcome is unknown.
"""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

from ..clock import DAY
from ..protocol.refusals import Unavailable

CHAT_KEPT = 100
END_OF_TIME = 2**53  # Every unfinished log is overdue by then, if only to expire.
BUS = "bus"  # The id of the log that carries messages between processes.
_MOST_ATTEMPTS = 100

# The random mark by which the two stores know each other: an expiring key in one, and a setting in the other.
PAIR = "pair"
PAIR_KEPT = 10_000 * 365 * DAY  # It outlasts any wrong clock.
WRONG_PAIR = (
    "The live store belongs with another archive. Give the two that were used together, or restore a backup "
    "into both. To give up its unfinished games and keep this archive, give an empty live store."
)


class Stored(Struct, frozen=True, gc=False):
    """A log entry as the store holds it."""

    id: str
    data: bytes


class Index(Struct, frozen=True):
    """What an entry changes outside its own log."""

    row: bytes | None = None  # None leaves the lobby as it is, and an empty row unlists the log.
    joined: Collection[str] = ()
    parted: Collection[str] = ()
    outbox: bool = False  # The log is finished, and is to be delivered and then retired.


class Commit(Struct, frozen=True, gc=False):
    """An entry, and all that is stored with it in the same atomic step."""

    log: str
    seq: int
    after: str  # The id that the log must end in; empty for a new one.
    entry: Stored
    deadline: int | None
    index: Index | None = None
    keep: int = 0  # Drop all of the log but this many entries at its end.


class Listed(NamedTuple):
    """A row in the lobby."""

    row: bytes
    crowd: int  # The users connected to the table, seated or not.


class Attendance(NamedTuple):
    """Who is connected to a table."""

    processes: dict[str, dict[str, int]]  # By user: each process that has them, and its last heartbeat.
    crowd: int


class Heartbeat(NamedTuple):
    """The answer to a heartbeat. It says whether there is work, so an idle process asks nothing else."""

    known: bool  # False once the store has given this process up for dead.
    silent_since: int  # When the last silence of every process began,
    resumed_at: int  # and when it ended.
    lapsed: list[str]  # The processes whose leases have run out.
    latest: int  # The latest time at which any process has said that it beat.
    next_deadline: int
    has_outbox: bool
    bus_head: str


class Listener(Protocol):
    """Is notified of what other processes wrote. A notice may be lost or repeated."""

    def entry_appended(self, log: str, after: str, entry: Stored) -> None: ...

    def log_changed(self, log: str) -> None:
        """The log or its chat may have changed in any way."""

    def row_changed(self, log: str | None) -> None:
        """A lobby row changed, by this process or another. None means that any row may have."""


class Store(Protocol):
    async def open(self, listener: Listener | None) -> None:
        """Connect. Only a server passes a listener."""

    async def close(self) -> None: ...

    async def ping(self) -> None:
        """Raise `Unavailable` unless a write would be taken."""

    def append(self, commit: Commit) -> Awaitable[int]:
        """Append an entry if the log still ends in `commit.after`. False if it has moved on."""

    async def read(self, log: str, skip: int) -> list[Stored]:
        """A log's entries after the first `skip` that were ever appended, but for any that were dropped."""

    async def heads(self, logs: Sequence[str]) -> list[str | None]:
        """The id of each log's last entry."""

    def listen(self, log: str, wanted: bool) -> None:
        """Subscribe to a log, or cease to. A notice follows a subscription, and each reconnection."""

    async def overdue(self, before: int, limit: int, since: int = 0) -> list[str]:
        """Logs whose deadlines are from `since` to `before`, earliest first."""

    async def logs_of(self, member: str) -> list[str]:
        """The logs that a member has joined: under a user's id, their unfinished live tables."""

    async def drop_member(self, member: str, log: str) -> None:
        """Take a log off a member's list without an entry, for when it cannot be read."""

    async def set_aside(self, log: str, until: int) -> None:
        """Unlist a log, such as one that cannot be read, and put off an earlier deadline. The log is kept."""

    async def listed(self, logs: Sequence[str] | None) -> dict[str, Listed]:
        """The lobby rows of these logs, or of all."""

    async def outbox(self, limit: int) -> list[str]:
        """Some of the finished logs that are not yet delivered."""

    async def retire(self, log: str, keep_for: int) -> None:
        """Take a log out of the outbox, and let it expire after `keep_for` milliseconds."""

    async def add_chat(self, table: str, key: str, data: bytes, after: int) -> int | None:
        """Store a message, and give its number, or None if there is no such table.

        The number is above `after`, even if chat was lost. A recent `key` gets its first message's number.
        """

    async def read_chat(self, table: str, after: int) -> list[tuple[int, bytes]]: ...

    async def set_key(self, key: str, value: str, keep_for: int, replacing: str = "") -> str:
        """Set an expiring key if it is unset or holds `replacing`. Gives what it holds."""

    async def get_key(self, key: str, keep_for: int) -> str | None:
        """Get an expiring key, and renew it."""

    async def heartbeat(self, process: str, now: int, *, first: bool, gap: int, lease: int) -> Heartbeat:
        """Record a process's heartbeat. `gap` without any is a silence."""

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


async def update_key(store: Store, key: str, change: Callable[[str], str], keep_for: int) -> None:
    """Update an expiring key by compare-and-swap. `change` is given what it holds, or an empty string."""
    held = ""
    for _ in range(_MOST_ATTEMPTS):
        wanted = change(held)
        if (held := await store.set_key(key, wanted, keep_for, replacing=held)) == wanted:
            return
    raise Unavailable


def marks_conflict(live: str | None, archive: str | None) -> bool:
    """The archive is marked first, and only a live store can come back empty."""
    return live is not None and live != archive
