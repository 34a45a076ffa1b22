"""The faults, and the seeded order in which they strike."""

import asyncio
import signal
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from random import Random
from time import monotonic

import aiohttp

from tests.processes import ServerProcess
from tests.replicated_redis import ReplicatedRedis, lagging

from .cluster import REPLICAS, Cluster, Stores
from .players import TURN_SECONDS, Player

# One at a time, each with time to recover.
HEAVY = {
    "SIGKILL one": 8,
    "SIGTERM one": 5,
    "SIGSTOP one": 5,
    "SIGKILL all": 1,
    "SIGTERM all": 1,
    "SIGSTOP all": 1,
    "SIGKILL Redis": 4,
}
# With replicas, these take the place of the last. Each has how many replicas lag when the primary is killed.
FAILOVERS = {"in step": 0, "one lagging": 1, "all lagging": REPLICAS, "of a living primary": None}
_LAG_SECONDS = 0.7
# At any moment, in the middle of the others too.
LIGHT = {
    "cut Redis connections": 15,
    "lose Redis replies": 20,
    "drop clients": 20,
    "resend moves": 10,
    "move from two connections": 10,
}
_AT_THE_RELAY = ("cut Redis connections", "lose Redis replies")
POSTGRES_DOWN_SECONDS = 60
# Its players must carry on elsewhere, and not wait for it to come back.
_LEFT_DEAD_SECONDS = 2
_LONGEST_FAILOVER_SECONDS = 30
_MOST_STARTS = 4


