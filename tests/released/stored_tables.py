"""The tables and games that a release leaves in its stores, and the visit to them after an upgrade.

Only `record.py` runs this. Some of these tables came of faults, so a later release cannot make them.
"""

import asyncio
from contextlib import AsyncExitStack

from fivehundred_client import Client, sign_in
from tests.released import programs
from tests.released.programs import LAYDOWN, call, set_deal
from tests.server.club import PASSWORD, concede, win_the_auction
from tests.server.guests import play_until

FIDDLES = 3000
THROWN_IN = 502


async def fill(club):
    """Gives each table's id and users, by name. Those that need time to pass come first."""
    tables = {}
    for make in (
        _timed_out, _expired, _mid_hand, _paused, _offer_standing, _rematched, _quick, _bots_only,
        _two_seats, _rated_stand_in, _rated, _fiddled, _thrown_in, _thrown_in_and_over,
    ):  # fmt: skip
        guests = await make(club)
        users = [{"token": guest.token, "user": guest.user} for guest in guests]
        tables[make.__name__[1:]] = {"id": guests[0].table, "users": users}
        await club.record(guests[0].table)  # Asking for a finished game files it.
    return tables


async def visit(url, tables, done):
    """Everyone looks at their table and their history, and two games are played to the end.

    `done` is called while all are still connected.
    """
    async with AsyncExitStack() as stack:
        await call(url, "GET /api/leaderboard")
        watcher = (await stack.enter_async_context(programs.connected(url, tables["expired"]["users"])))[0]
        await watcher.client.send("lobby.watch")
        await watcher.client.send("lobby.unwatch")
        seated = {}
        for name, table in tables.items():
            await watcher.do("table.watch", table=table["id"])
            await watcher.do("table.unwatch")
            await call(url, f"GET /api/games/{table['id']}")
            seated[name] = await stack.enter_async_context(programs.connected(url, table["users"]))
            for player in seated[name]:
                await player.client.send("table.mine")
                await player.do("table.watch", table=table["id"])
            for path in (f"players/{player.id}", f"players/{player.id}/games", "me"):
                await player.client.get(f"/api/{path}")
        await call(url, f"GET /api/games/{tables['rematched']['id']}/hands/1")
        await call(url, f"GET /api/games/{tables['thrown_in_and_over']['id']}/hands/{THROWN_IN}")
        await seated["rematched"][0].client.get("/api/me/export")
        await seated["rematched"][1].do("table.rematch", ready=False)
        async with Client(url, (await sign_in(url, "Ivy", PASSWORD))["token"]) as ivy:
            await ivy.send("table.mine")

        players = seated["mid_hand"]
        await programs.play(players)
        await programs.go_on(players)
        await programs.play(players, "6S")
        assert players[0].view["phase"] == "over"
        await players[0].client.check_fairness(players[0].table)

        await programs.offer(seated["rated"], 0, "concede")
        await call(url, f"GET /api/games/{tables['rated']['id']}")
        await call(url, "GET /api/leaderboard")
        done()


async def _moves(players, count):
    for _ in range(count):
        await players[0].hear_all()
        await players[players[0].view["to_act"]].move()
    await asyncio.gather(*(player.hear_all() for player in players))


async def _offer(players, seat, kind, accept=True):
    await players[seat].do("offer", kind=kind)
    offer = players[seat].view["offer"]
    for answerer in offer["waiting_for"] if accept else offer["waiting_for"][:1]:
        await players[answerer].do("answer", offer=offer["id"], accept=accept)


async def _timed_out(club):
    """A restart, a clock that ran out, a host who left, and a stranger who awaits that seat."""
    players = await club.game(3, turn_seconds=20)
    await club.restart(down_for=60_000)
    north, *others = [await club.window(player) for player in players]
    await club.wait(seconds=25)
    await north.do("table.leave")
    await others[0].do("table.configure", spectators=True)
    stranger = await club.guest("Stranger")
    await stranger.do("table.join", table=north.table)
    for guest in (north, *others, stranger):
        await guest.close()
    await club.until_empty()
    return [stranger]


async def _expired(club):
    (host,) = await club.seated(1)
    await host.do("table.leave")
    await club.wait(seconds=61)
    return [host]


