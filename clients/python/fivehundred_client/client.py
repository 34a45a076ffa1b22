"""A client that reconnects, rejoins its tables and resends unacknowledged commands."""

import asyncio
import contextlib
import random
import re
import secrets
from collections.abc import AsyncGenerator, Iterator
from typing import Any, Self, cast

from fivehundred_words import ENGLISH, m

from .connection import Connection
from .deltas import Deltas
from .errors import TRANSIENT, Refused, Unreachable, unreachable
from .fairness import Fairness, Receipts, sealed
from .messages import Inbox, Json, Message
from .protocol import Group, Pad, Row, TournamentUpdate, Update
from .tournaments import is_whole, merged
from .web import download, events, request

_KEYED = (
    "table.create", "table.swap", "table.draw", "chat",
    "tournament.create", "tournament.add_time", "tournament.announce", "tournament.add_names",
    "tournament.add_table",
    "pad.create", "pad.score", "pad.undo", "pad.next", "pad.back",
    "group.pad", "group.replace_link",
)  # fmt: skip
_WATCH_A_TOURNAMENT = ("tournament.watch", "tournament.enter")
_SEAT_AND_READY = ("table.quick", "table.rematch")
# Seconds. The wait for an answer starts short, to notice a frozen server, and grows, to suit a slow network.
_FIRST_WAIT, _LONGEST_WAIT = 3.0, 10.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 1.0


