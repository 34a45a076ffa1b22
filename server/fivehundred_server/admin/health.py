"""The server's health at a glance: what each process says of itself, and the sum of that."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Sequence
from importlib.metadata import version

from msgspec import Struct

from fivehundred_words import Message, m

from ..clock import DAY, SECOND
from ..protocol.operating import BackupHealth, CertificateHealth, Health, ProcessHealth

# How a part of the server tells of its health: append one to `Agent.checks`. Every process is asked, so one
# that knows nothing gives None. It must answer at once.
Check = Callable[[], Awaitable[BackupHealth | CertificateHealth | None]]

VERSION = version("fivehundred")
# A renewal that fails is a problem from its first failure. This is for one that is never tried.
_NEARLY_EXPIRED = DAY
_MANY_SLOW, _LONG_LAG, _NEARLY_FULL = 10, 2 * SECOND, 0.95


class SelfReport(Struct, frozen=True):
    """A process's answer. `users` are connected to it, as are `more_users` who are not listed."""

    process: ProcessHealth
    users: list[str]
    more_users: int
    backups: list[BackupHealth]
    certificates: list[CertificateHealth]


def people_in(reports: Sequence[SelfReport]) -> int:
    return len({user for each in reports for user in each.users}) + sum(each.more_users for each in reports)


def last_backup(reports: Sequence[SelfReport], by_hand_at: int | None) -> BackupHealth | None:
    backups = [backup for each in reports for backup in each.backups]
    times = [at for at in (by_hand_at, *(each.at for each in backups)) if at is not None]
    error = next((each.error for each in backups if each.error), None)
    return BackupHealth(at=max(times, default=None), error=error) if times or backups else None


def worst_certificate(reports: Sequence[SelfReport]) -> CertificateHealth | None:
    certificates = (certificate for each in reports for certificate in each.certificates)
    return min(certificates, key=lambda each: (not each.error, each.expires_at or 0), default=None)


def problems_of(health: Health, all_answered: bool) -> Iterator[Message]:
    for store in (health.live, health.archive):
        if not store.up:
            yield m.health.store_down(live=store is health.live, kind=store.kind)
    if health.live.up and not all_answered:
        yield m.health.no_answer()
    elif health.live.up and not health.processes:
        yield m.operator_refusal.not_running()
    if len(versions := {each.version for each in health.processes}) > 1:
        yield m.health.mixed_versions(versions=sorted(versions))
    yield from _strains(health.processes)
    if health.backup and health.backup.error:
        yield m.health.backup_failed(why=health.backup.error)
    if certificate := health.certificate:
        if certificate.error:
            yield m.health.certificate_failed(domain=certificate.domain, why=certificate.error)
        if (left := (certificate.expires_at or 0) - health.now) < _NEARLY_EXPIRED:
            yield m.health.certificate_ends(domain=certificate.domain, ended=left <= 0)


def _strains(processes: Sequence[ProcessHealth]) -> Iterator[Message]:
    if (slow := sum((Counter(each.slow) for each in processes), Counter())).total() >= _MANY_SLOW:
        yield m.health.slow(count=slow.total(), cause=slow.most_common(1)[0][0])
    if (lag := max((each.lag for each in processes), default=0)) >= _LONG_LAG:
        yield m.health.stalled(seconds=lag // SECOND)
    for host, limit in dict.fromkeys((each.host, each.memory_limit) for each in processes):
        used = sum(each.memory or 0 for each in processes if (each.host, each.memory_limit) == (host, limit))
        if limit and used > _NEARLY_FULL * limit:
            yield m.health.little_memory(host=host, used=used // 1_000_000, most=limit // 1_000_000)
    for directory in sorted({each.unkept for each in processes if each.unkept}):
        yield m.health.no_volume(directory=directory)
