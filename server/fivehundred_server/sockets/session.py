"""One client's socket: who they are, what they may ask, and where each command goes."""

import logging
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from msgspec import Struct
from msgspec.json import encode

from fivehundred.bots.protocol_adapter import command_for

from ..accounts.tokens import Tokens
from ..process import metrics
from ..protocol import catalogue, limits
from ..protocol import commands as c
from ..protocol.decoding import check_size, decode
from ..protocol.refusals import BadRequest, Forbidden, RateLimited, Refusal, Unavailable, UnknownTable
from ..protocol.users import Person
from ..quotas import OpenCounts, Quotas
from ..tables.runtime.hints import Hints
from ..tables.runtime.lobby import Lobby
from ..tables.runtime.service import Tables
from .connections import Roll
from .messages import command_in
from .transport import Link

log = logging.getLogger(__name__)

_OK = b'{"ok":true}'
_OUR_FAULT = "Something went wrong on the server. Try again."


class _Auth(Struct):
    token: str


@dataclass(frozen=True)
class Services:
    tokens: Tokens
    roll: Roll
    tables: Tables
    hints: Hints
    lobby: Lobby
    quotas: Quotas
    by_address: OpenCounts = field(default_factory=OpenCounts)


class Session:
    user: Person
    token: str

    def __init__(self, link: Link, address: str, services: Services) -> None:
        self._link, self._address, self._services = link, address, services
        self._identified = False
        self.tables: set[str] = set()

    def send(self, event: bytes, json: bytes) -> None:
        self._link.emit(event, json)

    def hang_up(self) -> None:
        self._link.turn_out()

    async def authenticate(self, auth: str) -> None:
        try:
            await self._identify(auth)
        except Refusal:
            raise
        except Exception:
            log.exception("connection failed")
            raise Unavailable(_OUR_FAULT) from None

    async def _identify(self, auth: str) -> None:
        services, quotas = self._services, self._services.quotas
        quotas.requests.spend(self._address)
        quotas.at_most(
            limits.CONNECTIONS_PER_ADDRESS,
            services.by_address[self._address],
            "Your address already has {most} connections to this server.",
        )
        try:
            check_size(auth)
            token = decode(auth, _Auth, "auth").token
        except BadRequest:
            raise Forbidden('Connect with auth: {"token": "…"}. POST /api/guests gives one.') from None
        user = await services.tokens.identify(token)
        message = "You already have {most} windows open. Close one first."
        quotas.at_most(limits.CONNECTIONS_PER_USER, services.roll.count(user.id) + 1, message)
        self.user, self.token, self._identified = user, token, True
        services.roll.add(self)

    def disconnected(self) -> None:
        if self._identified:
            self._services.roll.remove(self)
            self._services.tables.disconnect(self)

    async def answer(self, message: str) -> bytes:
        started = perf_counter()
        try:
            self._services.quotas.commands.spend(self.user.id)
            fields = await self._obey(command_in(message))
            return encode({"ok": True, **fields}) if fields else _OK
        except Refusal as refusal:
            return _refused(refusal)
        except Exception:
            log.exception("command failed")
            return _refused(Unavailable(_OUR_FAULT))
        finally:
            metrics.COMMAND_SECONDS.observe(perf_counter() - started)

    async def _obey(self, command: c.Command) -> dict[str, Any] | None:
        if not isinstance(command, c.AtTable | c.Configure):
            return await self._in_the_lobby(command)
        if command.table in self.tables:
            fields = await self._at_table(command)
            self._services.tables.bring_up_to_date(self, command.table)
            return fields
        quotas = self._services.quotas
        try:
            quotas.user_guesses.check(self.user.id)
            quotas.address_guesses.check(self._address)
        except RateLimited:
            # One's own table is no guess, and a neighbour on the same Wi-Fi must not keep one from it.
            if all(row.table != command.table for row in await self._services.tables.own_rows(self.user)):
                raise
        try:
            return await self._at_table(command)
        except UnknownTable:
            quotas.user_guesses.spend(self.user.id)
            quotas.address_guesses.spend(self._address)
            raise

    async def _at_table(self, command: c.AtTable | c.Configure) -> dict[str, Any] | None:
        tables = self._services.tables
        match command:
            case c.Join():
                return {"seat": await tables.enter(self, command)}
            case c.Watch() | c.AskSeat():
                await tables.enter(self, command)
            case c.Unwatch():
                await tables.unwatch(self, command.table)
            case c.Chat():
                self._services.quotas.chat.spend(self.user.id)
                return {"id": await tables.chat(self, command)}
            case c.Hint():
                self._services.quotas.hints.spend(self.user.id)
                advice = await self._services.hints.give(self.user, command)
                name, fields = command_for(advice.move)
                return {"hint": {"command": name, **fields}, "reason": advice.reason}
            case c.Rematch():
                table, seat = await tables.rematch(self, command)
                return {"table": table, "seat": seat}
            case _:
                await tables.act(self.user, command)
        return None

    async def _in_the_lobby(self, command: c.Command) -> dict[str, Any] | None:
        tables, lobby = self._services.tables, self._services.lobby
        match command:
            case c.WatchLobby():
                return {"tables": await lobby.watch(self)}
            case c.UnwatchLobby():
                lobby.unwatch(self)
            case c.ListMine():
                return {"tables": await tables.own_rows(self.user)}
            case c.DescribeRules():
                return catalogue.description(command.rules.rules if command.rules else tables.default_rules)
            case c.Create():
                self._services.quotas.new_tables.spend(self.user.id)
                return {"table": await tables.create(self.user, command)}
            case c.QuickPlay():
                self._services.quotas.new_tables.spend(self.user.id)
                table, seat = await tables.quick_play(self, command)
                return {"table": table, "seat": seat}
        return None


def _refused(refusal: Refusal) -> bytes:
    metrics.REFUSALS.labels(refusal.code).inc()
    return encode({"ok": False, "error": refusal.as_json()})
