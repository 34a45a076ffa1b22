"""The one place where everything is wired together."""

import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from .accounts.invitations import Invitations, Members
from .accounts.passwords import Passwords
from .accounts.retention import Retention
from .accounts.tokens import Tokens
from .accounts.users import Users
from .admin.agent import Agent
from .admin.orders import Orders
from .archive.games import Archive
from .archive.history import History, recent_partners
from .archive.points import Points
from .archive.reviews import Reviews
from .clock import SECOND
from .config import Config, StartupError
from .daily.deals import DailyDeals
from .http.account_routes import AccountRoutes
from .http.api import Api
from .http.base_path import mount
from .http.history_routes import HistoryRoutes
from .http.operations import Operations
from .http.page import Page
from .http.practice_routes import CourseRoutes, DailyRoutes, PuzzleRoutes
from .http.responses import error_middleware, tolerate_malformed_requests
from .http.routing import Router
from .http.token_cookie import TokenCookie
from .http.tournament_routes import TournamentRoutes
from .practice.puzzles import Puzzles
from .process import supervisor
from .process.event_loop import Announce
from .process.listening import claim, url_of
from .process.public_address import invite_url
from .protocol import limits
from .protocol.refusals import Unavailable
from .quotas import Quotas
from .sockets.connections import Connections
from .sockets.endpoint import Endpoint
from .sockets.paging import POLL_SECONDS, Pager
from .sockets.partners import Partners
from .sockets.session import Services
from .store.interface import Store
from .stores import Stores
from .tables.runtime.hints import Hints
from .tables.runtime.housekeeping import Housekeeping
from .tables.runtime.jobs import Job
from .tables.runtime.lease import Lease
from .tables.runtime.lobby import REFRESH_SECONDS, Lobby
from .tables.runtime.matchmaking import Matchmaker
from .tables.runtime.rooms import Rooms
from .tables.runtime.spectators import Spectators
from .tables.runtime.tables import Tables
from .tasks import Tasks
from .tournaments.archive import TournamentArchive
from .tournaments.runtime.rooms import Rooms as TournamentRooms
from .tournaments.runtime.tournaments import Tournaments
from .workers.pool import WorkerPool, share_of_cores

_COMPARE_SECONDS = 3
_REREAD_LOBBY_SECONDS = 30
# Longer than proxies keep theirs, or one sends a request down a connection just as it closes.
_IDLE_HTTP_SECONDS = 130
_SIGHTINGS_SECONDS = 5
_UPKEEP_SECONDS = 60


@dataclass(frozen=True)
class Server:
    url: str
    store: Store
    rooms: Rooms
    tables: Tables
    tournaments: Tournaments
    housekeeping: Housekeeping
    archive: Archive
    thinkers: WorkerPool
    connections: Connections
    retention: Retention
    agent: Agent
    invitation_code: str | None
    app: web.Application

    def load(self) -> int:
        return len(self.connections) + len(self.rooms)


@dataclass(frozen=True)
class _Listener:
    rooms: Rooms
    lobby: Lobby
    tournaments: TournamentRooms

    def table_changed(self, table: str) -> None:
        self.tournaments.changed_elsewhere(table)
        self.rooms.ask(table, Job.CATCH_UP)

    def chat_changed(self, table: str) -> None:
        self.rooms.hear_chat(table)

    def row_changed(self, table: str | None) -> None:
        self.lobby.row_changed(table)


def serve(config: Config, announce: Announce) -> None:
    """Run the server, in one process or several, until SIGTERM or Ctrl-C."""
    supervisor.serve(running, config, announce)