class Client:
    """Use it as `async with Client(url, token) as client`.

    `tables` has the latest update of each table that is watched, and `lobby` each listed table's row.
    `tournaments` has the whole of each tournament that is watched, `pads` of each score pad, and `groups`
    of each group.
    `patience` is how many seconds `send` keeps trying. `protocol` is the least version that the program
    needs: an older server refuses the connection. `language` is a tag, such as `fr-CA`, for every sentence.
    With `prompts`, updates say what to show, and their actions have labels.
    """

    def __init__(
        self,
        url: str,
        token: str,
        *,
        patience: float = 30,
        protocol: int = 1,
        language: str = ENGLISH,
        prompts: bool = False,
    ) -> None:
        self.url = url.rstrip("/")
        self.language = language
        self.tables: dict[str, Update] = {}
        self.lobby: dict[str, Row] = {}
        self.tournaments: dict[str, TournamentUpdate] = {}
        self.pads: dict[str, Pad] = {}
        self.groups: dict[str, Group] = {}
        self._token = token
        self._auth = {"token": token, "protocol": protocol, "deltas": True, "prompts": prompts}
        self._deltas = Deltas()
        self._patience = patience
        self._inbox = Inbox()
        self._receipts = Receipts()
        self._connection: Connection | None = None
        self._reconnector: asyncio.Task[None] | None = None
        self._usable = asyncio.Event()
        self._needs_sync = asyncio.Event()
        self._watching_lobby = False
        self._lobby_behind = False
        self._changing_language = False
        self._tables_behind: set[str] = set()
        self._tournaments_behind: set[str] = set()
        self._pads_behind: set[str] = set()
        self._groups_behind: set[str] = set()

    async def __aenter__(self) -> Self:
        await self.connect()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Message:
        try:
            return await self.next()
        except Unreachable:
            raise StopAsyncIteration from None

    async def connect(self) -> None:
        """Raises `Unreachable` if nothing answers, and `Refused` (`forbidden`) for a bad token."""
        if self._reconnector:
            return
        backoff = _backoff()
        give_up_at = asyncio.get_running_loop().time() + min(self._patience, _LONGEST_WAIT)
        while True:
            try:
                await self._open(_LONGEST_WAIT)
                break
            except Refused as refusal:
                if refusal.code not in TRANSIENT or asyncio.get_running_loop().time() > give_up_at:
                    raise
            await asyncio.sleep(next(backoff))
        self._inbox.ending = None
        self._usable.set()
        self._reconnector = asyncio.create_task(self._keep_connected())

    async def close(self) -> None:
        """Disconnect. Seats are kept."""
        self._end(unreachable(m.connection.closed(), self.language))
        reconnector, self._reconnector = self._reconnector, None
        # Socket.IO's client can swallow a cancellation while it connects.
        while reconnector and reconnector.cancel():
            await asyncio.wait([reconnector], timeout=0.1)
        if self._connection:
            await self._connection.close()

    async def use_language(self, language: str) -> None:
        """Connect again in another language. All that is watched comes again, with no `offline`."""
        self.language = language
        if self._connection and self._usable.is_set() and not self._inbox.ending:
            self._changing_language = True
            self._connection.give_up()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._usable.wait(), _FIRST_WAIT)

    async def send(self, command: str, /, **fields: Any) -> Json:
        """Send a command, again if need be, until it is acknowledged. Raises `Refused` or `Unreachable`."""
        if command in _KEYED:
            fields.setdefault("key", secrets.token_urlsafe(12))
        if command in _WATCH_A_TOURNAMENT:
            fields.setdefault("changes", True)
        if command == "table.ready":
            return await self._send_ready(fields)
        if command in _SEAT_AND_READY and fields.get("ready", True):
            # In two steps, so that the server commits to its secret before it sees our randomness.
            answer = await self._send_with_retries(command, fields | {"ready": False})
            try:
                await self._send_ready({"table": answer["table"]})
            except Refused as refusal:
                if refusal.code != "forbidden":
                    raise
            return answer
        return await self._send_with_retries(command, fields)

    async def get(self, path: str) -> Json:
        """The answer of an HTTP route, such as `/api/rules`."""
        return await request(self.url, path, token=self._token, language=self.language)

    async def post(self, path: str, body: Json) -> Json:
        """The answer of an HTTP route that takes a body, such as `/api/daily`."""
        return await request(self.url, path, body, token=self._token, language=self.language)

    async def download(self, path: str) -> bytes:
        """The answer of an HTTP route that does not give JSON, such as a tournament's standings.csv."""
        return await download(self.url, path, token=self._token, language=self.language)

    def events(self, path: str) -> AsyncGenerator[Json, None]:
        """Each event of an HTTP route that streams them, such as a review's progress."""
        return events(self.url, path, token=self._token, language=self.language)

    async def check_fairness(self, table: str, *, brief: bool = False) -> Fairness:
        """Deal a finished game again from its record, and compare it with what this client saw and sent."""
        table = _normal_id(table)
        try:
            record = await self.get(f"/api/games/{table}")
        except Refused as refusal:
            if refusal.code == "not_found" and self._receipts.ended_sealed(table):
                return sealed(self.language)
            raise
        return self._receipts.check(table, record, self.language, brief=brief)

    async def next(self) -> Message:
        """The oldest unread message. Safe to cancel: nothing is lost."""
        return await self._inbox.get()

    async def _send_ready(self, fields: Json) -> Json:
        table = _normal_id(str(fields.get("table")))
        fields = {"entropy": secrets.token_hex(16)} | fields
        if fields["entropy"]:
            self._receipts.note_sent(table, fields["entropy"])
        return await self._send_with_retries("table.ready", fields)

    async def _send_with_retries(self, command: str, fields: Json) -> Json:
        trouble = None
        backoff, timeouts = _backoff(), _timeouts()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._patience):
                while True:
                    connection = await self._usable_connection()
                    try:
                        return await self._call(connection, command, fields, next(timeouts))
                    except Unreachable:
                        continue
                    except Refused as refusal:
                        if refusal.code != "unavailable":
                            raise
                        trouble = Unreachable(refusal.message)
                    await asyncio.sleep(next(backoff))
        raise trouble or unreachable(m.connection.stopped_answering(url=self.url), self.language)

    async def _usable_connection(self) -> Connection:
        if not self._connection:
            raise unreachable(m.connection.not_connected(), self.language)
        while not self._usable.is_set():
            await self._usable.wait()
        if self._inbox.ending:
            raise self._inbox.ending
        return self._connection

    async def _call(self, connection: Connection, command: str, fields: Json, wait: float) -> Json:
        answer = await connection.call(command, fields, wait)
        if command in ("table.unwatch", "tournament.unwatch", "pad.unwatch", "group.unwatch"):
            self._forget(_normal_id(fields[command.removesuffix(".unwatch")]))
        elif command == "lobby.unwatch":
            self._watching_lobby = self._lobby_behind = False
            self.lobby.clear()
        elif command == "lobby.watch":
            self._watching_lobby = True
            self.lobby.clear()
            self.lobby.update({row["table"]: row for row in answer["tables"]})
        return answer

    async def _open(self, wait: float) -> None:
        self._connection = Connection(self.url, self.language, self._receive, self._connection_lost)
        await self._connection.open(self._auth, wait)

    def _connection_lost(self) -> None:
        if not self._inbox.ending:
            self._usable.clear()
            self._needs_sync.set()

    def _end(self, reason: Exception) -> None:
        self._inbox.end(reason)
        self._usable.set()  # Wakes those who wait to send, to tell them.

    async def _keep_connected(self) -> None:
        while True:
            await self._needs_sync.wait()
            self._needs_sync.clear()
            try:
                await self._reconnect()
            except Refused as refusal:
                self._end(refusal)
                return

    async def _reconnect(self) -> None:
        """Get connected, and up to date with all that is watched, however long that takes."""
        backoff, timeouts = _backoff(), _timeouts()
        offline = False
        while self._connection and (self._connection.lost or self._is_behind):
            try:
                if self._connection.lost:
                    if self._changing_language:
                        self._changing_language = False
                    elif not offline:
                        offline = True
                        self._deliver(Message("offline", {}))
                    await self._connection.close()
                    await asyncio.sleep(next(backoff))
                    await self._open(next(timeouts))
                    self._mark_all_behind()
                await self._catch_up(self._connection, next(timeouts))
            except Unreachable:
                continue
            except Refused as refusal:
                if refusal.code not in TRANSIENT:
                    raise
                await asyncio.sleep(next(backoff))
        self._usable.set()
        if offline:
            self._deliver(Message("online", {}))

    async def _catch_up(self, connection: Connection, wait: float) -> None:
        watches: dict[str, tuple[str, Json]] = {
            table: ("table.watch", {"table": table}) for table in sorted(self._tables_behind)
        }
        for tournament in sorted(self._tournaments_behind):
            watches[tournament] = "tournament.watch", {"tournament": tournament, "changes": True}
        for pad in sorted(self._pads_behind):
            watches[pad] = "pad.watch", {"pad": pad}
        for watched, (command, fields) in watches.items():
            try:
                await connection.call(command, fields, wait)
            except Refused as refusal:
                if refusal.code in TRANSIENT:
                    raise
                reason = {
                    "table": watched,
                    "code": refusal.code,
                    "message": refusal.message,
                    "id": refusal.id,
                }
                self._receive(Message("dismissed", reason))
        for group in sorted(self._groups_behind):
            await self._watch_group_again(connection, group, wait)
        if self._lobby_behind:
            before = set(self.lobby)
            answer = await self._call(connection, "lobby.watch", {}, wait)
            self._lobby_behind = False
            removed = sorted(before - set(self.lobby))
            self._deliver(Message("lobby", {"tables": answer["tables"], "removed": removed}))

    async def _watch_group_again(self, connection: Connection, group: str, wait: float) -> None:
        why = m.group.you_left(removed=False).text(self.language)
        try:
            if (await connection.call("group.watch", {"group": group}, wait))["member"]:
                return
        except Refused as refusal:
            if refusal.code in TRANSIENT:
                raise
            why = refusal.message
        self._receive(Message("group_left", {"group": group, "message": why}))

    @property
    def _is_behind(self) -> bool:
        watched = (self._tables_behind, self._tournaments_behind, self._pads_behind, self._groups_behind)
        return any(watched) or self._lobby_behind

    def _mark_all_behind(self) -> None:
        self._tables_behind = set(self.tables)
        self._tournaments_behind = set(self.tournaments)
        self._pads_behind = set(self.pads)
        self._groups_behind = set(self.groups)
        self._lobby_behind = self._watching_lobby
        self._needs_sync.set()

    def _forget(self, watched: str) -> None:
        """A table, a tournament, a pad or a group, whose ids are never the same."""
        self.tables.pop(watched, None)
        self._deltas.forget(watched)
        self._tables_behind.discard(watched)
        self.tournaments.pop(watched, None)
        self._tournaments_behind.discard(watched)
        self.pads.pop(watched, None)
        self._pads_behind.discard(watched)
        self.groups.pop(watched, None)
        self._groups_behind.discard(watched)

    def _receive(self, message: Message) -> None:
        kind, data = message
        if kind == "update":
            if (update := self._deltas.whole(data)) is None:
                return
            message = Message(kind, update)
        if message.update and not self._accept_update(message.update):
            return
        if kind == "lobby":
            self.lobby.update({row["table"]: row for row in data["tables"]})
            for table in data["removed"]:
                self.lobby.pop(table, None)
        elif kind == "dismissed":
            self._forget(data["table"])
        elif kind == "pad":
            self.pads[data["id"]] = cast(Pad, data)
            self._pads_behind.discard(data["id"])
        elif kind == "group":
            self.groups[data["id"]] = cast(Group, data)
            self._groups_behind.discard(data["id"])
        elif kind in ("group_moved", "group_left"):
            self._forget(data["group"])
        elif kind == "tournament":
            if is_whole(data):
                self._tournaments_behind.discard(data["id"])
            elif data["id"] not in self.tournaments:
                return
            whole = merged(self.tournaments.get(data["id"], {}), data)
            self.tournaments[data["id"]] = cast(TournamentUpdate, whole)
            message = Message(kind, whole)
        self._deliver(message)

    def _accept_update(self, update: Update) -> bool:
        table = update["table"]
        if "history" in update:
            self._tables_behind.discard(table)
        elif table not in self.tables or table in self._tables_behind:
            return False
        elif update["seq"] != self.tables[table]["seq"] + 1:
            self._tables_behind.add(table)
            self._needs_sync.set()
            return False
        self.tables[table] = update
        self._receipts.see(update)
        return True

    def _deliver(self, message: Message) -> None:
        if self._inbox.full:
            self._inbox.drop_replaceable()
            self._mark_all_behind()
            if message.kind == "update":
                return
        self._inbox.put(message)


def _normal_id(table: str) -> str:
    return re.sub(r"[\s-]", "", table).lower()


def _backoff() -> Iterator[float]:
    """Jittered, so that the clients of a dead server do not all come back at once."""
    pause = _FIRST_PAUSE
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(pause * 2, _LONGEST_PAUSE)


def _timeouts() -> Iterator[float]:
    wait = _FIRST_WAIT
    while True:
        yield wait
        wait = min(wait * 1.25, _LONGEST_WAIT)
