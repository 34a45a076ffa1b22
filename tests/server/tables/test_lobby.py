import asyncio
import json

from fivehundred import Rules
from fivehundred_server.clock import MINUTE, SECOND
from fivehundred_server.protocol import summaries
from fivehundred_words import m

NO_SLAM = m.option.slam_label(value=False)


def lobby_of(guest, first):
    rows = {row["table"]: row for row in first}
    for message in guest.messages("lobby"):
        rows |= {row["table"]: row for row in message["tables"]}
        rows = {table: row for table, row in rows.items() if table not in message["removed"]}
    return rows


async def test_the_lobby_is_live_and_never_shows_a_private_table(either_club):
    club, reader = either_club, await either_club.guest()
    first = (await reader.do("lobby.watch"))["tables"]
    (secret,) = await club.seated(1, private=True)
    (north,) = await club.game(1, name="Friday", rules="classic slam=no")
    await club.spectator(north.table)
    await reader.until(lambda: lobby_of(reader, first).get(north.table, {}).get("spectators") == 1)
    row = lobby_of(reader, first)[north.table]
    assert (row["name"], row["status"], row["house_rules"]) == ("Friday", "playing", [str(NO_SLAM)])
    await north.do("offer", kind="concede")
    await club.wait(seconds=1)
    await reader.until(lambda: not lobby_of(reader, first))
    assert secret.table not in str(reader.heard)


async def test_each_watcher_reads_a_row_in_their_own_language_and_none_is_stored(club):
    english = await club.guest()
    readers = {"en": english, "fr": await club.window(english, watch=False, language="fr")}
    for reader in readers.values():
        await reader.do("lobby.watch")
    (north,) = await club.seated(1, rules="new_zealand slam=no", turn_seconds=20)
    for language, reader in readers.items():
        await reader.until(lambda reader=reader: lobby_of(reader, ()))
        (row,) = (await reader.do("lobby.watch"))["tables"]
        summary = [phrase.text(language) for phrase in summaries.of_row("new_zealand", 20, "normal")]
        for each in (row, lobby_of(reader, ())[north.table]):
            assert each["summary"] == summary and NO_SLAM.text(language) in each["house_rules"]
    stored = json.loads((await club.server.store.listed([north.table]))[north.table].row)
    assert stored["summary"] == stored["house_rules"] == []


async def test_empty_tables_push_nobody_off_the_list_and_are_dropped(club):
    await club.restart(heartbeat=MINUTE)
    (playing,), (waiting,) = await club.game(1, turn_seconds=0), await club.seated(1, pace="relaxed")
    for _ in range(120):
        await playing.do("table.create")
    rows = (await playing.do("lobby.watch"))["tables"]
    assert len(rows) == 100 and [row["table"] for row in rows[:2]] == [waiting.table, playing.table]
    assert rows[0]["summary"] == list(map(str, summaries.of_row("classic", 45, "relaxed")))
    club.now += 2 * MINUTE
    assert len((await playing.do("lobby.watch"))["tables"]) == 2


async def test_a_user_finds_their_unfinished_tables(either_club):
    north, east = await either_club.seated(2, private=True)
    assert [row["table"] for row in (await east.do("table.mine"))["tables"]] == [north.table]
    await east.do("table.leave")
    assert (await east.do("table.mine"))["tables"] == []


async def test_quick_play_brings_together_those_with_the_same_rules(either_club):
    guests = [await either_club.guest(f"Player {n}") for n in range(6)]
    rules = ["australian"] * 5 + ["classic"]
    acks = await asyncio.gather(*(g.do("table.quick", rules=r) for g, r in zip(guests, rules, strict=True)))
    tables = [ack["table"] for ack in acks]
    assert sorted(tables.count(table) for table in set(tables)) == [1, 1, 4]
    lucky = next(n for n, table in enumerate(tables) if tables.count(table) == 4)
    guests[lucky].table = tables[lucky]
    await guests[lucky].sees(phase="auction")
    assert await guests[lucky].do("table.quick", rules="australian") == acks[lucky]


async def test_quick_play_offers_bots_when_nobody_comes(club):
    await club.restart(rules=Rules.of("american"))
    await club.seated(1, rules="american", deals=[], private=True)
    alone = await club.guest()
    alone.table = (await alone.do("table.quick"))["table"]
    assert alone.view["offer_bots_at"] == club.now + 15_000
    assert alone.view["settings"]["rules"]["preset"] == "american"
    await alone.do("table.fill")
    await alone.until(lambda: alone.events("dealt"))


async def quick(club, name, **fields):
    guest = await club.guest(name)
    guest.table = (await guest.do("table.quick", **fields))["table"]
    return guest


async def test_at_a_quick_table_someone_who_never_gets_ready_loses_the_seat(club):
    await club.restart(heartbeat=MINUTE)
    idle = await quick(club, "Idle", ready=False)
    await club.wait(5 * MINUTE)
    keen = await quick(club, "Keen")
    assert keen.view["seats"][0]["unseat_at"] == club.now + 90 * SECOND
    await club.wait(90 * SECOND)
    assert (idle.you, keen.view["seats"][0], keen.view["host"]) == (None, None, keen.id)
    assert idle.events("removed") == [{"type": "removed", "seat": 0, "name": "Idle", "user": idle.id}]
    await idle.do("table.join")


async def test_quick_play_sends_nobody_back_to_a_table_that_kept_someone_waiting(club):
    (host,) = await club.seated(1, deals=[])
    first = await quick(club, "First")
    assert first.table == host.table
    await first.do("table.leave")
    second = await quick(club, "Second")
    assert (await first.do("table.quick"))["table"] == second.table != host.table


async def test_quick_play_never_brings_back_someone_who_has_just_left(club):
    stays, goes = await quick(club, "Stays"), await quick(club, "Goes")
    await goes.do("table.leave")
    assert (await goes.do("table.quick"))["table"] != stays.table
