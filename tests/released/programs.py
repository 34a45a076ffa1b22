"""Programs on the Python client, the bot helper and the plain terminal, of whichever release runs this file.

The transcripts in `1/` are of what they said. Given a URL, this file runs them against that server.
No deal here is shuffled and none of the server's bots gets a move, so every run goes the same way.
"""

import asyncio
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import aiohttp

from fivehundred import Rules, verify
from fivehundred.bots import Novice, Steady
from fivehundred_client import Client, Refused, create_guest, play_as_bot, sign_in
from tests.cli.terminal import Terminal

PASSWORD = "correct hörse"
PATIENCE = 120
# North speaks first, and cannot lose a trick in hearts.
LAYDOWN = "JK JH JD AH KH QH TH 9H 8H 7H"


def set_deal(seed, dealer=3, north="", preset="classic"):
    named = north.split()
    rest = sorted(card.value for card in Rules.from_dict({"preset": preset}).pack if card.value not in named)
    Random(seed).shuffle(rest)
    pack = named + rest
    return {"dealer": dealer, "hands": [pack[n : n + 10] for n in range(0, 40, 10)], "kitty": pack[40:]}


class Player:
    """A user with a `Client`, at one table at a time."""

    def __init__(self, client, guest):
        self.client, self.token, self.id = client, guest["token"], guest["user"]["id"]
        self.table = None

    @property
    def view(self):
        return self.client.tables[self.table]["view"]

    @property
    def you(self):
        return self.client.tables[self.table]["you"]

    async def do(self, command, /, **fields):
        self.table = fields.setdefault("table", self.table)
        if command in ("bid", "discard", "play", "hint", "offer", "table.go_on"):
            fields.setdefault("turn", self.view["turn"])
        return await self.client.send(command, **fields)

    async def is_refused(self, code, command, /, **fields):
        table = self.table
        try:
            await self.do(command, **fields)
        except Refused as refusal:
            assert refusal.code == code, refusal
        else:
            raise AssertionError(f"{command} was accepted")
        self.table = table

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            while not condition(self.view):
                await self.client.next()

    async def move(self, bid="PASS"):
        legal = self.you["legal"]
        if "bids" in legal:
            await self.do("bid", bid=bid if bid in legal["bids"] else "PASS")
        elif "discard" in legal:
            suit = {"joker_suit": legal["suits"][0]} if "suits" in legal else {}
            await self.do("discard", cards=self.you["kitty"], **suit)
        else:
            card = legal["cards"][0]
            suit = {"suit": legal["suits"][0]} if card == "JK" and "suits" in legal else {}
            await self.do("play", card=card, **suit)


@asynccontextmanager
async def connected(url, guests):
    async with AsyncExitStack() as stack:
        yield [Player(await stack.enter_async_context(Client(url, g["token"])), g) for g in guests]


async def level(players, mover):
    """Wait until everyone has heard what one of them has."""
    seq = mover.client.tables[mover.table]["seq"]
    for player in players:
        await player.until(lambda _, player=player: player.client.tables[player.table]["seq"] >= seq)


async def play(players, bid="PASS", moves=100):
    """Play on to the end of the hand, or for so many moves."""
    for _ in range(moves):
        if (seat := players[0].view["to_act"]) is None:
            return
        await players[seat].move(bid)
        await level(players, players[seat])


async def go_on(players):
    """From a hand's summary to the next deal, at a relaxed pace."""
    for player in players:
        await player.do("table.go_on")
    await dealt(players)


async def dealt(players):
    for player in players:
        await player.until(lambda view: view["phase"] == "auction")


async def offer(players, seat, kind, accept=True):
    await players[seat].do("offer", kind=kind)
    made = players[seat].view["offer"]
    for answerer in made["waiting_for"] if accept else made["waiting_for"][:1]:
        await players[answerer].do("answer", offer=made["id"], accept=accept)
    await level(players, players[answerer])


async def call(url, line, token=None, **body):
    method, path = line.split(" ", 1)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with aiohttp.request(method, url + path, headers=headers, json=body or None) as reply:
        return await reply.json() if "json" in reply.content_type else None


async def _guests(url, *names):
    return [await create_guest(url, name) for name in names]


async def _start(players, **settings):
    table = (await players[0].client.send("table.create", **settings))["table"]
    for seat, player in enumerate(players):
        await player.do("table.join", table=table, seat=seat)
    for player in players:
        await player.do("table.ready")
    await dealt(players)
    return table


