"""What 100,000 waiting slow games cost a server, and the live tables beside them."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from random import Random

from msgspec.structs import replace

from fivehundred import Rules
from fivehundred.bots.levels import make_bot
from fivehundred_server.clock import DAY, HOUR, system_clock
from fivehundred_server.protocol import commands as c
from fivehundred_server.protocol.ids import new_entry_id, new_id, new_table_id
from fivehundred_server.protocol.users import Person
from fivehundred_server.store.interface import Commit, Index, Store, Stored
from fivehundred_server.tables import entries as e
from fivehundred_server.tables.codec import CODEC, snapshot_of
from fivehundred_server.tables.model import creation, waiting
from fivehundred_server.tables.model.apply import step
from fivehundred_server.tables.model.deadlines import next_deadline
from fivehundred_server.tables.model.table import Table, listed_under

from .cases import MOVES_IN_A_HAND, RATE, SECONDS, TABLES
from .rig import Reading, Served, load, ours

GAMES = 100_000
_PATTERNS, _MOVES, _AT_ONCE = 50, 110, 1000


def slow_games(rounds: range, embedded: bool = False) -> Iterator[Reading]:
    """In the last arm every game's reminder is overdue, as after an outage of days."""
    fillings = {"no": None, "waiting": partial(_fill, age=0), "overdue": partial(_fill, age=3 * DAY)}
    for arms in (("no", "waiting"), ("overdue",)):  # That one is busy, so it has the machine to itself.
        with ExitStack() as stack, load() as players:
            servers = {
                f"{arm} slow games, {'SQLite' if embedded else 'Redis'}": stack.enter_context(
                    ours(embedded=embedded, fill=fillings[arm])
                )
                for arm in arms
            }
            for _ in rounds:
                for name, served in servers.items():
                    yield name, _at_rest(served)
            for name, served in servers.items():
                players.seat(name, served, TABLES)
                players.order("stagger", group=name, most=MOVES_IN_A_HAND)
            for _ in rounds:
                for name, served in servers.items():
                    yield name, players.measure(served, "pace", group=name, seconds=SECONDS, rate=RATE)


def slow_games_embedded(rounds: range) -> Iterator[Reading]:
    return slow_games(rounds, embedded=True)


def _at_rest(served: Served) -> dict[str, float]:
    before = served.cpu_seconds
    time.sleep(SECONDS / 2)
    server = Served(served.kind, served.urls, served.pids[:1]).resident_bytes
    return {
        "idle_share_of_a_core": (served.cpu_seconds - before) / (SECONDS / 2),
        "server_mb": server / 1e6,
        "redis_mb": (served.resident_bytes - server) / 1e6,
    }


async def _fill(store: Store, age: int) -> None:
    """Each game is stored as one snapshot, with people of its own, since playing them would take hours."""
    random, now = Random(0), system_clock()
    patterns = [_played(random, now - age - random.randrange(17 * HOUR)) for _ in range(_PATTERNS)]
    stored = [(each, CODEC.encode(e.Reminded(), each.changed_at, snapshot_of(each))) for each in patterns]
    for _ in range(GAMES // _AT_ONCE):
        await asyncio.gather(*(store.append(_copy(*random.choice(stored))) for _ in range(_AT_ONCE)))


def _played(random: Random, at: int) -> Table:
    """A game in its third hand or so, which waits for someone who has been told."""
    people = [Person(new_id(), f"Player {number}", False) for number in range(4)]
    created = creation.create(people[0], c.Create(slow=True), Rules.parse("trick_points=no, hands=20"))
    bot = make_bot("steady", think=0, seed=random.getrandbits(32))
    table = step("", None, "", replace(created, reserved=tuple(e.Reserved(p, None) for p in people)), at)[1]
    for _ in range(_MOVES):
        if table.game.to_act is None:
            table = step("", table, "", e.Dealt(table.next_deal), at)[1]
        seat = table.game.to_act
        assert seat is not None
        table = step("", table, "", e.Moved.of(seat, bot.choose(table.game.knowledge(seat))), at)[1]
        if table.over:
            return _played(random, at)
    if not (owed := waiting.owed(table)):
        return _played(random, at)
    return replace(step("", table, "", e.Told(owed[0].seat, owed[0].occasion), at)[1], seq=1)


def _copy(pattern: Table, data: bytes) -> Commit:
    users = {old: new_id() for old in pattern.members}
    for old, new in users.items():
        data = data.replace(old.encode(), new.encode())
    deadline = next_deadline(pattern)
    assert deadline is not None
    index = Index(joined=[listed_under(user, True) for user in users.values()])
    return Commit(new_table_id(), 1, "", Stored(new_entry_id(), data), deadline.at, index)
