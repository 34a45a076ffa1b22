import asyncio

from tests.client.players import hear, start_game
from tests.deals import as_json, deal
from tests.processes import ServerProcess


async def test_a_game_goes_on_across_a_killed_server(backend, connect):
    with ServerProcess(backend.flags) as server:
        ada, ben, eve = [await connect(server.url, name) for name in ("Ada", "Ben", "Eve")]
        table = await start_game([ada, ben], deals=[as_json(deal())], private=False, turn_seconds=0)
        await eve.send("lobby.watch")
        turn = (await hear(ada, "update", lambda update: update["you"]["legal"]))["view"]["turn"]
        await ada.send("bid", table=table, turn=turn, bid="6S")
        turn = (await hear(ben, "update", lambda update: update["you"]["legal"]))["view"]["turn"]

        server.kill()
        move = asyncio.create_task(ben.send("bid", table=table, turn=turn, bid="10NT"))
        await hear(ada, "offline")
        await asyncio.to_thread(server.start)
        await move

        update = await hear(ada, "update", lambda update: len(update["view"]["bids"]) >= 2)
        assert update["view"]["bids"][:2] == [{"seat": 0, "bid": "6S"}, {"seat": 1, "bid": "10NT"}]
        assert update["you"]["seat"] == 0
        await hear(eve, "online")
        newer = (await ada.send("table.create"))["table"]
        await hear(eve, "lobby", lambda _: {table, newer} <= set(eve.lobby))
