import asyncio
import resource

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from fivehundred_client import Client, Refused, Unreachable, create_guest, messages
from fivehundred_words import Message, m
from tests.client.players import hear, start_game
from tests.client.relay import Relay
from tests.deals import as_json, deal
from tests.processes import ServerProcess
from tests.server.guests import http


async def test_a_bad_token_is_refused(server):
    with pytest.raises(Refused) as refusal:
        await Client(server.url, "nonsense").connect()
    assert refusal.value.code == "forbidden"


async def test_a_new_language_brings_each_table_again_and_is_no_outage(server, connect):
    ada = await connect(server.url, "Ada")
    table = (await ada.send("table.create", seat=0))["table"]
    assert (await ada.next()).kind == "update"
    await ada.use_language("fr-CA")
    assert "history" in (await ada.next()).data
    assert ada.tables[table]["view"]["settings"]["seat_names"][0] == m.form.compass(value="N").text("fr")
    for asking in (ada.send("table.watch", table="zzzzzzzzzz"), ada.get("/api/nothing")):
        with pytest.raises(Refused) as refusal:
            await asking
        assert refusal.value.message == Message(refusal.value.id).text("fr")


async def test_no_server_is_unreachable(unused_tcp_port):
    url = f"http://127.0.0.1:{unused_tcp_port}"
    with pytest.raises(Unreachable, match=url):
        await create_guest(url, "Ada")
    with pytest.raises(Unreachable, match=url):
        await Client(url, "token").connect()


async def test_refusals_carry_their_code(server, connect):
    ada = await connect(server.url, "Ada")
    for attempt in (ada.send("table.join", table="zzzzzzzz"), ada.get("/api/games/zzzzzzzz")):
        with pytest.raises(Refused) as refusal:
            await attempt
        assert refusal.value.code == "not_found"
        assert str(refusal.value) == refusal.value.message != ""


async def test_tables_and_lobby_are_kept_current(server, connect):
    ada, ben = await connect(server.url, "Ada"), await connect(server.url, "Ben")
    await ben.send("lobby.watch")
    table = (await ada.send("table.create"))["table"]
    await ada.send("table.join", table=table.upper(), seat=1)
    assert ada.tables[table]["you"]["seat"] == 1
    await hear(ben, "lobby", lambda _: table in ben.lobby and ben.lobby[table]["seats"][1])
    await ada.send("table.configure", table=table, private=True)
    await hear(ben, "lobby", lambda _: table not in ben.lobby)
    await ada.send("table.unwatch", table=f"{table[:4]}-{table[4:]}".upper())
    assert ada.tables == {}


async def test_closing_ends_reading_and_sending(server, connect):
    ada = await connect(server.url, "Ada")
    await ada.close()
    assert [message async for message in ada] == []
    with pytest.raises(Unreachable):
        await ada.send("table.mine")


async def test_commands_whose_answers_were_lost_happen_once(server, connect):
    async with Relay(server.url) as relay:
        ada, ben = await connect(relay.url, "Ada"), await connect(server.url, "Ben")
        table = await start_game([ada, ben], deals=[as_json(deal())])
        turn = (await hear(ada, "update", lambda update: update["you"]["legal"]))["view"]["turn"]
        relay.go_silent()
        sent = asyncio.gather(
            ada.send("bid", table=table, turn=turn, bid="6S"), ada.send("chat", table=table, text="Hello")
        )
        await hear(ben, "chat")
        await sent  # Nothing closes the line: the client must notice the silence.
        fresh = await hear(ada, "update", lambda update: "history" in update)
        assert ada.tables[table]["view"]["bids"] == [{"seat": 0, "bid": "6S"}]
        assert [message["text"] for message in fresh["history"]["chat"]] == ["Hello"]
        await ada.send("chat", table=table, text="Again")
        assert (await hear(ben, "chat"))["text"] == "Again"