@asynccontextmanager
async def running(config: Config, listener: socket.socket | None = None) -> AsyncIterator[Server]:
    """A server in this event loop, on a claim of its own or on the listener of its supervisor's."""
    async with AsyncExitStack() as stack:
        clock, tasks = config.clock, Tasks()
        listener = listener or stack.enter_context(claim(config))
        stores, passwords = Stores(config), Passwords()
        store, database = stores.live, stores.archive
        stack.callback(passwords.close)
        stack.push_async_callback(stores.close)

        quotas, lease = Quotas(clock, config.rate_limits), Lease(store, clock, config.heartbeat)
        thinkers = WorkerPool(tasks, config.think, share_of_cores(config.workers))
        rooms, lobby = Rooms(store, clock, lease, tasks, thinkers), Lobby(store, clock)
        tables = Tables(store, clock, rooms, quotas)
        matchmaker = Matchmaker(store, rooms, tables, lobby, quotas, config.rules)
        tokens, archive = Tokens(database, store, clock), Archive(database, store, tables, clock)
        invitations = Invitations(database, config.invitation_code)
        members = Members(database, store, invitations)
        users, connections = Users(database, tokens, passwords, clock), Connections(tokens, members)
        retention = Retention(database, store, tokens, clock)
        url, reach = url_of(listener), invite_url(config, listener.getsockname()[1])
        nights = TournamentArchive(database, archive.correct)
        tournament_rooms = TournamentRooms(store, clock, lease, tasks, rooms, nights)
        tournaments = Tournaments(
            store, clock, tournament_rooms, nights, lobby, quotas, users.find_active, config.rules
        )
        agent = Agent(
            Orders(store, clock),
            clock,
            lease,
            connections,
            users,
            tables,
            tournaments,
            invitations,
            reach or url,
        )
        daily = DailyDeals(database, clock, rooms, archive)
        puzzles = Puzzles(database, clock)
        housekeeping = Housekeeping(store, clock, lease, rooms, tournament_rooms.overdue)

        try:
            await stores.open(_Listener(rooms, lobby, tournament_rooms))
            with suppress(Unavailable):
                await invitations.refresh()
            await housekeeping.beat()
            await connections.review()
        except Unavailable:
            raise StartupError("The live store does not take writes. Is its disk or memory full?") from None

        page, cookie = Page(config, tables, quotas), TokenCookie(config.base_path, tokens, quotas)
        app = web.Application(
            middlewares=[error_middleware(config), page.middleware], client_max_size=limits.MESSAGE_BYTES
        )
        routes = [
            *AccountRoutes(users, tokens, invitations, tables, tournaments, daily, quotas, cookie).routes(),
            *DailyRoutes(daily, quotas).routes(),
            *CourseRoutes().routes(),
            *PuzzleRoutes(puzzles, quotas).routes(),
            *TournamentRoutes(tournaments, nights, users, quotas).routes(),
            *HistoryRoutes(
                users,
                archive,
                History(database),
                Reviews(database, clock, tasks),
                Points(database),
                daily,
                puzzles,
                tournaments,
                quotas,
            ).routes(),
        ]
        api = Api(routes, config.rules, reach, invitations, config.base_path)
        router = Router(tokens, members, quotas)
        app.add_routes(router.handlers(api.routes()))
        app.add_routes([*page.routes(), *cookie.handlers(router)])
        app.add_routes(Operations(store, database, config.metrics_token).routes())
        spectators, hints = Spectators(store, tables, users.with_ids), Hints(tables, thinkers)
        pager = Pager(store, clock, lease, connections)
        partners = Partners(store, clock, tables, pager, quotas, partial(recent_partners, database))
        services = Services(
            connections, tables, matchmaker, spectators, hints, lobby, tournaments, quotas, partners
        )
        # The system gives each request to any worker, and a poll must reach the one that has its session.
        Endpoint(services, serves_polling=config.workers == 1).add_to(app)
        mount(app, config.base_path)
        runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.25, keepalive_timeout=_IDLE_HTTP_SECONDS
        )
        await runner.setup()
        tolerate_malformed_requests(runner)
        stack.callback(rooms.close)
        stack.callback(tournament_rooms.close)
        stack.push_async_callback(runner.cleanup)
        # Work stops before sockets close, so that a restart does not mark everyone as away.
        stack.push_async_callback(tasks.close)
        await web.SockSite(runner, listener, backlog=1024).start()

        tasks.persist(_UPKEEP_SECONDS, tournaments.upgrade)
        beat_seconds = config.heartbeat / SECOND
        tasks.repeat(beat_seconds, housekeeping.beat)
        tasks.repeat(beat_seconds, housekeeping.sweep)
        tasks.repeat(beat_seconds, archive.catch_up)
        tasks.repeat(beat_seconds, connections.review)
        tasks.repeat(beat_seconds, agent.poll)
        if config.redis_url:  # The embedded store has only one process.
            tasks.repeat(POLL_SECONDS, pager.poll)
        tasks.repeat(_SIGHTINGS_SECONDS, retention.record_sightings)
        tasks.repeat(_UPKEEP_SECONDS, connections.note_seen)
        tasks.repeat(_UPKEEP_SECONDS, retention.prune)
        tasks.repeat(_UPKEEP_SECONDS, invitations.refresh)
        tasks.repeat(_COMPARE_SECONDS, housekeeping.compare)
        tasks.repeat(_COMPARE_SECONDS, tournament_rooms.upkeep)
        tasks.repeat(REFRESH_SECONDS, lobby.tell_watchers)
        tasks.repeat(_REREAD_LOBBY_SECONDS, lobby.invalidate)
        yield Server(
            url,
            store,
            rooms,
            tables,
            tournaments,
            housekeeping,
            archive,
            thinkers,
            connections,
            retention,
            agent,
            invitations.code,
            app,
        )
