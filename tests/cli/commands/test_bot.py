from tests.client.players import hear


async def test_a_bot_takes_a_seat_by_the_name_that_its_table_gives_it(invoke, fivehundred, server, connect):
    ada = await connect(server.url, "Ada", protocol=2)
    table = (await ada.send("table.create", rules="players=6", seat=0))["table"]
    arguments = ["bot", table, "--server", server.url, "--level", "steady", "--seat"]
    assert "North, North-east, South-east" in (await invoke(*arguments, "east")).stderr
    await fivehundred(*arguments, "North West")
    update = await hear(ada, "update", lambda update: update["view"]["seats"][5])
    assert update["view"]["seats"][5]["name"] == "Steady"
