"""Prometheus metrics. Several workers combine theirs through a directory that the supervisor provides."""

import os
from bisect import bisect_right
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

from . import memory

_REGISTRY = CollectorRegistry()
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5)


class _Timings(dict[str | tuple[str, ...], list[float]]):
    """A histogram, with a list of unrecorded seconds for each label or tuple of labels."""

    def __init__(self, name: str, meaning: str, *labels: str) -> None:
        self._histogram = Histogram(name, meaning, labels, buckets=_BUCKETS, registry=_REGISTRY)

    def __missing__(self, labels: str | tuple[str, ...]) -> list[float]:
        return self.setdefault(labels, [])

    def record(self) -> None:
        """Under the library's interface, whose `observe` takes two locks and a search for each value."""
        for labels in filter(self.get, self):
            seconds, values = self[labels], (labels,) if isinstance(labels, str) else labels
            series, counted = self._histogram.labels(*values) if values else self._histogram, 0
            seconds.sort()
            series._sum.inc(sum(seconds))
            for bound, bucket in zip(series._upper_bounds, series._buckets, strict=True):
                if (within := bisect_right(seconds, bound)) > counted:
                    bucket.inc(within - counted)
                    if (counted := within) == len(seconds):
                        break
            seconds.clear()


CONNECTIONS = Gauge(
    "fivehundred_connections", "Open sockets", registry=_REGISTRY, multiprocess_mode="livesum"
)
ROOMS = Gauge(
    "fivehundred_tables_in_memory",
    "Tables held in memory, once for each process that holds them",
    registry=_REGISTRY,
    multiprocess_mode="livesum",
)
COMMAND_SECONDS = _Timings(
    "fivehundred_command_seconds", "From a command's arrival to its acknowledgement", "command"
)
REQUEST_SECONDS = _Timings("fivehundred_request_seconds", "From a request's arrival to its answer", "route")
STORE_SECONDS = _Timings(
    "fivehundred_store_seconds", "A call to the live store, or a transaction in the archive", "store", "kind"
)
LOOP_LAG = _Timings("fivehundred_loop_lag_seconds", "How late the event loop runs a timer")
SLOW = Counter("fivehundred_slow_commands", "Slow commands and requests", ["cause"], registry=_REGISTRY)
CPU_SECONDS = Counter("fivehundred_cpu_seconds", "CPU time, without thinkers'", registry=_REGISTRY)
_MEMORY = Gauge(
    "fivehundred_memory_bytes",
    "Resident memory",
    ["process"],
    registry=_REGISTRY,
    multiprocess_mode="livesum",
)
_MEMORY_LIMIT = Gauge(
    "fivehundred_memory_limit_bytes",
    "The memory of the machine, container or service",
    registry=_REGISTRY,
    multiprocess_mode="livemax",
)
COACH_QUEUE = Gauge(
    "fivehundred_coach_queue_hands",
    "Hands that wait for a review, on every server that shares the archive",
    registry=_REGISTRY,
    multiprocess_mode="mostrecent",
)
HANDS_REVIEWED = Counter(
    "fivehundred_coach_reviewed_hands", "Hands that the coach has done", registry=_REGISTRY
)
REFUSALS = Counter("fivehundred_refusals", "Commands refused", ["code"], registry=_REGISTRY)
_ENTRIES = Counter("fivehundred_entries", "Moves and other changes stored", registry=_REGISTRY)
FALLBACKS = Counter(
    "fivehundred_expert_fallbacks",
    "Choices that the expert made without search",
    ["kind"],
    registry=_REGISTRY,
)
GAMES_ARCHIVED = Counter("fivehundred_games_archived", "Games written to the archive", registry=_REGISTRY)
NOTICES = Counter("fivehundred_notices", "Requests to push services", ["outcome"], registry=_REGISTRY)
READERS_DROPPED = Counter("fivehundred_readers_dropped", "Sockets closed for not reading", registry=_REGISTRY)
CERTIFICATE_EXPIRY = Gauge(
    "fivehundred_certificate_expiry_timestamp_seconds",
    "When the certificate expires",
    ["domain"],
    registry=_REGISTRY,
    multiprocess_mode="livemin",
)
CERTIFICATE_FAILURES = Gauge(
    "fivehundred_certificate_failures",
    "Tries in a row to renew the certificate that have failed",
    ["domain"],
    registry=_REGISTRY,
    multiprocess_mode="livemax",
)


@dataclass(slots=True)
class _Unrecorded:
    """What every move adds to. The library takes locks for each value, which is cheaper in batches."""

    entries: int = 0


unrecorded = _Unrecorded()


async def record() -> None:
    for timings in (COMMAND_SECONDS, REQUEST_SECONDS, STORE_SECONDS, LOOP_LAG):
        timings.record()
    _ENTRIES.inc(unrecorded.entries)
    unrecorded.entries = 0


def measure_memory() -> None:
    if resident := memory.resident():
        for process in ("server", "thinker", "coach"):
            _MEMORY.labels(process).set(resident.get(process, 0))


def exposition() -> bytes:
    """Every worker's metrics, in Prometheus's text format."""
    measure_memory()
    _MEMORY_LIMIT.set(memory.limit() or 0)
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
