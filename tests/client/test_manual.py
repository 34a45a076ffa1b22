"""Every example in the client's manual, as it is printed, played to a game's end at a real server."""

import ast
import asyncio
import re
from collections import Counter, namedtuple
from pathlib import Path
from random import Random

import pytest

from fivehundred import Bid, Card, Deal, Game, Rules
from fivehundred.bots import Steady
from fivehundred_client import Client, create_guest, play_as_bot
from tests.client.players import hear
from tests.deals import as_json
from tests.released.fixtures import each_manual

ROOT = Path(__file__).parents[2]
STUCK = "all_pass=dealer_bids"
EXAMPLE = re.compile(r"```(?:python|py)\n(.*?)```", re.DOTALL)
Examples = namedtuple("Examples", "meek watching tournament keen staying", defaults=[None])


def examples(manual=ROOT / "docs/api"):
    return Examples(*EXAMPLE.findall((manual / "client.md").read_text(encoding="utf-8")))


def test_no_other_page_has_an_example_that_nothing_runs():
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    found = {page.name: EXAMPLE.findall(page.read_text(encoding="utf-8")) for page in pages}
    # The protocol's is run by tests/server/sockets/test_stock_clients.py.
    # PettingZoo's are run by tests/engine/test_environment.py.
    with_examples = {name for name, examples in found.items() if examples}
    assert with_examples == {"client.md", "engine.md", "pettingzoo.md", "protocol.md"}
    assert all(example.startswith(">>> ") for example in found["engine.md"])


async def run(example, **names):
    """In this event loop, and with `await` allowed anywhere. Gives the names that it leaves."""
    source = re.sub(r"asyncio\.run\((main\(\))\)", r"await \1", example)
    names["__name__"] = "example"
    async with asyncio.timeout(120):
        if waiting := eval(compile(source, "example", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names):
            await waiting
    return names


async def meek(url, monkeypatch, manual=ROOT / "docs/api", **settings):
    """Runs the first example at a table with these settings. Counts what it sent."""
    sent, printed, send = Counter(), [], Client.send

    async def at_such_a_table(client, command, **fields):
        sent[f"{command} {'suit' * ('suit' in fields)}".strip()] += 1
        return await send(client, command, **fields | (settings if command == "table.create" else {}))

    with monkeypatch.context() as patch:
        patch.setattr(Client, "send", at_such_a_table)
        await run(examples(manual).meek.replace("http://127.0.0.1:8500", url), print=printed.append)
    assert len(printed) == 1 and all(type(score) is int for score in printed[0])
    return sent


def without_a_bid(dealer, rules):
    """The settings of one hand in which North has the joker, and the server's bots all pass."""
    random, typed = Random(16), f"hands=1, {rules}"
    while True:
        game = Game(Rules.parse(typed)).deal(dealt := Deal.shuffled(random, Rules(), dealer))
        for _ in range(3 + (dealer != 0)):
            if game.to_act != 0 and Steady().choose(game.knowledge(game.to_act)) != Bid.PASS:
                break
            game = game.apply(Bid.PASS)
        else:
            if Card.JOKER in dealt.hands[0]:
                return {"deals": [as_json(dealt)], "rules": typed}


@each_manual
async def test_the_first_example_leads_the_joker_and_discards(server, monkeypatch, manual):
    assert (await meek(server.url, monkeypatch, manual, **without_a_bid(3, "all_pass=no_trumps")))[
        "play suit"
    ] == 1
    assert (await meek(server.url, monkeypatch, manual, **without_a_bid(0, STUCK)))["discard"] == 1


@pytest.mark.parametrize(
    "rules", ["classic", "american", "australian", "players=2", "players=3", "players=5", "players=6"]
)
async def test_the_first_example_plays_whole_games(server, monkeypatch, rules):
    assert (await meek(server.url, monkeypatch, rules=f"{rules}, hands=3"))["bid"]


@each_manual
async def test_the_watcher_and_the_bot_see_a_game_to_its_end(server, connect, manual):
    ada, printed = await connect(server.url, "Ada"), []
    table = (await ada.send("table.create", private=True, pace="instant", rules="hands=4"))["table"]
    await ada.send("table.watch", table=table)
    for seat in (1, 2, 3):
        await ada.send("table.add_bot", table=table, seat=seat)
    view, _ = await asyncio.gather(
        play_as_bot((await run(examples(manual).keen))["Keen"](), server.url, table),
        run(examples(manual).watching, client=ada, print=lambda scores, actions: printed.append(scores)),
    )
    assert printed[-1] == view["scores"]


async def test_the_bot_that_stays_is_one_user_through_a_rematch_and_a_restart(
    server, connect, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    ada, printed = await connect(server.url, "Ada"), asyncio.Queue()
    names = {"Path": Path, "create_guest": create_guest, "play_as_bot": play_as_bot, "Keen": Steady}
    names |= {"url": server.url, "print": printed.put_nowait}

    async def concede(table):
        await hear(ada, "update", lambda u: u["table"] == table and u["view"]["to_act"] == 0)
        view = ada.tables[table]["view"]
        await ada.send("offer", table=table, turn=view["turn"], kind="concede")
        assert await printed.get() == [0, 0]
        return view["seats"][1]["id"]

    users = []
    for rematches in (2, 0):
        table = (await ada.send("table.create", rules="players=2", pace="instant", seat=0))["table"]
        await ada.send("table.ready", table=table)
        staying = asyncio.create_task(run(examples().staying, table=table, **names))
        users.append(await concede(table))
        for _ in range(rematches):
            table = (await ada.send("table.rematch", table=table))["table"]
            users.append(await concede(table))
        staying.cancel()
        await asyncio.wait([staying])
    assert users == users[:1] * 4


@pytest.mark.parametrize("rules", ["classic", STUCK, "american", "players=2", "players=3", "players=5"])
async def test_the_bot_makes_only_legal_moves_in_many_deals(rules):
    keen, rules, random = (await run(examples().keen))["Keen"](), Rules.parse(rules), Random(16)
    for _ in range(25):
        game = Game(rules).deal(Deal.shuffled(random, rules, 0))
        while game.to_act is not None:
            game = game.apply(keen.choose(game.knowledge(game.to_act)))
        assert len(game.sheet) == 1


@each_manual
async def test_the_tournament_example_plays_a_night_to_its_end(server, connect, manual):
    director = await connect(server.url, "Director", protocol=2)
    settings = {"format": "progressive", "rounds": 1, "hands": 2, "pace": "instant", "turn_seconds": 0}
    night = (await director.send("tournament.create", **settings))["tournament"]
    await director.send("tournament.watch", tournament=night)
    choose = (await run(examples(manual).meek.replace("print(asyncio.run(main()))", "")))["choose"]
    clients = [await connect(server.url, f"P{number}", protocol=2) for number in range(2)]
    playing = asyncio.gather(
        *(run(examples(manual).tournament, client=c, tournament=night, choose=choose) for c in clients)
    )
    await hear(director, "tournament", lambda whole: len(whole["entrants"]) == 2)
    await director.send("tournament.start_round", tournament=night, round=1)
    await playing
    assert all(client.tournaments[night]["status"] == "over" for client in clients)
    assert all(update["view"]["phase"] == "over" for c in clients for update in c.tables.values())
