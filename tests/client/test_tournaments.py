import asyncio

import pytest

from fivehundred_client import Client, Refused, create_guest
from fivehundred_client.fairness import sealed
from fivehundred_client.tournaments import merged
from fivehundred_words import m
from tests.client.players import hear
from tests.client.relay import Relay

QUICK = {"rounds": 1, "hands": 1, "pace": "instant", "turn_seconds": 0}


def test_changed_rows_replace_their_own_or_go_last_and_leave_the_old_whole_alone():
    before = {"id": "t", "round": 1, "entrants": [{"id": "a", "partner": "b"}, {"id": "b"}]}
    after = merged(before, {"id": "t", "round": 2, "changed_entrants": [{"id": "c"}, {"id": "a"}]})
    assert after == {"id": "t", "round": 2, "entrants": [{"id": "a"}, {"id": "b"}, {"id": "c"}]}
    assert before["entrants"] == [{"id": "a", "partner": "b"}, {"id": "b"}]


async def test_a_tournament_is_kept_whole_through_changes_a_lost_answer_and_a_reconnection(server, connect):
    ben = await connect(server.url, "Ben", protocol=2)
    token = (await create_guest(server.url, "Ada"))["token"]
    async with Relay(server.url) as relay, Client(relay.url, token, protocol=2) as ada:
        night = (await ada.send("tournament.create", format="progressive", **QUICK))["tournament"]
        await ada.send("tournament.enter", tournament=night.upper())
        await ben.send("tournament.enter", tournament=night)
        whole = await hear(ada, "tournament", lambda whole: len(whole["entrants"]) == 2)
        assert whole is ada.tournaments[night]
        assert (await ada.get(f"/api/tournaments/{night}")).items() < whole.items()

        relay.go_silent()
        announcing = asyncio.create_task(ada.send("tournament.announce", tournament=night, text="Tea"))
        await hear(ben, "tournament", lambda whole: whole["announcements"])
        relay.cut()
        await announcing
        assert [each["text"] for each in ada.tournaments[night]["announcements"]] == ["Tea"]
        assert len((await ada.get(f"/api/tournaments/{night}"))["announcements"]) == 1

        await ada.send("tournament.unwatch", tournament=night)
        assert ada.tournaments == {}


async def test_a_duplicates_shuffle_is_checked_once_the_round_is_over(server, connect):
    people = [await connect(server.url, f"P{number}", protocol=2) for number in range(5)]
    director = people[0]
    night = (await director.send("tournament.create", format="duplicate", **QUICK))["tournament"]
    for client in people:
        await client.send("tournament.enter", tournament=night)
    await director.send("tournament.start_round", tournament=night, round=1)
    seats = [(await hear(client, "tournament", lambda whole: whole["you"]))["you"] for client in people]
    table, (other,) = seats[0]["table"], {seat["table"] for seat in seats} - {seats[0]["table"]}
    for client, seat in zip(people, seats, strict=True):
        if seat["table"] == table:
            await client.send("table.watch", table=table)
            await client.send("table.ready", table=table)
    await hear(director, "update", lambda update: update["view"]["phase"] != "waiting")
    with pytest.raises(Refused, match="not finished"):
        await director.check_fairness(table)

    await director.send("tournament.end_table", tournament=night, table=table)
    await hear(director, "update", lambda update: update["view"]["phase"] == "over")
    assert await director.check_fairness(table) == sealed("en")
    await director.send("tournament.end_table", tournament=night, table=other)
    await hear(director, "update", lambda update: not update["view"]["tournament"].get("sealed"))
    assert (await director.get(f"/api/games/{table}"))["stopped"]
    fair, message = await director.check_fairness(table)
    assert fair
    assert str(m.shuffle.proof(proof="shared")) in message
