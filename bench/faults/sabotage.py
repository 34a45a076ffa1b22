"""`fivehundred`, broken on purpose, to show that the audit can fail."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fivehundred_cli.main import main
from fivehundred_server.archive import games
from fivehundred_server.logs.lease import Lease
from fivehundred_server.pads.model import Pad
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.store.interface import Commit
from fivehundred_server.store.redis import scripts
from fivehundred_server.store.redis.replication import Replication
from fivehundred_server.store.redis.store import RedisStore
from fivehundred_server.tables.model import absence
from fivehundred_server.tables.runtime import room
from fivehundred_server.tournaments.runtime.night import Night


def _replace(owner: object, name: str, value: object) -> None:
    assert hasattr(owner, name), f"{owner} no longer has {name}"
    setattr(owner, name, value)


def tell_before_storing() -> None:
    append, pending = RedisStore.append, set()

    async def later(store: RedisStore, commit: Commit) -> None:
        await asyncio.sleep(0.2)
        with suppress(Unavailable):
            await append(store, commit)

    async def eager(store: RedisStore, commit: Commit) -> int:
        if b'"Moved"' not in commit.entry.data:
            return await append(store, commit)
        pending.add(task := asyncio.create_task(later(store, commit)))
        task.add_done_callback(pending.discard)
        return True

    _replace(RedisStore, "append", eager)


def ignore_the_replicas() -> None:
    _replace(Replication, "confirm", lambda *_: asyncio.sleep(0))


def append_blindly() -> None:
    _replace(scripts, "APPEND", scripts.APPEND.replace("~= after then", "== 'never' then"))


def charge_for_downtime() -> None:
    _replace(Lease, "last_outage", 0)
    _replace(room, "after_outage", lambda *_: None)
    _replace(absence, "TIME_TO_NOTICE", 0)


def never_expire() -> None:
    _replace(scripts, "RETIRE", "redis.call('SREM', 'fh:unarchived', ARGV[1])")


def skip_the_archive() -> None:
    async def retire_only(archive: Any, tables: Any) -> None:
        await archive._retire([table.id for table in tables])

    _replace(games.Archive, "_archive", retire_only)


def ignore_corrected_pads() -> None:
    take = Night.take

    async def until_it_has_one(night: Night, pad: Pad, table: str) -> None:
        if not ((match := (await night.load()).match(table)) and match.over):
            await take(night, pad, table)

    _replace(Night, "take", until_it_has_one)


SABOTAGES: dict[str, Callable[[], None]] = {
    way.__name__.replace("_", "-"): way
    for way in (
        tell_before_storing,
        ignore_the_replicas,
        append_blindly,
        charge_for_downtime,
        never_expire,
        skip_the_archive,
        ignore_corrected_pads,
    )
}

if __name__ == "__main__":
    for name in sys.argv.pop(1).split(","):
        SABOTAGES[name]()
    main()
