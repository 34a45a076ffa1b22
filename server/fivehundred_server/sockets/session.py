"""One client's socket: who they are, what they may ask, and where each command goes."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic
from types import NoneType
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from fivehundred.bots.protocol_adapter import command_for
from fivehundred_words import ENGLISH, m
from fivehundred_words.languages import nearest

from ..groups.groups import Groups
from ..moderation.gate import Gate
from ..moderation.reporting import Reporting
from ..pads.pads import Pads
from ..process import metrics, timings
from ..process.timings import SLOW
from ..protocol import catalogue, limits
from ..protocol import commands as c
from ..protocol.decoding import COMMANDS, command_in, decode
from ..protocol.groups import GroupCommand
from ..protocol.groups import ListMine as ListGroups
from ..protocol.pads import OnPad, PadCommand
from ..protocol.refusals import (
    BadRequest,
    Forbidden,
    RateLimited,
    Refusal,
    Unavailable,
    Unknown,
)
from ..protocol.terms import PROTOCOL
from ..protocol.tournament_commands import Existing, TournamentCommand
from ..protocol.users import Person
from ..protocol.wording import worded
from ..quotas import OpenCounts, Quotas
from ..tables.runtime.lobby import Lobby
from ..tables.runtime.matchmaking import Matchmaker
from ..tables.runtime.spectators import Spectators
from ..tables.runtime.tables import Tables
from ..tournaments.runtime.tournaments import Tournaments
from .connections import Connections
from .link import Link
from .partners import Partners

log = logging.getLogger(__name__)

C = TypeVar("C", bound=c.Command)

_MOVES = (c.PlayCard, c.MakeBid, c.MakeDiscard)
_NAMES: dict[type, str] = {shape: name for name, shape in COMMANDS.items()} | {NoneType: "unread"}
_SECONDS = {shape: metrics.COMMAND_SECONDS[name] for shape, name in _NAMES.items()}
_OK = b'{"ok":true}'
_OUR_FAULT = m.refusal.our_fault()


class _Language(Struct):
    """It is read first, so that whatever else is wrong can be said in it."""

    language: str = ENGLISH


class _Token(Struct):
    token: str


class _Auth(Struct):
    protocol: Annotated[int, Meta(ge=1)] = 1
    deltas: bool = False
    prompts: bool = False
    language: str | None = None


@dataclass(frozen=True)
class Services:
    connections: Connections
    tables: Tables
    matchmaker: Matchmaker
    spectators: Spectators
    lobby: Lobby
    tournaments: Tournaments
    pads: Pads
    groups: Groups
    quotas: Quotas
    partners: Partners
    gate: Gate
    reporting: Reporting
    by_address: OpenCounts = field(default_factory=OpenCounts)


class Session:
    caller: Person
    token: str

    def __init__(self, link: Link, address: str, services: Services) -> None:
        self._link, self._address, self._services = link, address, services
        self._identified = self.deltas = self.prompts = self.takes_turns = False
        self.language = ENGLISH
        self.tables: set[str] = set()
        self.tournaments: set[str] = set()
        self.pads: set[str] = set()
        self.send: Callable[[bytes, bytes], None] = link.emit

    def hang_up(self) -> None:
        self._link.turn_out()

    async def authenticate(self, auth: str) -> bytes | None:
        """The refusal as JSON, if there is one."""
        try:
            with timings.request("connect"):
                await self._identify(auth)
        except Refusal as refusal:
            return worded(refusal.as_json(), self.language)
        except Exception:
            log.exception("connection failed")
            return worded(Unavailable(_OUR_FAULT).as_json(), self.language)
        return None

    async def _identify(self, auth: str) -> None:
        services, quotas = self._services, self._services.quotas
        with suppress(BadRequest):
            self.language = nearest(decode(auth, _Language).language)
        quotas.requests.spend(self._address)
        quotas.at_most(
            limits.CONNECTIONS_PER_ADDRESS, services.by_address[self._address], m.quota.connections
        )
        try:
            token = decode(auth, _Token).token
        except BadRequest:
            raise Forbidden(m.request.no_token()) from None
        given = decode(auth, _Auth)
        if given.protocol > PROTOCOL:
            raise Forbidden(m.request.later_protocol(protocol=PROTOCOL))
        user = await services.connections.identify(token)
        quotas.at_most(limits.CONNECTIONS_PER_USER, services.connections.count(user.id) + 1, m.quota.windows)
        self.caller, self.prompts = user, given.prompts
        self.token, self.deltas, self._identified = token, given.deltas, True
        services.connections.add(self)

    def disconnected(self) -> None:
        if self._identified:
            self._services.connections.remove(self)
            self._services.lobby.unwatch(self)
            self._services.tables.disconnect(self)
            self._services.tournaments.disconnect(self)
            self._services.pads.disconnect(self)
            self._services.groups.watchers.unwatch(self)

    async def answer(self, message: str) -> bytes:
        started, services, command = monotonic(), self._services, None
        try:
            services.quotas.commands.spend(self.caller.id)
            command = command_in(message)
            if isinstance(command, _MOVES) and command.table in self.tables:
                await services.tables.act(self.caller, command)
                return _OK
            fields = await self._dispatch(command)
            return worded({"ok": True, **fields}, self.language) if fields else _OK
        except Refusal as refusal:
            return _refused(refusal, self.language)
        except Exception:
            log.exception("command failed")
            return _refused(Unavailable(_OUR_FAULT), self.language)
        finally:
            _SECONDS[command.__class__].append(seconds := monotonic() - started)
            if seconds > SLOW:
                timings.note_slow(_NAMES[type(command)], started)

    async def _dispatch(self, command: c.Command) -> dict[str, Any] | None:
        if not isinstance(command, c.TableCommand):
            if isinstance(command, TournamentCommand):
                return await self._in_a_tournament(command)
            if isinstance(command, PadCommand):
                return await self._on_a_pad(command)
            if isinstance(command, GroupCommand):
                return await self._in_a_group(command)
            return await self._obey(Session._in_the_lobby, command)
        if command.table in self.tables:
            fields = await self._obey(Session._at_table, command)
            # A spectator's updates go in batches, and what a command caused must come before its answer.
            self._services.tables.rooms[command.table].audience.spectators.catch_up(self)
            return fields
        async with self._limiting_guesses(lambda: self._services.tables.is_own(self.caller, command.table)):
            return await self._obey(Session._at_table, command)

    async def _in_a_tournament(self, command: TournamentCommand) -> dict[str, Any] | None:
        tournaments = self._services.tournaments
        if not isinstance(command, Existing) or command.tournament in self.tournaments:
            return await self._obey(tournaments.obey, command)
        async with self._limiting_guesses(lambda: tournaments.is_own(self.caller.id, command.tournament)):
            return await self._obey(tournaments.obey, command)

    async def _on_a_pad(self, command: PadCommand) -> dict[str, Any] | None:
        pads = self._services.pads
        if not isinstance(command, OnPad) or command.pad in self.pads:
            return await self._obey(pads.obey, command)
        async with self._limiting_guesses(lambda: pads.is_own(self.caller.id, command.pad)):
            return await self._obey(pads.obey, command)

    async def _in_a_group(self, command: GroupCommand) -> dict[str, Any] | None:
        groups = self._services.groups
        if isinstance(command, ListGroups):
            return await self._obey(groups.obey, command)
        async with self._limiting_guesses(lambda: groups.is_own(self.caller.id, command.group)):
            return await self._obey(groups.obey, command)

    async def _obey(
        self, obey: Callable[["Session", C], Awaitable[dict[str, Any] | None]], command: C
    ) -> dict[str, Any] | None:
        # The gate may look an id up, so it comes after the limit on guesses.
        await self._services.gate.check(self.caller, command)
        return await obey(self, command)

    @asynccontextmanager
    async def _limiting_guesses(self, is_own: Callable[[], Awaitable[bool]]) -> AsyncIterator[None]:
        """Rate-limit unknown ids."""
        quotas = self._services.quotas
        try:
            quotas.user_guesses.check(self.caller.id)
            quotas.address_guesses.check(self._address)
        except RateLimited:
            # One's own is no guess, and a neighbour on the same Wi-Fi must not keep one from it.
            if not await is_own():
                raise
        try:
            yield
        except Unknown:
            quotas.user_guesses.spend(self.caller.id)
            quotas.address_guesses.spend(self._address)
            raise

    async def _at_table(self, command: c.TableCommand) -> dict[str, Any] | None:
        tables = self._services.tables
        match command:
            case c.Join():
                return {"seat": await tables.enter(self, command)}
            case c.Watch() | c.AskSeat() | c.Knock():
                await tables.enter(self, command)
            case c.Back() if command.table not in self.tables:  # Or nothing would mark them as away again.
                await tables.enter(self, command)
            case c.Configure():
                await tables.configure(self.caller, command)
            case c.Leave():
                await tables.leave(self.caller, command)
            case c.Remove(seat=None, user=str(user)):
                await self._services.spectators.remove(self.caller, command, user)
            case c.ListSpectators():
                return {"spectators": await self._services.spectators.listed(self.caller, command.table)}
            case c.InvitePartner():
                return {"reached": await self._services.partners.invite(self.caller, command)}
            case c.Readmit():
                await self._services.partners.readmit(self.caller, command)
            case c.Unwatch():
                await tables.unwatch(self, command.table)
            case c.Chat():
                return {"id": await tables.chat(self.caller, command)}
            case c.Report():
                await self._services.reporting.report(self.caller, self._address, command)
                return {"days": limits.REPORT_DAYS}
            case c.Hint():
                advice = await tables.hint(self.caller, command)
                name, fields = command_for(advice.move)
                return {"hint": {"command": name, **fields}, "reason": advice.reason}
            case c.Rematch():
                table, seat = await self._services.matchmaker.rematch(self, command)
                return {"table": table, "seat": seat}
            case _:
                await tables.act(self.caller, command)
        return None

    async def _in_the_lobby(self, command: c.Command) -> dict[str, Any] | None:
        tables, lobby, matchmaker = self._services.tables, self._services.lobby, self._services.matchmaker
        match command:
            case c.WatchLobby():
                return {"tables": await lobby.watch(self)}
            case c.UnwatchLobby():
                lobby.unwatch(self)
            case c.ListMine():
                self.takes_turns = True
                return {"tables": await tables.own_rows(self.caller)}
            case c.ListPartners():
                return {"partners": await self._services.partners.listed(self.caller)}
            case c.DescribeRules():
                rules = command.rules.rules if command.rules else matchmaker.default_rules
                return dict(catalogue.rulebook(catalogue.changed(rules, command.change), self.language))
            case c.Create():
                table, seat = await matchmaker.create(self, command)
                return {"table": table} if command.seat is None else {"table": table, "seat": seat}
            case c.QuickPlay():
                table, seat = await matchmaker.quick_play(self, command)
                return {"table": table, "seat": seat}
        return None


def _refused(refusal: Refusal, language: str) -> bytes:
    metrics.REFUSALS.labels(refusal.code).inc()
    return worded({"ok": False, "error": refusal.as_json()}, language)
