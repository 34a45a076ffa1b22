"""All that a release stored opens whole, and plays on. `stored_tables.py` and `stored_nights.py` say what.

Only public routes and commands are used. The first release's data is tested by its transcript instead.
"""

import asyncio
import time
from contextlib import suppress

import pytest

from fivehundred import verify
from fivehundred_client import Refused, sign_in
from fivehundred_client.web import request
from fivehundred_server.practice.puzzle_book import book
from tests.cli.terminal import Terminal
from tests.released import dumps, fixtures, showing
from tests.released.compatibility import Comparison
from tests.server.club import PASSWORD

RELEASES = [release for release in fixtures.RELEASES if release != "1"]
# Sentences for people, which may be reworded.
WORDS = {"about", "standing", "share", "scoring", "prompt", "summary", "why_over"}
WAYS_ON = ("table.resume", "table.fill", "table.ready", "table.go_on")
PUT_OFF = ("deadline", "starts_by", "ends_at")
TABLE_ENTRIES = {
    "Created", "Configured", "Seated", "BotsSeated", "SeatChanged", "Readied", "Renamed", "Removed", "Left",
    "Dealt", "Moved", "WentOn", "Offered", "Answered", "OfferLapsed", "PresenceChanged", "AudienceChanged",
    "StandInChanged", "PauseChanged", "SeatPromised", "SeatAsked", "SeatAnswered", "ClockRestarted",
    "Stalled", "Expired", "Rematched", "Drawn", "SpectatorRemoved", "Readmitted", "Transferred", "Knocked",
    "KnockAnswered", "Directed", "Stopped",
}  # fmt: skip
TOURNAMENT_ENTRIES = {
    "Entered", "Withdrew", "Substituted", "SignedIn", "Deleted", "RoundStarted", "Reported", "Synced",
    "TimeAdded", "TableEnded", "Corrected", "Announced", "HandedOver", "Ended", "Repeated", "Filed", "Closed",
    "Redated",
}  # fmt: skip

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("release", RELEASES)]


async def test_both_kinds_of_store_open_and_play_on(backend, release):
    data = fixtures.load(release, f"data_{'networked' if backend.redis_url else 'embedded'}.json.xz")
    await dumps.restore(backend, data["stores"])
    async with showing.serving(backend, data["now"]) as url:
        await check_and_play_on(url, data)


async def test_a_backup_moves_a_club_to_other_stores_and_it_plays_on(embedded, release):
    data = await restore_backup(embedded, release, "--keep-games")
    async with showing.serving(embedded, data["now"]) as url:
        await check_and_play_on(url, data)


async def test_a_backup_restores_what_was_finished_and_closes_what_was_not(networked, release):
    data = await restore_backup(networked, release)
    over = [table["id"] for table in data["tables"].values() if table["shown"][0]["view"]["phase"] == "over"]
    lasting = ("/api/me ", "/api/leaderboard", data["nights"]["corrected"]["id"], *over)
    data["questions"] = [each for each in data["questions"] if any(part in each for part in lasting)]
    async with showing.serving(networked, round(time.time() * 1000)) as url:
        await check_answers(url, data)
        for number in range(2, 7):
            record = await request(url, f"/api/games/{data['tables'][f'snapshot_for_{number}']['id']}")
            assert (verify(record).outcome, len(record["hands"])) == ("abandoned", 2)
        assert (await request(url, f"/api/tournaments/{data['nights']['between_rounds']['id']}"))["paused"]


def test_the_stores_hold_every_kind_of_entry_and_snapshots(release):
    for store in ("embedded", "networked"):
        logs = dumps.logs(fixtures.load(release, f"data_{store}.json.xz")["stores"])
        assert dumps.kinds_of_entry(logs) >= TABLE_ENTRIES | TOURNAMENT_ENTRIES
        assert logs.count(',"snapshot":{') == 5


async def restore_backup(backend, release, *flags):
    """Gives the data that it was made from."""
    file = fixtures.HERE / release / "backup.zip"
    admin = await Terminal.start(["admin", "restore", str(file), *flags, *dumps.store_flags(backend)], {})
    assert await admin.finish() == (0, "")
    return fixtures.load(release, "data_networked.json.xz")


