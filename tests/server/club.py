"""A real server on a clock that the test winds, and the people who come to it."""

import asyncio
from contextlib import AsyncExitStack

from fivehundred_server.app import running
from fivehundred_server.clock import SECOND
from fivehundred_server.store.interface import Stored
from fivehundred_server.tables.codec import CODEC, snapshot_of
from fivehundred_server.tables.entries import ClockRestarted
from tests.deals import as_json, deal
from tests.server.described import check_against_description
from tests.server.guests import Guest, http

PASSWORD = "correct hörse"
NAMES = ("North", "East", "South", "West")
# North cannot lose a trick in hearts, and speaks first.
LAYDOWN = as_json(deal(north="JK JH JD AH KH QH TH 9H 8H 7H", kitty="5S 5C 4D"))


class Visitors:
    """Guests of whichever server `url` names, who are all sent home at the end."""

    def __init__(self, url=None):
        self.url, self._guests, self.auth = url, [], {}

    async def guest(self, name="Visitor", url=None, protocol=None, **fields):
        status, body = await http("POST", f"{url or self.url}/api/guests", json={"name": name, **fields})
        assert status == 201, body
        return await self._connected(Guest(body["token"], body["user"]), url, protocol)

    async def window(self, guest, url=None, watch=True, protocol=None, **auth):
        """The same user on a new connection."""
        again = await self._connected(Guest(guest.token, guest.user), url, protocol, **auth)
        again.table = guest.table
        if watch:
            await again.do("table.watch")
        return again

    async def seated(self, people=4, urls=(None,), **settings):
        """North is the host."""
        guests = [await self.guest(name, urls[n % len(urls)]) for n, name in enumerate(NAMES[:people])]
        table = (await guests[0].do("table.create", **{"deals": [LAYDOWN]} | settings))["table"]
        for seat, guest in enumerate(guests):
            await guest.do("table.join", table=table, seat=seat)
        return guests

    async def game(self, people=4, **settings):
        """The first hand is dealt, with bots in the seats that are left."""
        guests = await self.seated(people, **settings)
        await guests[0].do("table.fill")
        for guest in guests:
            await guest.do("table.ready")
        for guest in guests:
            await guest.until(lambda guest=guest: guest.events("dealt"))
        return guests

    async def spectator(self, table, url=None):
        guest = await self.guest("Watcher", url)
        await guest.do("table.watch", table=table)
        return guest

    async def go_home(self):
        await asyncio.gather(*(guest.close() for guest in self._guests))
        self._guests.clear()

    async def _connected(self, guest, url, protocol=None, **auth):
        self._guests.append(guest)
        auth |= self.auth | ({} if protocol is None else {"protocol": protocol})
        return await guest.connect(url or self.url, **auth)


class Club(Visitors):
    def __init__(self, backend):
        super().__init__()
        self.backend, self.now = backend, 1_800_000_000_000
        self._stack, self._choices = AsyncExitStack(), {}

    async def open(self, **choices):
        self._choices |= choices
        self.config = self.backend.config(**{"clock": lambda: self.now} | self._choices)
        self.server = await self._stack.enter_async_context(running(self.config))
        self.url = self.server.url

    def keep_port(self):
        self._choices["port"] = int(self.url.rpartition(":")[2])

    async def close(self):
        await self._stack.aclose()
        await self.go_home()

    async def restart(self, down_for=0, **choices):
        await self.close()
        self.now += down_for
        await self.open(**choices)

    async def wait(self, milliseconds=0, *, seconds=0):
        """Time passes with the server running, a heartbeat at a time."""
        end = self.now + milliseconds + round(seconds * SECOND)
        while True:
            self.now = min(end, self.now + self.config.heartbeat)
            await self.server.runtime.beat()
            await self.server.runtime.sweep()
            for room in self.server.rooms:
                await room.wake()
            if self.now == end:
                break
        await asyncio.gather(*(guest.hear_all() for guest in self._guests if guest.socket.connected))

    async def state(self, table):
        return await self.server.tables.load(table)

    async def until_empty(self):
        """Until the server has seen everyone go, and has let go of every table."""
        async with asyncio.timeout(20):
            while list(self.server.rooms):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def api(self, line, guest=None, url=None, **body):
        """The status and body of a call such as `GET /api/me`, which must be as OpenAPI describes it."""
        method, path = line.split(" ", 1)
        headers = {"Authorization": f"Bearer {guest.token}"} if guest else {}
        json = body if body or method == "DELETE" else None
        status, answer = await http(method, (url or self.url) + path, headers=headers, json=json)
        await check_against_description(self.url, method, path, status, answer)
        return status, answer

    async def member(self, name, url=None):
        """A connected user who has an account, with `PASSWORD`."""
        guest = await self.guest(name, url)
        status, answer = await self.api("POST /api/me/account", guest, username=name, password=PASSWORD)
        assert status == 201, answer
        await guest.close()
        return await self.window(Guest(guest.token, answer["user"]), url, watch=False)

    async def signed_in(self, username, password=PASSWORD):
        _, answer = await self.api("POST /api/sessions", username=username, password=password)
        return await self.window(Guest(**answer), watch=False)

    async def finished(self, players, **settings):
        """A game among four users, in seat order, that East and West concede. Gives its id."""
        table = await self.begun(players, **settings)
        await concede(players, 1)
        return table

    async def begun(self, players, **settings):
        table = (await players[0].do("table.create", **settings))["table"]
        for seat, player in enumerate(players):
            await player.do("table.join", table=table, seat=seat)
            await player.do("table.ready", entropy=f"{seat}abc")
        for player in players:
            await player.sees(phase="auction")
        return table

    async def record(self, table):
        return await self.api(f"GET /api/games/{table}")


def as_snapshot(table):
    return Stored(table.head, CODEC.encode(ClockRestarted(), table.changed_at, snapshot_of(table)))


def from_snapshot(table):
    return CODEC.load(table.id, [as_snapshot(table)])


async def concede(players, seat):
    await players[seat].do("offer", kind="concede")
    await players[seat ^ 2].do("answer", offer=players[seat].view["offer"]["id"], accept=True)
    for player in players:
        await player.hear_all()


async def win_the_auction(players, bid="7H", discards=("5S", "5C", "4D")):
    """North buys the contract and discards."""
    await players[0].do("bid", bid=bid)
    for player in players[1:]:
        await player.do("bid", bid="PASS")
    if discards:
        await players[0].do("discard", cards=list(discards))
