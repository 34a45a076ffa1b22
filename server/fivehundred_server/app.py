"""The one place where everything is wired together."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from aiohttp import web

from .accounts.device_links import DeviceLinks
from .accounts.invitations import Invitations, Members
from .accounts.passwords import Passwords
from .accounts.retention import Retention
from .accounts.tokens import Tokens, UsersChanged
from .accounts.users import Users
from .admin.agent import Agent
from .admin.console import Console
from .admin.routes import OperatorRoutes
from .archive.games import Archive
from .archive.history import History, recent_partners
from .archive.points import Points
from .archive.reviews import Reviews
from .backup.nightly import Nightly
from .clock import SECOND
from .config import Config, StartupError
from .daily.deals import DailyDeals
from .db.days import Days
from .groups.groups import Groups
from .groups.watchers import TELL_SECONDS
from .http.account_routes import AccountRoutes
from .http.api import Api
from .http.base_path import mount
from .http.event_streams import EventStreams
from .http.group_routes import GroupRoutes
from .http.history_routes import HistoryRoutes
from .http.operations import Operations
from .http.pad_routes import PadRoutes
from .http.page import Page
from .http.practice_routes import AdviceRoutes, CourseRoutes, DailyRoutes, PuzzleRoutes
from .http.push_routes import PushRoutes
from .http.responses import error_middleware, tolerate_malformed_requests
from .http.routing import Router
from .http.token_cookie import TokenCookie
from .http.tournament_routes import TournamentRoutes
from .https import secured
from .logs.bus import Bus
from .logs.runtime import Logs, Runtime
from .moderation.gate import Gate
from .moderation.policy import Moderation
from .moderation.reporting import Reporting
from .pads.archive import PadArchive
from .pads.log import PadLog
from .pads.model import Pad
from .pads.pads import Pads
from .practice.advisor import Advisor
from .practice.puzzles import Puzzles
from .process import metrics, supervisor
from .process.event_loop import Announce
from .process.listening import Listeners, claim
from .process.public_address import invite_url
from .protocol import limits
from .protocol.refusals import Damaged, Unavailable
from .push.outbox import Outbox
from .push.sender import Sender
from .push.services import Services as PushServices
from .push.subscriptions import Subscriptions
from .push.vapid import Vapid
from .quotas import Quotas
from .sockets.connections import Connections
from .sockets.endpoint import Endpoint
from .sockets.partners import Partners
from .sockets.session import Services
from .sockets.turns import Turns
from .store.interface import Store
from .stores import Stores, unkept_data
from .tables.model.table import Table
from .tables.runtime.experts import Experts
from .tables.runtime.lobby import REFRESH_SECONDS, Lobby
from .tables.runtime.matchmaking import Matchmaker
from .tables.runtime.notifier import Notifier
from .tables.runtime.room import Room, Rooms
from .tables.runtime.spectators import Spectators
from .tables.runtime.tables import Tables
from .time_zones import UnknownZone
from .tournaments.archive import TournamentArchive
from .tournaments.runtime.night import Night, Nights
from .tournaments.runtime.round_notices import RoundNotices
from .tournaments.runtime.tournaments import Tournaments
from .workers.pool import WorkerPool, share_of_cores

if TYPE_CHECKING:
    from .https.site import Https

_COMPARE_SECONDS = 3
_REREAD_SECONDS = 30
# Longer than proxies keep theirs, or one sends a request down a connection just as it closes.
_IDLE_HTTP_SECONDS = 130
_SIGHTINGS_SECONDS = 5
_UPKEEP_SECONDS = 60
_PRUNING_SECONDS = 900


@dataclass(frozen=True)
class Server:
    url: str
    store: Store
    rooms: Rooms
    tables: Tables
    tournaments: Tournaments
    runtime: Runtime
    workers: WorkerPool
    connections: Connections
    retention: Retention
    agent: Agent
    notices: Outbox
    sender: Sender
    invitation_code: str | None
    days: Days
    nightly: Nightly
    daily: DailyDeals
    app: web.Application
    https: "Https | None"

    @property
    def about_the_day(self) -> str | None:
        return self.days.described()

    def load(self) -> int:
        return len(self.connections) + len(self.rooms.kept)


def serve(config: Config, announce: Announce) -> None:
    """Run the server, in one process or several, until SIGTERM or Ctrl-C."""
    supervisor.serve(running, config, announce)


@asynccontextmanager
async def running(config: Config, listeners: Listeners | None = None) -> AsyncIterator[Server]:
    """A server in this event loop, on a claim of its own or on the listeners of its supervisor's."""
    async with AsyncExitStack() as stack:
        listeners = listeners or stack.enter_context(claim(config))
        https = await stack.enter_async_context(secured(config, listeners))
        stores, passwords = Stores(config), Passwords()
        store, database = stores.live, stores.archive
        stack.callback(passwords.close)
        stack.push_async_callback(stores.close)

        runtime = Runtime(store, clock := config.clock, config.heartbeat)
        tasks, quotas, lobby = runtime.tasks, Quotas(clock, config.rate_limits), Lobby(store, clock)
        push_services = PushServices(config.push_stand_in)
        stack.push_async_callback(push_services.close)
        stack.callback(runtime.close)
        stack.push_async_callback(tasks.close)
        workers = WorkerPool(tasks, config.think, share_of_cores(config.workers))
        bus, notices, vapid = Bus.of(runtime), Outbox(database, clock), Vapid(database, clock)
        subscriptions = Subscriptions(database, bus, vapid)
        sender = Sender(notices, vapid, push_services, bus)

        def report(table: Table) -> None:
            if table.fixture:
                nights[table.fixture.tournament].report(table)
            if table.group:
                groups.watchers.changed(table.group)

        async def pass_on(pad: Pad) -> None:
            match = pad.match
            await (nights[match.tournament].take(pad, match.table) if match else past_pads.file(pad))
            if pad.names_fixed:
                await groups.file_pad(pad)

        notifier, days = Notifier(runtime, notices), Days(database, clock, config.time_zone)
        rooms = Logs(runtime, Room, experts := Experts(workers), report, notifier)
        tables, archive = Tables(rooms, experts, quotas), Archive(database, rooms, days)
        past_nights = TournamentArchive(database, archive.correct)
        past_pads = PadArchive(database)
        pad_logs = Logs(runtime, PadLog, pass_on)
        round_notices = RoundNotices(bus, notices, lambda night: nights[night].watchers.users)
        nights: Nights = Logs(runtime, Night, rooms, pad_logs, past_nights, round_notices)
        rooms.deliver, runtime.on_row_changed = archive.file, lobby.row_changed
        runtime.visits = lambda: [
            *((room.id, user) for room in rooms for user in room.visitors),
            *groups.watchers.visits(),
        ]

        tokens, invitations = Tokens(database, bus), Invitations(database, config.invitation_code)
        members = Members(database, store, invitations)
        users, connections = Users(database, tokens, passwords, clock), Connections(bus, tokens, members)
        turns = Turns(bus, connections, tables, notifier)
        retention = Retention(database, store, tokens, clock)
        url, reach = listeners.url, invite_url(config, listeners.main.getsockname()[1])
        tournaments = Tournaments(nights, past_nights, lobby, quotas, users.find_active, config.rules)
        pads = Pads(pad_logs, past_pads, quotas, config.rules)
        matchmaker = Matchmaker(tables, lobby, quotas, config.rules)
        groups: Groups = Groups(database, bus, tables, matchmaker, pads, notices, quotas, connections.of)
        archive.on_counted = groups.watchers.changed
        bus.on(UsersChanged, lambda changed: groups.watchers.users_changed(changed.users))
        device_links = DeviceLinks(database, store, tokens, clock)
        agent = Agent(bus, connections, users, tables, tournaments, invitations, reach or url)
        agent.unkept = unkept_data(config)
        agent.checks += [https.health] if https else []
        (moderation := Moderation(database, bus)).follow()
        reviews = Reviews(database, bus)
        console = Console(database, bus, users, moderation)
        agent.checks.append((nightly := Nightly(config, store, days)).health)
        daily, puzzles = DailyDeals(database, clock, days, rooms, archive), Puzzles(database, clock, days)

        try:
            await stores.open(runtime)
            with suppress(Unavailable):
                await invitations.refresh()
                await days.calendar()
            await bus.start()
            await runtime.beat()
            await connections.review()
            await moderation.refresh_if_stale()
        except Unavailable:
            raise StartupError("The live store does not take writes. Is its disk or memory full?") from None
        except UnknownZone as error:
            raise StartupError(str(error)) from None
        except Damaged:
            raise StartupError(
                "The live store's log `bus` is damaged. Delete it: it holds nothing that lasts."
            ) from None

        page, cookie = Page(config, tables, groups, quotas), TokenCookie(config.base_path, tokens, quotas)
        app = web.Application(
            middlewares=[error_middleware(config), page.middleware], client_max_size=limits.MESSAGE_BYTES
        )
        routes = [
            *AccountRoutes(
                users,
                tokens,
                invitations,
                tables,
                tournaments,
                pads,
                groups,
                daily,
                device_links,
                quotas,
                cookie,
                subscriptions,
                moderation,
            ).routes(),
            *DailyRoutes(daily, quotas).routes(),
            *CourseRoutes().routes(),
            *AdviceRoutes(Advisor(workers, config.rules), quotas).routes(),
            *PuzzleRoutes(puzzles, database, quotas).routes(),
            *TournamentRoutes(tournaments, past_nights, users, quotas).routes(),
            *PadRoutes(pads, quotas).routes(),
            *GroupRoutes(groups, moderation).routes(),
            *OperatorRoutes(console, agent, quotas).routes(),
            *HistoryRoutes(
                users,
                archive,
                History(database),
                reviews,
                Points(database),
                daily,
                puzzles,
                tournaments,
                pads,
                groups,
                quotas,
                subscriptions,
                console.reports,
                EventStreams(quotas),
            ).routes(),
            *PushRoutes(vapid, subscriptions, quotas, config.public_url).routes(),
        ]
        api = Api(routes, config.rules, reach, invitations, config.base_path, moderation, config.backups)
        router = Router(tokens, members, moderation, quotas)
        app.add_routes(router.handlers(api.routes()))
        app.add_routes([*page.routes(), *cookie.handlers(router)])
        app.add_routes(Operations(store, database, config.metrics_token).routes())
        services = Services(
            connections,
            tables,
            matchmaker,
            Spectators(store, tables, users.with_ids),
            lobby,
            tournaments,
            pads,
            groups,
            quotas,
            Partners(bus, connections, tables, quotas, partial(recent_partners, database), notices),
            Gate(moderation, tables, tournaments),
            Reporting(console.reports, tables, users, quotas),
        )
        # The system gives each request to any worker, and a poll must reach the one that has its session.
        Endpoint(services, serves_polling=config.workers == 1).add_to(app)
        mount(app, config.base_path)
        runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.25, keepalive_timeout=_IDLE_HTTP_SECONDS
        )
        await runner.setup()
        tolerate_malformed_requests(runner)
        stack.push_async_callback(runner.cleanup)
        # Work stops before sockets close, so that a restart does not mark everyone as away.
        stack.push_async_callback(tasks.close)
        stack.push_async_callback(sender.close)
        await web.SockSite(
            runner, listeners.main, backlog=1024, ssl_context=https.context() if https else None
        ).start()

        if config.compile_ahead:
            reviews.compile_ahead()
        tasks.persist(_UPKEEP_SECONDS, tournaments.upgrade)
        tasks.persist(_SIGHTINGS_SECONDS, agent.apply_bans)
        deliver = partial(runtime.deliver, only_if_told=True)
        for seconds, jobs in (
            (
                config.heartbeat / SECOND,
                (runtime.beat, runtime.sweep, deliver, agent.announce, tokens.settle_count, sender.tick),
            ),
            (REFRESH_SECONDS, (lobby.tell_watchers, turns.announce, metrics.record)),
            (TELL_SECONDS, (groups.watchers.tell,)),
            (_COMPARE_SECONDS, (runtime.compare,)),
            (_SIGHTINGS_SECONDS, (retention.record_sightings, moderation.refresh_if_stale)),
            (_REREAD_SECONDS, (lobby.invalidate, groups.watchers.invalidate)),
            (_UPKEEP_SECONDS, (connections.note_seen, retention.prune, invitations.refresh)),
            (_PRUNING_SECONDS, (console.reports.prune, console.actions.prune, moderation.refresh)),
            (_UPKEEP_SECONDS, (daily.close_idle_tries, nightly.make_if_due)),
        ):
            for job in jobs:
                tasks.repeat(seconds, job)
        code = invitations.code
        yield Server(
            url,
            store,
            rooms,
            tables,
            tournaments,
            runtime,
            workers,
            connections,
            retention,
            agent,
            notices,
            sender,
            code,
            days,
            nightly,
            daily,
            app,
            https,
        )