async def check_and_play_on(url, data):
    await check_answers(url, data)
    assert (await sign_in(url, "Ivy", PASSWORD))["user"]["id"] == data["tables"]["rated_for_2"]["users"][0]
    for name, table in data["tables"].items():
        async with showing.connected(url, data, table["users"]) as clients:
            check_same(table["shown"], await showing.first_updates(clients, table["id"]), name)
            if table["shown"][0]["view"]["phase"] != "over":
                await asyncio.gather(*(play_out(client, table["id"]) for client in clients))
                record = await clients[0].get(f"/api/games/{table['id']}")
                assert verify(record).outcome in ("won", "tied"), name
    for name, night in data["nights"].items():
        whole = await run_to_the_end(url, data, night)
        assert {len(row["rounds"]) for row in whole["standings"]} == {whole["rounds"]}, name


async def check_answers(url, data):
    corrected = data["nights"]["corrected"]["id"]
    tables = data["answers"][f"/api/tournaments/{corrected}"]["tables"]
    (game,) = (table["table"] for table in tables if "note" in table)
    for question, answer in (await showing.answers(url, data)).items():
        check_same(without_corrections(data["answers"][question], game), answer, question)


def without_corrections(answer, game):
    """Release 2 left a corrected game's old scores in history, and named nobody in the notice.

    The book of puzzles has also grown since.
    """
    if isinstance(answer.get("games"), list):
        answer["games"] = [{"id": game} if row["id"] == game else row for row in answer["games"]]
    if themes := answer.get("themes"):
        themes.append({"theme": "bid", "tried": 0, "solved": 0})
        for theme in themes:
            theme["total"] = sum(puzzle.theme == theme["theme"] for puzzle in book().values())
    for notice in answer.get("announcements", ()):
        if "corrected" in notice["text"]:
            del notice["text"]
    return answer


def check_same(then, now, place):
    """Fields may be added, and the server may already have put off deadlines to make up for the stop."""
    assert list(Comparison([], random=()).differences(without_words(then), now, f"{place} ")) == []


def without_words(value):
    if isinstance(value, dict):
        return {name: without_words(inner) for name, inner in value.items() if name not in {*WORDS, *PUT_OFF}}
    return list(map(without_words, value)) if isinstance(value, list) else value


async def run_to_the_end(url, data, night):
    async with showing.connected(url, data, night["users"]) as clients:
        by_user = dict(zip(night["users"], clients, strict=True))
        while (whole := await request(url, f"/api/tournaments/{night['id']}"))["status"] != "over":
            director = by_user[whole["director"]["id"]]
            if whole["paused"]:
                await director.send("tournament.resume", tournament=night["id"])
            elif whole["status"] != "playing":
                await director.send(
                    "tournament.start_round", tournament=night["id"], round=whole["round"] + 1
                )
            else:
                unfinished = [table for table in whole["tables"] if not table["over"]]
                seats = [(user, table["table"]) for table in unfinished for user in table["seats"]]
                playing = (play_out(by_user[user], table) for user, table in seats if user in by_user)
                await asyncio.gather(asyncio.sleep(0.02), *playing)
    return whole


async def play_out(client, table):
    await client.send("table.watch", table=table)
    while (update := client.tables[table])["view"]["phase"] != "over":
        if step := next_step(update):
            with suppress(Refused):  # Another player got there first.
                await client.send(step[0], table=table, **step[1])
        if client.tables[table] is update:
            await client.next()


def next_step(update):
    view, you = update["view"], update["you"]
    for action in update["actions"]:
        if action["command"] in WAYS_ON:
            return action["command"], {name: value for name, value in action.items() if name != "command"}
    if not (legal := you and you["legal"]):
        return None
    turn = {"turn": view["turn"]}
    if "bids" in legal:
        return "bid", turn | {"bid": "PASS" if any(call["bid"] != "PASS" for call in view["bids"]) else "8H"}
    if "discard" in legal:
        return "discard", turn | {"cards": you["hand"][: legal["discard"]]}
    card = legal["cards"][0]
    return "play", turn | {"card": card} | (
        {"suit": legal["suits"][0]} if card == "JK" and "suits" in legal else {}
    )
