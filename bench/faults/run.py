"""One run, from the first guest to the audit."""

import asyncio
from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import median
from time import monotonic

from ..moves import Json
from . import audit
from .cluster import Cluster, cluster
from .evidence import Evidence
from .players import Player, play_games
from .real_cards import RealCards
from .schedule import Schedule
from .tournament import Night

_STORES_SETTLE_SECONDS = 20


@dataclass
class Report:
    figures: Json
    findings: list[str]


async def run(
    seed: int,
    tables: int,
    *,
    short: bool = False,
    embedded: bool = False,
    failover: bool = False,
    sabotage: str | None = None,
) -> Report:
    started, evidence, enough = monotonic(), Evidence(), asyncio.Event()
    think = 0.05 if short else 1.0

    async with cluster(embedded, failover, sabotage) as running:
        urls = [server.url for server in running.servers]
        groups = [
            [
                Player(
                    urls, Random(f"{seed} {table} {seat}"), evidence, lambda: 0 if enough.is_set() else think
                )
                for seat in range(3 if table % 4 == 3 else 4)
            ]
            for table in range(tables)
        ]
        # They think less, so that many rounds begin and end among the faults.
        entrants = [
            Player(
                urls, Random(f"{seed} entrant {n}"), evidence, lambda: 0 if enough.is_set() else think / 10
            )
            for n in range(6 if short else 30)
        ]
        night = Night(entrants, urls, Random(f"{seed} night"), evidence)
        scorers = [Player(urls, Random(f"{seed} scorer {n}"), evidence, lambda: 0) for n in range(2)]
        for group in (*groups, entrants, scorers):
            await asyncio.gather(*(player.arrive(f"Seat {n}", n == 0) for n, player in enumerate(group)))
        players = [player for group in (*groups, entrants, scorers) for player in group]
        games = [
            asyncio.create_task(play_games(group, Random(f"{seed} {n}"), evidence, enough))
            for n, group in enumerate(groups)
        ]
        pause = 0.3 if short else think
        real = RealCards(
            scorers, Random(f"{seed} hall"), lambda: 0 if enough.is_set() else pause, 9 if short else 29
        )
        games += map(
            asyncio.create_task, (night.play(enough), real.run_a_hall(enough), real.keep_score(enough))
        )
        schedule = Schedule(running, players, seed, short)
        try:
            await schedule.run()
            enough.set()
            await asyncio.wait(games, timeout=15 if sabotage and short else 120)
        finally:
            for game in games:
                game.cancel()
            ends = await asyncio.gather(*games, return_exceptions=True)
            evidence.surprises += (
                f"stuck: a player gave up: {end!r}" for end in ends if isinstance(end, Exception)
            )
            await asyncio.gather(*(player.leave() for player in players))
        records, findings = await _audit(
            running, evidence, {night.id, *real.logs}, 3 if sabotage else _STORES_SETTLE_SECONDS
        )
        findings += [*night.audit(records), *real.findings]
        replies_lost = running.stores.relay.replies_lost() if running.stores and running.stores.relay else 0

    figures = {
        "seed": seed,
        "tables": tables,
        "seconds": round(monotonic() - started),
        "faults": schedule.struck.total(),
        "games": len(evidence.tables),
        "archived": len(records),
        "tournament_rounds": night.final["round"],
        "hall_results": len(real.results),
        "pads": len(real.pads),
        "steps_audited": sum(len(witnessed.steps) for witnessed in evidence.tables.values()),
        "replies_lost": replies_lost,
        "resends": evidence.resends,
        "races": evidence.races,
        "recovery_seconds": {
            kind: _spread(waits) for kind, waits in sorted(schedule.recoveries.items()) if waits
        },
        "findings": dict(Counter(finding.partition(":")[0] for finding in findings)),
    }
    return Report(figures, findings)


async def _audit(
    running: Cluster, evidence: Evidence, lasting: set[str], seconds: float
) -> tuple[list[Json], list[str]]:
    """The archive is behind the game, and a dead process's lease takes a while to lapse."""
    give_up_at = monotonic() + seconds
    while True:
        leftovers = list(audit.audit_redis(running.stores.primary.url, lasting)) if running.stores else []
        records = await audit.archived(running.database_url)
        if monotonic() > give_up_at or (not leftovers and len(records) >= len(evidence.tables)):
            break
        await asyncio.sleep(0.5)
    tracebacks = [finding for server in running.servers for finding in audit.audit_log(server.log)]
    return records, [*audit.audit_games(evidence, records), *leftovers, *tracebacks]


def _spread(waits: list[float]) -> Json:
    waits = sorted(waits)
    p99 = waits[min(len(waits) - 1, int(0.99 * len(waits)))]
    return {"players": len(waits), "median": round(median(waits), 2), "p99": round(p99, 2)}
