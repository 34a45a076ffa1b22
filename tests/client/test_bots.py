"""Outside bots at real tables."""

import asyncio
import json
import re
import sys
import threading
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from fivehundred import Bid, Discard, Phase
from fivehundred.bots import Steady
from fivehundred_client import Client, Refused, create_guest, play_as_bot
from tests.client.players import hear
from tests.client.relay import Relay
from tests.deals import as_json, deal

MANUAL = Path(__file__).parents[2] / "docs/api/client.md"
LAYDOWN = deal(north="JK JH JD AH KH QH TH 9H 8H 7H", kitty="5S 5C 4D")
EAST_HAS_ALL = deal(east="JK JH JD AH KH QH TH 9H 8H 7H", kitty="5S 5C 4D")
NO_HOPE = deal(north="4H 5H 6H 5S 6S 7S 5C 6C 7C 5D", kitty="8S 8C 4D")


async def until(client, table, condition):
    while not condition(client.tables[table]["view"]):
        await hear(client, "update")
    return client.tables[table]["view"]


async def python(*arguments, **options):
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, stdout=PIPE, **options)
    output, _ = await process.communicate()
    assert process.returncode == 0
    return output.decode()


@pytest.fixture
async def ada(server, connect):
    return await connect(server.url, "Ada")


async def table_for_a_bot(ada, *, sitting=True, **settings):
    """East is free, and South and West are the server's. North is Ada or another of those."""
    table = (await ada.send("table.create", **{"private": True, "pace": "instant"} | settings))["table"]
    await ada.send("table.watch", table=table)
    for seat in (2, 3) if sitting else (0, 2, 3):
        await ada.send("table.add_bot", table=table, seat=seat)
    if sitting:
        await ada.send("table.join", table=table, seat=0)
        await ada.send("table.ready", table=table)
    return table


async def move(ada, table, command, **fields):
    view = await until(ada, table, lambda view: view["to_act"] == 0 and not view.get("offer"))
    await ada.send(command, table=table, turn=view["turn"], **fields)


class Meek(Steady):
    def choose(self, knowledge):
        return Bid.PASS if knowledge.legal_bids else super().choose(knowledge)


