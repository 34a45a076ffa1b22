"""Prometheus metrics. Several workers combine theirs through a directory that the supervisor provides."""

import os
from dataclasses import dataclass, field

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

_REGISTRY = CollectorRegistry()

CONNECTIONS = Gauge(
    "fivehundred_connections", "Open sockets", registry=_REGISTRY, multiprocess_mode="livesum"
)
ROOMS = Gauge(
    "fivehundred_tables_in_memory",
    "Tables held in memory, once for each process that holds them",
    registry=_REGISTRY,
    multiprocess_mode="livesum",
)
_COMMAND_SECONDS = Histogram(
    "fivehundred_command_seconds",
    "From a command's arrival to its acknowledgement",
    buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2.5),
    registry=_REGISTRY,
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


@dataclass(slots=True)
class _Unrecorded:
    """What every move adds to. The library takes locks for each value, which is cheaper in batches."""

    command_seconds: list[float] = field(default_factory=list)
    entries: int = 0


unrecorded = _Unrecorded()


async def record() -> None:
    for seconds in unrecorded.command_seconds:
        _COMMAND_SECONDS.observe(seconds)
    _ENTRIES.inc(unrecorded.entries)
    unrecorded.command_seconds, unrecorded.entries = [], 0


def exposition() -> bytes:
    """Every worker's metrics, in Prometheus's text format."""
    if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
        return generate_latest(_REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)