async def seating(url):
    """The lobby, and all that is done before the start."""
    async with connected(url, await _guests(url, "Ada", "Ben", "Zoë", "Dev")) as (ada, ben, zoe, dev):
        for rules in ({}, {"rules": "australian, slam=no, hands=8"}, {"rules": {"preset": "american"}}):
            await ada.client.send("rules.describe", **rules)
        await dev.client.send("lobby.watch")
        settings = {"name": "Friday", "rules": {"preset": "australian"}, "turn_seconds": 90, "hints": True}
        table = (await ada.client.send("table.create", pace="relaxed", take_backs=True, **settings))["table"]
        await ada.do("table.join", table=table)
        await ada.do("table.configure", private=True)
        await dev.client.send("lobby.unwatch")

        await ada.do(
            "table.configure", private=False, name="Saturday", rules="classic, hands=4", hints="auto"
        )
        await ben.do("table.join", table=table, seat=2)
        await zoe.is_refused("seat_taken", "table.join", table=table, seat=2)
        await zoe.is_refused("not_found", "table.watch", table="22222-22222")
        await zoe.do("table.join", table=table)
        await zoe.is_refused("forbidden", "table.configure", name="Mine")
        await zoe.is_refused("bad_request", "table.change_seat", seat=-1)
        await ben.do("table.change_seat", seat=3)
        await ben.do("table.ready")
        await ada.do("table.add_bot", seat=2, level="novice")
        await ada.do("table.remove", seat=1)
        await ada.do("table.fill", level="expert")
        await ada.do("table.remove", seat=2)
        await ada.do("table.add_bot", seat=2)
        await dev.do("table.watch", table=table)
        await dev.do("chat", text="Room for <b>one</b> more?")
        await ada.client.send("table.mine")
        await zoe.do("table.unwatch")
        await ada.do("table.configure", spectators=False, turn_seconds=0.5)
        await ada.do("table.leave")

        quick = await zoe.client.send("table.quick", rules={"preset": "american"})
        assert (await dev.client.send("table.quick", rules="american", ready=False))["table"] == quick[
            "table"
        ]
        await zoe.client.send("lobby.watch")


async def playing(url):
    """A game with every kind of offer and absence, its record, and the rematch."""
    guests = await _guests(url, "Ada", "Ben", "Cleo", "Dev", "Eve")
    async with connected(url, guests) as (*players, eve):
        ada, ben, cleo, dev = players
        deals = [set_deal(1, 3, LAYDOWN), set_deal(2, 0), set_deal(3, 1), set_deal(4, 2), set_deal(5, 3)]
        table = await _start(players, private=True, pace="relaxed", hints=True, turn_seconds=600, deals=deals)
        await eve.do("table.watch", table=table)
        await ben.do("chat", text="Good luck")
        await eve.do("chat", text="Only for spectators")
        await ada.do("hint")
        await ben.is_refused("not_your_turn", "bid", bid="7H")
        await ada.is_refused("stale", "bid", bid="7H", turn=99)
        await play(players, "7H", moves=10)
        await players[ada.view["to_act"]].is_refused("illegal_move", "play", card="JK")
        await offer(players, 0, "take_back")
        await offer(players, 1, "concede", accept=False)
        await cleo.do("table.pause")
        await dev.do("table.resume")
        await cleo.do("table.stand_in", seat=2)
        await cleo.do("table.back")
        await eve.do("table.watch")
        await offer(players, 0, "claim")
        await go_on(players)
        await play(players)
        await go_on(players)
        await play(players, "MIS")
        await go_on(players)

        await ben.client.close()
        await ada.until(lambda view: not view["seats"][1]["present"])
        for accept in (False, True):
            await eve.do("table.ask_seat", seat=1)
            await ada.do("table.answer_seat", seat=1, user=eve.id, accept=accept)
        players[1] = eve
        await level(players, ada)
        await offer(players, 1, "concede")

        assert verify(await ada.client.get(f"/api/games/{table}")).outcome == "conceded"
        await ada.client.check_fairness(table)
        for path in (f"games/{table}/hands/1", f"players/{ada.id}", f"players/{ada.id}/games", "me/export"):
            await ada.client.get(f"/api/{path}")
        await call(url, f"GET /api/games/{table}/review")
        await ada.do("table.rematch")
        await cleo.do("table.rematch", ready=False)


