"""The main job, with nothing stood in for: a server, five terminals, Redis and PostgreSQL."""

import asyncio

import psycopg

from fivehundred import replay
from fivehundred_server.app import running
from fivehundred_words import m


async def archived_record(database_url, table):
    query = "select record from games where id = %s"
    async with await psycopg.AsyncConnection.connect(database_url) as connection, asyncio.timeout(30):
        while not (row := await (await connection.execute(query, [table])).fetchone()):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return row[0]


async def test_four_terminals_and_a_spectator_play_a_game_into_the_archive(networked, fivehundred):
    async with running(networked.config()) as server:
        ada = await fivehundred(
            "--plain", "--server", server.url, "--name", "Ada", "create", "--pace=instant"
        )
        link, table = (await ada.expect(r"fivehundred join (\S+/t/(\w+))")).groups()
        others = [
            await fivehundred("join", link, "--plain", "--name", name, "--seat", seat)
            for name, seat in [("Ben", "east"), ("Cleo", "south"), ("Dev", "west")]
        ]
        spectator = await fivehundred("watch", link, "--plain", "--name", "Eve")
        await spectator.expect("^Table ")
        watching = asyncio.create_task(spectator.finish())
        for player in (ada, *others):
            player.type("ready")

        endings = await asyncio.gather(
            ada.play_to_the_end(bid="9 Spades"), *(player.play_to_the_end() for player in others)
        )
        assert await watching == (0, "")
        assert [await player.finish() for player in (ada, *others)] == [(0, "")] * 4
        record = await archived_record(networked.database_url, table)

    game = replay(record)
    assert [player["name"] for player in record["players"]] == ["Ada", "Ben", "Cleo", "Dev"]
    assert not any("by" in play for hand in record["hands"] for play in hand["plays"])
    result = m.result.won(names=(["Ada", "Cleo"], ["Ben", "Dev"])[game.winner], count=2)
    (ending,) = {*endings, *(line for line in spectator.lines if line.startswith("Game over"))}
    assert str(result) in ending
    assert spectator.lines[-1].startswith("Shuffle checked") and "fivehundred verify" in ada.output
    assert spectator.output.count(" plays the ") == sum(len(hand["plays"]) for hand in record["hands"])
    assert "Your " not in spectator.output
