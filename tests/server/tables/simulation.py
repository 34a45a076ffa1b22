"""The real sessions, tables and embedded store, with no sockets and a clock that the caller winds."""

import asyncio
import json
from pathlib import Path

from fivehundred import Rules
from fivehundred_client.deltas import Deltas
from fivehundred_server.clock import DAY
from fivehundred_server.protocol.updates import RecentPartner
from fivehundred_server.protocol.users import Person
from fivehundred_server.quotas import Quotas
from fivehundred_server.sockets.connections import Connections
from fivehundred_server.sockets.paging import Pager
from fivehundred_server.sockets.partners import Partners
from fivehundred_server.sockets.session import Services, Session
from fivehundred_server.store.sqlite.file import SqliteFile
from fivehundred_server.store.sqlite.store import SqliteStore
from fivehundred_server.tables.model.table import Caller
from fivehundred_server.tables.runtime.jobs import Job
from fivehundred_server.tables.runtime.lease import Lease
from fivehundred_server.tables.runtime.lobby import Lobby
from fivehundred_server.tables.runtime.matchmaking import Matchmaker
from fivehundred_server.tables.runtime.rooms import Rooms
from fivehundred_server.tables.runtime.spectators import Spectators
from fivehundred_server.tables.runtime.tables import Tables
from fivehundred_server.tasks import Tasks
from fivehundred_server.thinkers.pool import Thinkers
from fivehundred_server.tournaments.runtime.tournaments import Tournaments


class _OnTheLoop(SqliteFile):
    """SQLite in memory, without the thread, which would cost more than all else and make runs differ."""

    async def open(self):
        self._open()

    async def close(self):
        self._db.close()

    async def transact(self, work):
        return self._run([work])[0]


class Simulation:
    def __init__(self):
        self.now, self._runner, self._tasks = 1_800_000_000_000, asyncio.Runner(), Tasks()
        self._loop = self._runner.get_loop()
        self.store, self.quotas = SqliteStore(Path(":memory:"), self.clock), Quotas(self.clock, True)
        self.store._file = _OnTheLoop(Path(":memory:"))
        # A heartbeat so slow that no leap of the clock looks like an outage.
        lease, lobby = Lease(self.store, self.clock, 1000 * DAY), Lobby(self.store, self.clock)
        self.rooms = Rooms(self.store, self.clock, lease, self._tasks, Thinkers(self._tasks, 0, 1))
        self.tables = Tables(self.store, self.clock, self.rooms, self.quotas)
        matchmaker = Matchmaker(self.store, self.rooms, self.tables, lobby, self.quotas, Rules())
        self.people, spectators = {}, Spectators(self.store, self.tables, self._look_up)
        tournaments = Tournaments(None, None, None, None, None, self.quotas, None, None)
        pager = Pager(self.store, self.clock, lease, Connections(None, None))
        partners = Partners(
            self.store, self.clock, self.tables, pager, Quotas(self.clock, False), self._partners
        )
        self.services = Services(
            None, self.tables, matchmaker, spectators, None, lobby, tournaments, self.quotas, partners
        )
        self.run(self.store.open(lobby))
        self.run(lease.beat(self.rooms.visits))

    def clock(self):
        return self.now

    async def _look_up(self, ids):
        return [self.people[user] for user in sorted(ids)]

    async def _partners(self, _):
        return [RecentPartner(user, user, None, 1, 0, False) for user in self.people]

    def run(self, work):
        return self._loop.run_until_complete(work)

    def close(self):
        self.rooms.close()
        self.run(self._tasks.close())
        self.run(self.store.close())
        self._runner.close()

    def settled(self, table_id):
        """The table, once everything that is due has happened."""
        return self.run(self._settle(table_id))

    def wait(self, table_id, milliseconds):
        end = self.now + milliseconds
        while not self.settled(table_id).over and self.now < end:
            room = self.rooms.get(table_id)
            self.now = min(end, room.deadline.at) if room else end

    async def _settle(self, table_id):
        async with self.rooms.hold(table_id) as room:
            seen = room.loaded
        while True:
            await self.rooms.do(table_id, Job.PRESENCE | Job.DEADLINE)
            room = self.rooms.get(table_id)
            table = room.loaded if room and room.loaded else await self.tables.load(table_id)
            if seen and table.seq == seen.seq:
                return table
            seen = table


class User:
    """One person's connection. `unread` has the messages that it has been sent."""

    def __init__(self, simulation, name, *, account=False, bot=False, called=None):
        self.person = Person(name.lower(), called or name, bot, name if account else None)
        self.id, self.unread, self._simulation = self.person.id, [], simulation
        simulation.people[self.id] = self.person
        self.session = Session(self, "127.0.0.1", simulation.services)
        self.session.caller = Caller(self.person, 2)
        # Every other user takes deltas, and is held to the same checks.
        self.session.deltas, self._deltas = len(simulation.people) % 2 == 0, Deltas()

    def emit(self, event, data):
        message = json.loads(data)
        self.unread.append((event.decode(), self._deltas.whole(message) if event == b"update" else message))

    def send(self, command, **fields):
        return json.loads(self._simulation.run(self.session.answer(json.dumps([command, fields]))))

    def do(self, command, **fields):
        ack = self.send(command, **fields)
        assert ack["ok"], (command, fields, ack)
        return ack

    def disconnect(self):
        async def on_the_loop():
            self._simulation.tables.disconnect(self.session)

        self._simulation.run(on_the_loop())
