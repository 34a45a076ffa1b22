"""Stock clients with their default options, which begin by polling."""

import asyncio
import json

import pytest

from fivehundred_server.protocol import limits
from fivehundred_server.sockets import link
from tests.server.guests import http, play_until
from tests.server.sockets.raw import frame


class Poller:
    """Engine.IO's polling, by hand."""

    async def open(self, url, token):
        status, opening = await http("GET", f"{url}/socket.io/?EIO=4&transport=polling")
        assert status == 200
        self.sid = json.loads(opening[1:])["sid"]
        self.url = f"{url}/socket.io/?EIO=4&transport=polling&sid={self.sid}"
        assert await self.post("40" + json.dumps({"token": token})) == 200
        assert (await self.poll())[0].startswith("40{")
        return self

    async def post(self, *packets):
        return (await http("POST", self.url, data="\x1e".join(packets).encode()))[0]

    async def poll(self):
        status, body = await http("GET", self.url)
        return body.split("\x1e") if status == 200 else None


async def reconnected(guest, url, transports):
    await guest.close()
    await guest.connect(url, transports)
    await guest.do("table.watch")


async def test_a_game_is_played_by_a_client_that_upgrades_and_one_that_cannot(club):
    upgraded, polling = players = await club.game(2, pace="instant", rules="hands=1")
    await reconnected(upgraded, club.url, None)
    await reconnected(polling, club.url, ["polling"])
    assert [player.socket.transport() for player in players] == ["websocket", "polling"]
    await play_until(players, "over")
    assert upgraded.view == polling.view


async def test_nothing_is_lost_or_reordered_when_a_poller_moves_to_a_websocket(club, dial):
    poller = await Poller().open(club.url, (await club.guest()).token)
    await poller.post(*(f'42{n}["lobby.unwatch"]' for n in range(20)))
    assert await poller.poll() == [f'43{n}[{{"ok":true}}]' for n in range(16)]
    failed = await dial.upgrade(club.url, poller.sid)
    failed.write(frame("nonsense"))
    assert await failed.last_packets() == []
    raw = await dial.upgrade(club.url, poller.sid)
    raw.write(frame("2probe"))
    assert await raw.packet() == "3probe"
    raw.write(frame("5") + frame('4220["lobby.unwatch"]'))
    assert [await raw.packet() for _ in range(5)] == [f'43{n}[{{"ok":true}}]' for n in range(16, 21)]
    assert await poller.poll() is None


@pytest.mark.parametrize("fault", ["silence", "goodbye", "nonsense", "two polls", "unread"])
async def test_a_poller_that_goes_or_misbehaves_is_away(club, monkeypatch, fault):
    (host,) = await club.seated(1)
    if fault == "unread":
        monkeypatch.setattr(limits, "UNREAD_BYTES", 5000)
    guest = await club.guest()
    if fault == "silence":
        monkeypatch.setattr(link, "PING_SECONDS", 0.5)
    poller = await Poller().open(club.url, guest.token)
    await poller.post("421" + json.dumps(["table.join", {"table": host.table, "seat": 1}]))
    await host.until(lambda: host.view["seats"][1])
    if fault == "two polls":
        await poller.poll()
        await asyncio.gather(poller.poll(), poller.poll())
    elif fault == "unread":
        for _ in range(12):
            await host.do("chat", text="x" * limits.CHAT_LENGTH)
    elif fault == "silence":
        monkeypatch.setattr(link, "PONG_SECONDS", 0)
    else:
        await poller.post("1" if fault == "goodbye" else "x")
    await host.sees_seat(1, present=False)
    assert await poller.poll() is None


async def test_several_workers_refuse_polling_and_say_what_to_set(club):
    await club.restart(workers=2)
    status, body = await http("GET", f"{club.url}/socket.io/?EIO=4&transport=polling")
    assert status == 400 and body["error"]["id"] == "request.no_polling"


async def test_the_swift_client_spells_out_the_namespace(club, dial):
    raw = await dial.websocket(club.url)
    assert await raw.greet("/," + json.dumps({"token": (await club.guest()).token})) is None
    raw.write(frame('42/,7["lobby.unwatch"]'))
    assert await raw.packet() == '437[{"ok":true}]'