async def house_rules(url):
    """The fields that only some contracts and rules bring out, and a seat that is left and taken."""
    async with connected(url, await _guests(url, "Ada", "Ben", "Cleo", "Dev", "Eve")) as (*players, eve):
        for preset, bid, moves in [
            ("classic", "OMIS", 100),
            ("classic", "6NT", 100),
            ("australian", "OMIS", 6),
            ("american", "8S", 9),
        ]:
            deals = [set_deal(6, 3, "JK", preset)]
            table = await _start(players, rules={"preset": preset, "hands": 1}, deals=deals)
            await play(players, bid, moves)
        leaver = players[(players[0].view["to_act"] + 2) % 4]
        await leaver.do("table.leave")
        await eve.do("table.join", table=table)
        await eve.client.send("lobby.watch")


async def accounts(url):
    """The HTTP routes that need no game."""
    for path in ("api/server", "api/rules", "api/rulebook?rules=american", "api/leaderboard", "api/me"):
        await call(url, f"GET /{path}")
    for path in ("healthz", "readyz", "metrics", "api/games/2222222222", "api/players/nobody"):
        await call(url, f"GET /{path}")
    token = (await create_guest(url, "Fay"))["token"]
    await call(url, "POST /api/me/name", token, name="Faye")
    await call(url, "POST /api/me/account", token, username="faye", password=PASSWORD)
    await call(url, "POST /api/guests", name="Faye")
    await call(url, "POST /api/me/password", token, password=PASSWORD, new_password=PASSWORD * 2)
    await call(url, "POST /api/sessions", username="faye", password=PASSWORD)
    other = (await sign_in(url, "faye", PASSWORD * 2))["token"]
    await call(url, "GET /api/players/faye")
    await call(url, "DELETE /api/sessions/current", other)
    try:
        await Client(url, other).connect()
    except Refused as refusal:
        assert refusal.code == "forbidden"
    async with connected(url, [{"token": token, "user": {"id": None}}]) as (faye,):
        table = (await faye.client.send("table.create", rated=True))["table"]
        await faye.do("table.join", table=table)
        await faye.do("chat", text="Anyone?")
        await faye.client.send("table.mine")
        await faye.do("table.leave")
    await call(url, "DELETE /api/me", token, password=PASSWORD * 2)


async def terminal_and_bots(url):
    """The plain terminal plays a game with three programs on the bot helper."""
    with tempfile.TemporaryDirectory() as home:

        async def fivehundred(*arguments):
            flags = ["--plain", "--server", url, "--name", "Gus"]
            return await Terminal.start([*flags, *arguments], {"FIVEHUNDRED_HOME": home})

        async def run(*arguments, typed=()):
            terminal = await fivehundred(*arguments)
            terminal.type(*typed)
            status, errors = await terminal.finish()
            assert status == 0, errors
            return terminal.output

        async with connected(url, await _guests(url, "Host")) as (host,), asyncio.TaskGroup() as bots:
            deals = [set_deal(seed, (seed + 3) % 4, LAYDOWN if seed == 0 else "") for seed in range(12)]
            settings = {"rules": {"hands": 2}, "pace": "instant", "turn_seconds": 0, "deals": deals}
            table = (await host.client.send("table.create", **settings))["table"]
            await host.do("table.watch", table=table)
            assert table in await run("tables")
            for seat, bot in enumerate([Steady(), Novice(1), Steady()], 1):
                bots.create_task(play_as_bot(bot, url, table, name=f"Bot {seat}", seat=seat))
                await host.until(lambda view, seat=seat: (view["seats"][seat] or {}).get("ready"))
            gus = await fivehundred("join", table)
            gus.type("say Hello", "ready")
            await gus.expect("^Your turn to bid")
            gus.type("9 hearts")
            await gus.play_to_the_end()
            assert await gus.finish() == (0, "")
        assert "Bot 1" in await run("history")
        verify(await run("export", table))
        await run("leaderboard")
        typed = [
            "levels",
            "set clock=60 american",
            "bots novice east",
            "remove east",
            "sit west",
            "rules kitty",
        ]
        assert "novice" in await run("create", "Ours", "--private", "--rules", "australian", typed=typed)


PROGRAMS = [seating, playing, house_rules, accounts, terminal_and_bots]


async def _run_all(url):
    for program in PROGRAMS:
        await program(url)
        print(f"{program.__name__}: ok", flush=True)


if __name__ == "__main__":
    asyncio.run(_run_all(sys.argv[1]))
