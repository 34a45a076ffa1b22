"""What operators are sent and may send, and what players are told of them. None of it has a card."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from . import limits
from .users import Person
from .wording import Said

OperatorAction = Literal[
    "remove", "ban", "unban", "silence", "unsilence", "close_table", "announce", "withdraw_announcement",
    "require_code", "drop_code", "set_contact", "set_house_rules", "require_account", "allow_guests",
    "close_report", "reopen_report", "make_operator", "unmake_operator", "reset_password", "backup",
    "restore",
]  # fmt: skip


class CertificateHealth(Struct, frozen=True, kw_only=True):
    """`expires_at` is null until there is one. `error` is why the last try for one failed, if it did."""

    domain: str
    expires_at: int | None
    error: str | None = None


class BackupHealth(Struct, frozen=True, kw_only=True):
    """`at` is when the last good one was made. `error` is why a later one failed, if one did."""

    at: int | None
    error: str | None = None


class StoreHealth(Struct, frozen=True):
    kind: Literal["SQLite", "Redis", "PostgreSQL"]
    up: bool


class ProcessHealth(Struct, frozen=True, kw_only=True):
    """`memory` is in bytes, with its thinkers' and coach's. `unkept` is a data directory that has no volume.

    Of the last ten minutes, `lag` is the event loop's longest in milliseconds, and `slow` counts the slow
    commands by cause.
    """

    host: str
    pid: int
    version: str
    started_at: int
    connections: int
    memory: int | None
    memory_limit: int | None
    lag: int
    slow: dict[str, int]
    unkept: str | None


class Health(Struct, frozen=True, kw_only=True):
    """Of every process on these stores. `problems` says in words all that needs the operator."""

    now: int
    version: str
    problems: list[Said]
    people: int
    tables: int
    open_reports: int | None
    coach_queue: int | None
    live: StoreHealth
    archive: StoreHealth
    backup: BackupHealth | None
    certificate: CertificateHealth | None
    processes: list[ProcessHealth]


class ListedSeat(Struct, frozen=True):
    user: Person
    present: bool


class ListedTable(Struct, frozen=True, kw_only=True):
    """`people` leaves out the server's own bots."""

    id: str
    name: Said
    status: Literal["waiting", "playing", "paused"]
    private: bool
    rated: bool
    scores: tuple[int, ...]
    host: Person | None
    people: list[ListedSeat]


class ListedTables(Struct, frozen=True):
    """`more` says that there are more than are listed."""

    tables: list[ListedTable]
    unreadable: list[str]
    more: bool


class Online(Struct, frozen=True):
    user: Person
    connections: int
    tables: list[str]


class Everyone(Struct, frozen=True):
    people: list[Online]


class UserStatus(Struct, frozen=True, kw_only=True):
    user: Person
    created_at: int
    banned: bool
    silenced: bool
    operator: bool


class FoundUsers(Struct, frozen=True):
    users: list[UserStatus]


class ReportedLine(Struct, frozen=True, kw_only=True):
    """`name` is the one that the line was shown with."""

    user: str
    name: Said
    text: str
    spectator: bool


class AbuseReport(Struct, frozen=True, kw_only=True):
    """`user` and `name` are whom it is about, as they were then. `about` is who they are now.

    `about` and `reporter` are null for someone who has deleted themselves.
    """

    id: str
    at: int
    expires_at: int
    table: str
    table_name: str
    user: str
    name: Said
    about: UserStatus | None
    reporter: Person | None
    text: str
    chat: list[ReportedLine]
    closed: bool


class AbuseReports(Struct, frozen=True):
    reports: list[AbuseReport]
    next: str | None


class ExportedReport(Struct, frozen=True, kw_only=True):
    """One that the reader made."""

    at: int
    expires_at: int
    table: str
    user: str
    text: str


class LoggedAction(Struct, frozen=True, kw_only=True):
    """`by` is a username on the page, and the system's user at the command. `text` says what was done."""

    id: str
    at: int
    by: str
    via: Literal["page", "command"]
    action: OperatorAction
    target: str
    detail: str
    text: Said


class ActionLog(Struct, frozen=True):
    actions: list[LoggedAction]
    next: str | None


class Policy(Struct, frozen=True, kw_only=True):
    """What the operator has said, and what needs an account. An empty text is none."""

    contact: str = ""
    house_rules: str = ""
    account_for_public_tables: bool = False
    account_for_chat: bool = False


class PolicyChange(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """None leaves each as it is."""

    contact: str | None = None
    house_rules: str | None = None
    account_for_public_tables: bool | None = None
    account_for_chat: bool | None = None


class StandingAnnouncement(Struct, frozen=True):
    text: str
    until: int


class OperatorSettings(Struct, frozen=True, kw_only=True):
    """`invitation_link` has the code in it. Both are null unless the server is members-only."""

    policy: Policy
    invitation_code: str | None
    invitation_link: str | None
    announcement: StandingAnnouncement | None


class NewAnnouncement(Struct, frozen=True, forbid_unknown_fields=True):
    """With no text it is news of a restart."""

    text: str | None = None
    minutes: Annotated[int, Meta(ge=1, le=limits.ANNOUNCEMENT_MINUTES)] = 5


class NewCode(Struct, frozen=True, forbid_unknown_fields=True):
    """With no code, one is made up."""

    code: str | None = None


class KeptFact(Struct, frozen=True):
    title: Said
    text: Said


class About(Struct, frozen=True):
    """`kept` is the whole of a page on what is kept about a player."""

    policy: Policy
    kept: list[KeptFact]
    report_days: int