async def test_the_manuals_bot_plays_at_a_table_and_in_the_arena(server, ada, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    (program,) = (block for block in blocks if "play_as_bot" in block)
    assert len(program.splitlines()) <= 20
    (tmp_path / "keen.py").write_text(program)
    table = await table_for_a_bot(ada, sitting=False, rules="hands=2")
    printed = await python("keen.py", server.url, table, cwd=tmp_path)
    view = await until(ada, table, lambda view: view["phase"] == "over")
    assert json.loads(printed) == view["scores"]
    assert (view["seats"][1]["name"], view["seats"][1]["bot"]) == ("Keen", True)

    arena = "-m fivehundred_cli arena keen.py:Keen steady --games 2 --jobs 1 --json"
    assert json.loads(await python(*arena.split(), cwd=tmp_path))["games"] == 2


async def test_it_passes_cards_in_a_double_misere_and_takes_its_partners(server, ada):
    class Doubler(Steady):
        def choose(self, knowledge):
            known.append(knowledge)
            wanted = (bid for bid in (Bid.DOUBLE_MISERE, Bid.MISERE) if bid in knowledge.legal_bids)
            return next(wanted, None) or super().choose(knowledge)

    known = []
    low = deal(0, east="5S 6S 7S 5C 6C 4D 5D 6D 4H 5H", west="8S 9S 7C 8C 9C 7D 8D 6H 7H 8H")
    fields = {"rules": "double misere, hands=1", "deals": [as_json(low)], "pace": "instant", "private": True}
    table = (await ada.send("table.create", **fields))["table"]
    for seat in (0, 2):
        await ada.send("table.add_bot", table=table, seat=seat)
    await asyncio.gather(*(play_as_bot(Doubler(), server.url, table) for _ in range(2)))
    east, west = ([each for each in known if each.seat == seat][-1] for seat in (1, 3))
    assert west.contract == (3, Bid.DOUBLE_MISERE) and west.discards == ()
    assert set(west.passed) == set(east.kitty) and len(east.discards) == 3


async def test_the_bot_command_seats_one_of_ours(server, ada):
    table = await table_for_a_bot(ada, sitting=False, rules="hands=1")
    link = f"{server.url}/t/{table}"
    printed = await python("-m", "fivehundred_cli", "bot", link, "--level", "Novice", "--seat", "East")
    assert printed.splitlines()[-1].startswith("Game over")
    view = await until(ada, table, lambda view: view["phase"] == "over")
    assert view["seats"][1]["name"] == "Novice"


@pytest.mark.parametrize(
    ("cards", "discards", "proven"), [(LAYDOWN, "5S 5C 4D", True), (NO_HOPE, "8S 8C 4D", False)]
)
async def test_it_accepts_only_a_claim_that_it_can_prove(server, ada, cards, discards, proven):
    table = await table_for_a_bot(ada, deals=[as_json(cards)], rules="hands=1")
    playing = asyncio.create_task(play_as_bot(Meek(), server.url, table))
    await move(ada, table, "bid", bid="10H")
    await move(ada, table, "discard", cards=discards.split())
    await move(ada, table, "offer", kind="claim")
    closed = await hear(ada, "update", lambda u: any(e["type"] == "offer_closed" for e in u["events"]))
    assert closed["events"][0]["accepted"] is proven
    if not proven:
        await move(ada, table, "offer", kind="concede")
    assert (await playing)["winner"] == (0 if proven else 1)


async def test_it_readies_again_agrees_to_a_take_back_and_outlasts_a_lost_connection(server, ada):
    thinking, may_answer = threading.Event(), threading.Event()

    class Slow(Meek):
        def choose(self, knowledge):
            thinking.set()
            may_answer.wait(30)
            return super().choose(knowledge)

    table = await table_for_a_bot(ada, deals=[as_json(LAYDOWN)])
    await ada.send("table.configure", table=table, name="Not yet")
    async with Relay(server.url) as relay:
        playing = asyncio.create_task(play_as_bot(Slow(), relay.url, table))
        await until(ada, table, lambda view: view["seats"][1] and view["seats"][1]["ready"])
        await ada.send("table.configure", table=table, name="Now")
        await ada.send("table.ready", table=table)
        await move(ada, table, "bid", bid="10NT")
        await asyncio.to_thread(thinking.wait, 30)
        relay.cut()
        may_answer.set()
        await until(ada, table, lambda view: view["phase"] == "exchange")
        await move(ada, table, "discard", cards=["5S", "5C", "4D"])
        await move(ada, table, "offer", kind="take_back")
        await until(ada, table, lambda view: view["phase"] == "exchange")
        playing.cancel()
        await asyncio.gather(playing, return_exceptions=True)
    await until(ada, table, lambda view: view["seats"][1].get("open"))


async def test_nobody_waits_for_it_at_a_relaxed_pace(server, ada):
    table = (await ada.send("table.create", pace="relaxed", deals=[as_json(LAYDOWN)]))["table"]
    await ada.send("table.join", table=table, seat=0)
    await ada.send("table.ready", table=table)
    bots = [asyncio.create_task(play_as_bot(Meek(), server.url, table)) for _ in range(3)]
    await move(ada, table, "bid", bid="PASS")
    view = await until(ada, table, lambda view: view["phase"] == "scored")
    assert view["waiting_for"] == [0]
    await ada.send("table.go_on", table=table, turn=view["turn"])
    await move(ada, table, "offer", kind="concede")
    assert [view["outcome"] for view in await asyncio.gather(*bots)] == ["conceded"] * 3


@pytest.mark.parametrize(("choice", "error"), [(Bid.SIX_SPADES, Refused), ("PASS", TypeError)])
async def test_a_bad_move_is_raised_and_the_seat_is_given_up(server, ada, choice, error):
    class Wrong:
        def choose(self, knowledge):
            return choice

    table = await table_for_a_bot(ada, deals=[as_json(LAYDOWN)])
    playing = asyncio.create_task(play_as_bot(Wrong(), server.url, table))
    await move(ada, table, "bid", bid="7H")
    with pytest.raises(error, match=r"does not beat|must return"):
        await playing
    await until(ada, table, lambda view: view["seats"][1].get("open"))


async def test_a_bare_card_and_a_list_of_discards_are_moves(server, ada):
    class Terse:
        def choose(self, knowledge):
            if knowledge.phase is Phase.AUCTION:
                return Bid.TEN_HEARTS
            if knowledge.phase is Phase.EXCHANGE:
                return Discard(list(knowledge.kitty))
            return knowledge.legal_cards[0]

    table = await table_for_a_bot(ada, sitting=False, rules={"hands": 1}, deals=[as_json(EAST_HAS_ALL)])
    view = await play_as_bot(Terse(), server.url, table)
    assert (view["contract"]["seat"], sum(view["tricks"])) == (1, 10)


@pytest.mark.parametrize("players", [2, 5])
async def test_bots_play_a_table_of_another_number(server, connect, players):
    host = await connect(server.url, "Host", protocol=2)
    rules = {"players": players, "hands": 1}
    table = (await host.send("table.create", rules=rules, pace="instant"))["table"]
    views = await asyncio.gather(*(play_as_bot(Steady(), server.url, table) for _ in range(players)))
    assert all(view["outcome"] in ("won", "tied") and len(view["scores"]) == players for view in views)


async def test_with_its_token_it_takes_up_the_game_that_it_was_playing(server, ada):
    token = (await create_guest(server.url, "Keen", bot=True))["token"]
    table = await table_for_a_bot(ada, sitting=False, rules="hands=1")
    async with Client(server.url, token) as crashed:
        await crashed.send("table.join", table=table)
        await crashed.send("table.ready", table=table)
        await until(ada, table, lambda view: view["to_act"] == 1)
    view = await play_as_bot(Steady(), server.url, table.upper(), token=token, rematches=True, wait=0.01)
    assert (view["seats"][1]["name"], view["phase"]) == ("Keen", "over")


@pytest.mark.parametrize("ending", ["removed", "cancelled"])
async def test_it_leaves_a_rematch_that_does_not_begin(server, ada, ending):
    table = await table_for_a_bot(ada, deals=[as_json(LAYDOWN)])
    playing = asyncio.create_task(play_as_bot(Meek(), server.url, table, rematches=True))
    await move(ada, table, "offer", kind="concede")
    again = (await ada.send("table.rematch", table=table, ready=False))["table"]
    await until(ada, again, lambda view: view["seats"][1]["ready"])
    if ending == "removed":
        await ada.send("table.remove", table=again, seat=1)
        assert (await playing)["outcome"] == "conceded"
    else:
        playing.cancel()
        await asyncio.wait([playing])
    await until(ada, again, lambda view: view["seats"][1] is None)
