"""Players on the bundled client, who note all that they see and misbehave when told to."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from random import Random
from time import monotonic
from typing import Any, cast

from fivehundred_client import Client, Refused, create_guest
from fivehundred_client.connection import Connection
from fivehundred_server.protocol.terms import PROTOCOL

from ..light_socket import LightConnection
from ..moves import Json, any_move
from .evidence import Evidence, Witnessed

TURN_SECONDS = 10
_PATIENCE = 120
_SHARE_ON_STOCK_SOCKETS = 0.1


class BalancedClient(Client):
    """As behind a balancer with no stickiness and no health checks: each attempt goes to any server."""

    def __init__(self, urls: list[str], token: str, random: Random) -> None:
        super().__init__(random.choice(urls), token, patience=_PATIENCE, protocol=PROTOCOL)
        self._urls, self._random = urls, random
        self._stock = random.random() < _SHARE_ON_STOCK_SOCKETS

    async def _open(self, wait: float) -> None:
        self.url = self._random.choice(self._urls)
        if self._stock:
            return await super()._open(wait)
        light = LightConnection(self.url, self._receive, self._connection_lost)
        self._connection = cast(Connection, light)
        return await light.open(self._token, wait)

    def drop(self) -> None:
        if self._connection:
            self._connection.give_up()


class Player:
    def __init__(
        self, urls: list[str], random: Random, evidence: Evidence, think: Callable[[], float]
    ) -> None:
        self._urls, self._random, self._evidence, self._think = urls, random, evidence, think
        self.second_window: BalancedClient | None = None
        self.will_resend = self.will_race = False
        self.online = True
        self._cut_off: tuple[float, list[float]] | None = None
        self._news = asyncio.Event()

    async def arrive(self, name: str, two_windows: bool) -> None:
        guest = await create_guest(self._random.choice(self._urls), name)
        token, self.user = guest["token"], guest["user"]["id"]
        self.client = BalancedClient(self._urls, token, self._random)
        await self.client.connect()
        self._reader = asyncio.create_task(self._read())
        if two_windows:
            self.second_window = BalancedClient(self._urls, token, self._random)
            await self.second_window.connect()

    async def leave(self) -> None:
        await self.client.close()
        await self._reader
        if self.second_window:
            await self.second_window.close()

    def time_recovery(self, waits: list[float]) -> None:
        """Their server is about to die. Add to `waits` how long it is until they have their table again."""
        if self.online:
            self._cut_off = (monotonic(), waits)

    async def play(self, table: str, seat: int) -> None:
        await self.client.send("table.join", table=table, seat=seat)
        await self.client.send("table.ready", table=table)
        while (update := self.client.tables[table])["view"]["phase"] != "over":
            if update["you"] and update["you"]["legal"]:
                await asyncio.sleep(self._think() * self._random.uniform(0.2, 1.8))
                await self._move(cast(Json, update))
            while self.client.tables[table] is update:
                self._news.clear()
                await self._news.wait()
        await self.client.send("table.unwatch", table=table)

    async def _move(self, update: Json) -> None:
        command, fields = any_move(update, self._random)
        if self.will_race and self.second_window:
            self.will_race = False
            self._evidence.races += 1
            rival = any_move(update, self._random)[1]
            await asyncio.gather(
                self._send(self.client, update, command, fields),
                self._send(self.second_window, update, command, rival),
            )
        elif await self._send(self.client, update, command, fields) and self.will_resend:
            self.will_resend = False
            self._evidence.resends += 1
            if not await self._send(self.second_window or self.client, update, command, fields):
                self._evidence.surprises.append(f"lost or doubled: a resend was refused, {fields}")

    async def _send(self, client: Client, update: Json, command: str, fields: dict[str, Any]) -> bool:
        try:
            await client.send(command, **fields)
        except Refused as refusal:
            if refusal.code != "stale":
                self._evidence.surprises.append(f"refused: {fields}: {refusal.message}")
            return False
        self._witnessed(update).acknowledged(update["you"]["seat"], fields)
        return True

    def _witnessed(self, update: Json) -> Witnessed:
        return self._evidence.tables[update["table"]]

    async def _read(self) -> None:
        with suppress(Refused):
            async for kind, data in self.client:
                if kind == "update":
                    self._witnessed(data).see(data)
                elif kind in ("online", "offline"):
                    self.online = kind == "online"
                if kind == "online" and self._cut_off:
                    (since, waits), self._cut_off = self._cut_off, None
                    waits.append(monotonic() - since)
                self._news.set()


async def play_games(
    players: list[Player], random: Random, evidence: Evidence, enough: asyncio.Event
) -> None:
    """Short games, one after another, so that some are always beginning and ending. Bots fill the table."""
    host = players[0].client
    while not enough.is_set():
        rules = {
            "preset": random.choice(["classic", "australian", "american"]),
            "hands": random.randint(1, 2),
        }
        made = await host.send("table.create", rules=rules, pace="instant", turn_seconds=TURN_SECONDS)
        table = made["table"]
        evidence.tables[table] = Witnessed()
        for seat in range(len(players), 4):
            await host.send("table.add_bot", table=table, seat=seat)
        await asyncio.gather(*(player.play(table, seat) for seat, player in enumerate(players)))