async def test_a_swap_whose_answer_was_lost_is_not_swapped_back(server, connect):
    async with Relay(server.url) as relay:
        ada, ben = await connect(relay.url, "Ada"), await connect(server.url, "Ben")
        table = (await ada.send("table.create", seat=0))["table"]
        await ben.send("table.watch", table=table)
        relay.go_silent()
        sent = asyncio.create_task(ada.send("table.swap", table=table, seats=[0, 1]))
        await hear(ben, "update", lambda update: update["view"]["seats"][1])
        relay.cut()
        await sent
        await ada.send("table.watch", table=table)
        assert ada.tables[table]["you"]["seat"] == 1


async def test_a_gap_starts_the_table_afresh(server, connect):
    async with Relay(server.url) as relay:
        ada, ben = await connect(server.url, "Ada"), await connect(relay.url, "Ben")
        table = (await ada.send("table.create"))["table"]
        await ben.send("table.watch", table=table)
        await hear(ben, "update")
        relay.lose_next(b'"seated"')
        await ada.send("table.add_bot", table=table, seat=0)
        await ada.send("table.add_bot", table=table, seat=1)
        update = await hear(ben, "update")
        assert "history" in update
        assert [bool(seat) for seat in update["view"]["seats"]] == [True, True, False, False]


async def test_a_reader_who_falls_far_behind_starts_afresh(server, connect, monkeypatch):
    monkeypatch.setattr(messages, "CAPACITY", 8)
    ada = await connect(server.url, "Ada")
    table = (await ada.send("table.create"))["table"]
    await ada.send("table.watch", table=table)
    for number in range(12):
        await ada.send("table.configure", table=table, name=f"Name {number}")
    heard = [await hear(ada, "update")]
    while heard[-1]["view"]["settings"]["name"] != "Name 11":
        heard.append(await hear(ada, "update"))
    assert "history" in heard[0]
    assert len(heard) <= 8


async def test_what_was_missed_offline_is_reported(server, connect):
    async with Relay(server.url) as relay:
        ada, ben = await connect(server.url, "Ada"), await connect(relay.url, "Ben")
        table = (await ada.send("table.create"))["table"]
        await ben.send("table.watch", table=table)
        await ben.send("lobby.watch")
        await hear(ben, "lobby" if table not in ben.lobby else "update")
        relay.go_silent()
        await ada.send("table.configure", table=table, spectators=False, private=True)
        relay.cut()
        await hear(ben, "offline")
        assert (await hear(ben, "dismissed"))["code"] == "forbidden"
        await hear(ben, "online")
        assert ben.tables == {}
        while ben.lobby:
            await hear(ben, "lobby")


@pytest.mark.parametrize("greeting", [None, "", "hello", "0{}", "0[]"])
async def test_a_handshake_that_breaks_off_is_unreachable(greeting):
    async def greet_and_close(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if greeting is not None:
            await socket.send_str(greeting)
        await socket.close()
        return socket

    async with RawTestServer(greet_and_close) as broken:
        with pytest.raises(Unreachable, match="No server answers"):
            await Client(f"http://127.0.0.1:{broken.port}", "token").connect()


async def test_patience_has_an_end(server, connect):
    async with Relay(server.url) as relay:
        ada = await connect(relay.url, "Ada", patience=0.3)
    with pytest.raises(Unreachable, match="stopped answering"):
        await ada.send("table.mine")


async def test_a_command_that_is_unavailable_is_sent_again_until_it_goes_through(embedded, connect):
    async def refusals():
        _, text = await http("GET", f"{server.url}/metrics", headers={"Authorization": "Bearer sesame"})
        lines = (line for line in text.splitlines() if line.startswith("fivehundred_refusals_total"))
        return sum(float(line.split()[-1]) for line in lines if "unavailable" in line)

    def limit_files_to(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with ServerProcess([*embedded.flags, "--metrics-token", "sesame"]) as server:
        ada, hasty = await connect(server.url, "Ada"), await connect(server.url, "Ben", patience=1)
        limit_files_to((embedded.data_dir / "live.db").stat().st_size)
        creating = asyncio.create_task(ada.send("table.create"))
        while await refusals() < 2:
            assert not creating.done()
        with pytest.raises(Unreachable, match="storage"):
            await hasty.send("table.create")
        limit_files_to(resource.RLIM_INFINITY)
        table = (await creating)["table"]
        assert [row["table"] for row in (await ada.send("table.mine"))["tables"]] == [table]
