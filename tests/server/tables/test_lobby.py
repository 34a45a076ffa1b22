import asyncio

from fivehundred import Rules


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
    assert (row["name"], row["status"], row["house_rules"]) == ("Friday", "playing", ["no slam bonus"])
    await north.do("offer", kind="concede")
    await club.wait(seconds=1)
    await reader.until(lambda: not lobby_of(reader, first))
    assert secret.table not in str(reader.heard)


async def test_the_lobby_has_a_hundred_rows_with_free_seats_first(club):
    (full,) = await club.game(1)
    for _ in range(100):
        await full.do("table.create")
    rows = (await full.do("lobby.watch"))["tables"]
    assert len(rows) == 100 and all(row["free_seats"] for row in rows)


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