class Schedule:
    def __init__(self, cluster: Cluster, players: list[Player], seed: int, short: bool) -> None:
        self._cluster, self._players, self._short = cluster, players, short
        self._heavy, self._light = Random(f"{seed} heavy"), Random(f"{seed} light")
        self.struck: Counter[str] = Counter()
        self.recoveries: dict[str, list[float]] = defaultdict(list)

    async def run(self) -> None:
        kinds, stores = dict(HEAVY), self._cluster.stores
        if stores and isinstance(stores.redis, ReplicatedRedis):
            del kinds["SIGKILL Redis"]
            kinds |= {f"failover {how}": 2 for how in FAILOVERS}
        heavy, light = self._deck(kinds, self._heavy), self._deck(LIGHT, self._light)
        seconds = (3 if self._short else 6) * len(heavy)
        lanes = [
            self._lane(heavy, self._heavy, 0.5 if self._short else 1, self._strike_heavily),
            self._lane(light, self._light, seconds / len(light), self._strike_lightly),
        ]
        if self._cluster.stores:
            lanes.append(self._stop_postgres(self._cluster.stores, self._light.uniform(0.2, 0.5) * seconds))
        await asyncio.gather(*lanes)

    def _deck(self, counts: dict[str, int], random: Random) -> list[str]:
        kinds = [kind for kind in counts if self._cluster.stores or not ("Redis" in kind or "one" in kind)]
        if self._cluster.stores and not self._cluster.stores.relay:
            kinds = [kind for kind in kinds if kind not in _AT_THE_RELAY]
        if self._short:
            kinds = [kind for kind in kinds if kind not in ("SIGTERM all", "SIGSTOP all")]
        deck = [kind for kind in kinds for _ in range(1 + (kind in LIGHT) if self._short else counts[kind])]
        return random.sample(deck, len(deck))

    async def _lane(
        self, deck: list[str], random: Random, pause: float, strike: Callable[[str], Awaitable[None]]
    ) -> None:
        for kind in deck:
            await asyncio.sleep(pause * random.uniform(0.5, 1.5))
            await strike(kind)
            self.struck[kind] += 1

    async def _strike_heavily(self, kind: str) -> None:
        name, _, whom = kind.partition(" ")
        servers, stores = self._cluster.servers, self._cluster.stores
        victims = servers if whom == "all" else [self._heavy.choice(servers)]
        if stores and name == "failover" and isinstance(stores.redis, ReplicatedRedis):
            await self._fail_over(stores.redis, whom)
        elif stores and whom == "Redis":
            await asyncio.to_thread(stores.primary.kill)
            await asyncio.sleep(self._heavy.uniform(0, 1 if self._short else 4))
            await asyncio.to_thread(stores.primary.start)
        elif name == "SIGSTOP":
            # Longer than the turn clock for all, and on both sides of the lease for one.
            seconds = TURN_SECONDS + 2 if whom == "all" else self._heavy.uniform(1, 2 if self._short else 8)
            _signal(victims, signal.SIGSTOP)
            await asyncio.sleep(seconds)
            _signal(victims, signal.SIGCONT)
        else:
            for player in self._players:
                if any(player.client.url == victim.url for victim in victims):
                    player.time_recovery(self.recoveries[kind])
            _signal(victims, signal.Signals[name])
            await asyncio.sleep(_LEFT_DEAD_SECONDS if whom == "one" and not self._short else 0)
            await asyncio.gather(*(asyncio.to_thread(_restart, victim) for victim in victims))
        await self._players_to_return()

    async def _fail_over(self, redis: ReplicatedRedis, how: str) -> None:
        """Replace the primary, time each server's return to the new one, and make the old one a replica."""
        await asyncio.to_thread(redis.until_ready_to_fail_over)
        behind = FAILOVERS[how]
        with lagging(*redis.replicas[: behind or 0]):
            await asyncio.sleep(_LAG_SECONDS if behind else 0)
            struck_at = monotonic()
            await asyncio.to_thread(redis.replace_living_primary if behind is None else redis.kill_primary)
        await asyncio.to_thread(redis.until_replaced)

        async def time_recovery(server: ServerProcess) -> None:
            async with asyncio.timeout(_LONGEST_FAILOVER_SECONDS):
                while not await _takes_moves(server):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
            self.recoveries[f"failover {how}"].append(monotonic() - struck_at)

        await asyncio.gather(*map(time_recovery, self._cluster.servers))
        await asyncio.to_thread(redis.replicate)

    async def _players_to_return(self) -> None:
        """So that the next fault strikes games in play, and each recovery is timed by itself."""
        for _ in range(150):
            if sum(player.online for player in self._players) >= 0.98 * len(self._players):
                return
            await asyncio.sleep(0.1)

    async def _strike_lightly(self, kind: str) -> None:
        relay = self._cluster.stores.relay if self._cluster.stores else None
        if relay and kind == "cut Redis connections":
            relay.cut()
        elif relay and kind == "lose Redis replies":
            relay.lose_replies()
        elif kind == "move from two connections":
            for player in self._players:
                player.will_race = True
        else:
            for player in self._light.sample(self._players, max(1, len(self._players) // 20)):
                if kind == "drop clients":
                    player.client.drop()
                else:
                    player.will_resend = True

    async def _stop_postgres(self, stores: Stores, after: float) -> None:
        await asyncio.sleep(after)
        await asyncio.to_thread(stores.postgres.stop)
        await asyncio.sleep(5 if self._short else POSTGRES_DOWN_SECONDS)
        await asyncio.to_thread(stores.postgres.start)
        self.struck["PostgreSQL down"] += 1


async def _takes_moves(server: ServerProcess) -> bool:
    async with aiohttp.request("GET", f"{server.url}/readyz") as answer:
        return bool((await answer.json())["live"])


def _signal(servers: list[ServerProcess], number: signal.Signals) -> None:
    for server in servers:
        server.process.send_signal(number)


def _restart(server: ServerProcess) -> None:
    """A server exits if its connection to Redis is cut as it starts, and a supervisor would try again."""
    server.process.wait(30)
    for _ in range(_MOST_STARTS - 1):
        try:
            server.start()
            return
        except RuntimeError:
            if not server.log.splitlines()[-1].startswith("Cannot use Redis"):
                raise
    server.start()
