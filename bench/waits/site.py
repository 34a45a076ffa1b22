"""A real `fivehundred serve` whose archive is filled to a size."""

import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from sqlalchemy import Table, insert, text

from fivehundred_client import Client, create_guest
from fivehundred_client.web import request
from fivehundred_server.db import schema
from fivehundred_server.db.database import Database
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.terms import PROTOCOL
from tests.processes import ServerProcess
from tests.services import PostgresServer, RedisServer

from .games import PAST_DAY, Json, daily_rows, game_id, game_rows, user_rows
from .nights import night_id, season_rows
from .sizes import Size

USERNAME, PASSWORD = "Keen", "correct horse"
_ROWS_AT_ONCE = 5000


@dataclass(frozen=True)
class Site:
    """`player` is `{token, user}`, and `stores` are the flags that say where the data is."""

    size: Size
    server: Any
    player: Json
    database: Database
    directory: Path
    stores: list[str]
    pad: str

    @property
    def url(self) -> str:
        return str(self.server.url)

    def path(self, template: str) -> str:
        """A route's path, for the biggest thing of each kind."""
        game, night = game_id(self.size.games - 1), night_id(self.size.nights - 1)
        return template.format(
            player=USERNAME, table=game, tournament=night, pad=self.pad, day=PAST_DAY, hand=1, round=1
        )

    def client(self) -> Client:
        return Client(self.url, self.player["token"], protocol=PROTOCOL)


@asynccontextmanager
async def site_of(size: Size, networked: bool) -> AsyncIterator[Site]:
    async with AsyncExitStack() as stack:
        directory = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stores, url = ["--data-dir", str(directory)], None
        if networked:
            url = stack.enter_context(PostgresServer()).create_database()
            stores += ["--redis-url", stack.enter_context(RedisServer(directory / "redis")).url]
            stores += ["--database-url", url]
        server = stack.enter_context(ServerProcess([*stores, "--no-rate-limits"]))
        token = (await create_guest(server.url, USERNAME))["token"]
        account = {"username": USERNAME, "password": PASSWORD}
        player = await request(server.url, "/api/me/account", account, token=token) | {"token": token}
        database = Database(url, directory)
        stack.push_async_callback(database.close)
        await fill(database, size, player["user"]["id"])
        await database.write(insert(schema.operators).values(user_id=player["user"]["id"]))
        host = Client(server.url, (await create_guest(server.url, "Host"))["token"])
        await stack.enter_async_context(host)
        for _ in range(size.tables):
            await host.send("table.join", table=(await host.send("table.create"))["table"])
        pad = (await host.send("pad.create", names=list("ABCD"), rules="win=contract"))["pad"]
        for hand in range(1, min(size.games, limits.HANDS_IN_A_PADS_GAME) + 1):
            tricks = [5, 5]  # Each side loses 40 and wins 50 by turns, and only a contract can end the game.
            await host.send("pad.score", pad=pad, hand=hand, bid="6S", seat=hand % 2, tricks=tricks)
        yield Site(size, server, player, database, directory, stores, pad)
        assert '"level": "error"' not in server.log, server.log


async def fill(database: Database, size: Size, player: str) -> None:
    """`player` is a user who is there already."""
    others = [f"user{number}" for number in range(size.users)]
    everyone, waiting = [player, *others], defaultdict[Table, list[Json]](list)

    async def write() -> None:
        async with database.transaction() as connection:
            for table in schema.metadata.sorted_tables:
                if rows := waiting.pop(table, None):
                    await connection.execute(insert(table), rows)

    for table, row in chain(
        user_rows(player, others),
        game_rows(size, player, others),
        daily_rows(everyone[: size.tries]),
        season_rows(size, everyone[: size.entrants]),
    ):
        waiting[table].append(row)
        if len(waiting[table]) == _ROWS_AT_ONCE:
            await write()
    await write()
    # PostgreSQL does this by itself in time, and nothing does it for SQLite.
    if not database.is_sqlite:
        await run_sql(database, "ANALYZE")


async def run_sql(database: Database, sql: str) -> None:
    async with database.transaction() as connection:
        await connection.execute(text(sql))