async def _mid_hand(club):
    """In the second hand of three, after an evening of interruptions. The third is yet to be shuffled."""
    deals = [set_deal(1, 3, LAYDOWN)]
    players = await club.seated(3, private=True, pace="relaxed", rules={"hands": 3}, deals=deals)
    north, east, south = players
    await north.do("table.add_bot", seat=3, level="novice")
    await south.do("table.change_seat", seat=3)
    await north.do("table.remove", seat=2)
    await south.do("table.change_seat", seat=2)
    await north.do("table.configure", name="Friday night", hints=True)
    players.append(await club.guest("West"))
    await players[3].do("table.join", table=north.table)
    for seat, player in enumerate(players):
        await player.do("table.ready", entropy=f"{seat}abc")
    await north.sees(phase="auction")
    await east.do("chat", text="Good luck, Zoë")
    await win_the_auction(players, discards=deals[0]["kitty"])
    await _moves(players, 5)
    await _offer(players, 0, "take_back")
    await _offer(players, 1, "concede", accept=False)
    await north.do("offer", kind="claim")
    await club.wait(seconds=31)
    await _moves(players, 4)
    await _offer(players, 0, "claim")
    for player in players:
        await player.do("table.go_on")
    await north.sees(phase="auction")
    await _moves(players, 11)
    await south.do("table.pause")
    await south.do("table.stand_in", seat=2)
    await south.do("table.back")
    await south.do("table.resume")

    await club.api("POST /api/me/name", east, name="Zoë")
    await east.close()
    await north.sees_seat(1, present=False)
    players[1] = await club.window(east)
    await players[3].close()
    await north.sees_seat(3, present=False)
    players[3] = await club.guest("West's phone")
    for accept in (False, True):
        await players[3].do("table.ask_seat", table=north.table, seat=3)
        await north.do("table.answer_seat", seat=3, user=players[3].id, accept=accept)
    await _moves(players, 4)
    return players


async def _paused(club):
    deals = [set_deal(2, 3, "JK", "australian")]
    players = await club.game(private=True, rules={"preset": "australian"}, deals=deals)
    await win_the_auction(players, "7NT", discards=None)
    await players[0].do("discard", cards=deals[0]["kitty"], joker_suit="H")
    await _moves(players, 2)
    await players[1].do("table.pause")
    return players


async def _offer_standing(club):
    players = await club.game(rules={"preset": "american"}, deals=[set_deal(3, preset="american")])
    await players[0].do("bid", bid="7S")
    await players[1].do("offer", kind="concede")
    return players


async def _rematched(club):
    players = await club.game(pace="instant", rules={"hands": 1})
    await play_until(players, "over")
    await players[0].do("table.rematch")
    return players


async def _quick(club):
    guest = await club.guest("Hasty")
    guest.table = (await guest.do("table.quick", rules="classic, misere=off"))["table"]
    await guest.do("table.add_bot", seat=2, level="expert")
    return [guest]


async def _bots_only(club):
    host = await club.guest("Onlooker")
    await host.do("table.watch", table=(await host.do("table.create"))["table"])
    await host.do("table.fill")
    await host.sees(phase="auction")
    return [host]


async def _two_seats(club):
    """The host asks for an absent player's seat, joins another, and grants their own request."""
    host, north, absent, west = [await club.guest(name) for name in ("Host", "North", "Absent", "West")]
    table = (await host.do("table.create", private=True))["table"]
    for seat, guest in [(0, north), (1, absent), (3, west)]:
        await guest.do("table.join", table=table, seat=seat)
    await absent.close()
    await north.sees_seat(1, present=False)
    await host.do("table.ask_seat", table=table, seat=1)
    await host.do("table.join", seat=2)
    await host.do("table.ready")
    await host.do("table.answer_seat", seat=1, user=host.id, accept=True)
    for guest in (host, north, west):
        await guest.do("table.ready")
    await north.sees(phase="auction")
    assert [seat["id"] for seat in north.view["seats"][1:3]] == [host.id, host.id]
    return [north, west, host]


async def _rated_stand_in(club):
    """An opponent's connection drops, their seat is given to a stand-in, and the others concede."""
    players = [await club.member(name) for name in ("Ivy", "Jo", "Kit", "Lee")]
    await club.begun(players, rated=True)
    await players[1].close()
    await players[0].sees_seat(1, present=False)
    await players[0].do("table.stand_in", seat=1)
    await players[0].do("offer", kind="concede")
    await players[2].do("answer", offer=players[0].view["offer"]["id"], accept=True)
    return players


async def _rated(club):
    players = [await club.signed_in(name) for name in ("Ivy", "Kit", "Jo", "Lee")]
    await club.begun(players, rated=True)
    await _moves(players, 7)
    return players


async def _fiddled(club):
    host, guest = await club.seated(2)
    for number in range(FIDDLES // 3):
        await host.do("table.configure", name=f"Table {number}")
        await guest.do("table.leave")
        await guest.do("table.join", seat=1 + number % 3)
    return [host, guest]


async def _thrown_in(club):
    players = await club.game(pace="instant", rules={"hands": 1}, turn_seconds=0)
    for number in range(THROWN_IN * 4):
        player = players[(number // 4 + number) % 4]
        await player.until(lambda player=player: player.you["legal"])
        await player.do("bid", bid="PASS", turn=player.view["turn"])
        for each in players:
            del each.heard[:-1]
    await players[0].sees(phase="auction", bids=[])
    return players


async def _thrown_in_and_over(club):
    players = await _thrown_in(club)
    await concede(players, 1)
    return players
