"""Stored entries: snapshots, believed results, and what a damaged or newer entry costs."""

import json
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest
import redis

from fivehundred_server.protocol.refusals import DamagedTable, NewerFormat
from fivehundred_server.store.interface import Stored
from fivehundred_server.tables import codec
from fivehundred_server.tables.model.deadlines import next_deadline
from fivehundred_server.tables.views import rows, view
from fivehundred_server.tables.views.actions import ActionLists
from tests.server.club import Club, as_snapshot, from_snapshot, win_the_auction


async def claimed_hand(club):
    players = await club.game(turn_seconds=0)
    await win_the_auction(players)
    await players[0].do("offer", kind="claim")
    for defender in players[1::2]:
        await defender.do("answer", offer=players[0].view["offer"]["id"], accept=True)
    return players[0].table, await club.server.store.read(players[0].table, 0)


def loaded(stored):
    return codec.CODEC.load("table", stored)


def rewrite_last_entry(backend, table, old, new):
    if backend.redis_url:
        with redis.Redis.from_url(backend.redis_url) as client:
            client.lset(f"fh:log:{table}", -1, client.lindex(f"fh:log:{table}", -1).replace(old, new))
        return
    with closing(sqlite3.connect(backend.data_dir / "live.db")) as db, db:
        sql = "SELECT max(seq), data FROM entries WHERE table_id = ?"
        seq, data = db.execute(sql, (table,)).fetchone()
        db.execute(
            "UPDATE entries SET data = ? WHERE table_id = ? AND seq = ?", (data.replace(old, new), table, seq)
        )


async def test_a_stored_result_is_believed_in_an_entry_and_in_a_snapshot(club):
    _, stored = await claimed_hand(club)
    assert loaded(stored).game.scores == (250, 0)
    stored[-1] = Stored("id", stored[-1].data.replace(b"250", b"777"))
    table = loaded(stored)
    assert table.game.scores == (777, 0)
    assert from_snapshot(table) == table


async def test_a_log_with_any_value_spoilt_is_either_damaged_or_a_table_that_can_be_shown(club):
    _, stored = await claimed_hand(club)
    snapshot, random, damaged = [as_snapshot(loaded(stored))], Random(1), 0
    for _ in range(600):
        log = list(random.choice([stored[: random.randint(1, len(stored))], snapshot]))
        place = random.randrange(len(log))
        entry = parent = json.loads(log[place].data)
        while True:
            key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (isinstance(parent[key], dict | list) and parent[key]) or random.random() < 0.1:
                break
            parent = parent[key]
        parent[key] = random.choice([None, -1, 0, 2, 7, "", "XX", "AS", [], {}, True])
        log[place] = Stored("id", json.dumps(entry, separators=(",", ":")).encode())
        damaged += 1
        with suppress(DamagedTable, NewerFormat):
            table, damaged = loaded(log), damaged - 1
            next_deadline(table), rows.row(table), view.history(table, [])
            view.view(table)
            for number, seat in table.people.items():
                view.you(table, number), ActionLists(table).of(seat.person)
    assert 400 < damaged < 600


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (b'"seat":', b'"seat":9', "not_found"),
        (b"}", b"\xff", "not_found"),
        (b'"format":%d' % codec.FORMAT, b'"format":99,"more":1', "unavailable"),
    ],
)
async def test_an_unreadable_table_costs_its_host_nothing_else(either_club, old, new, code):
    club = either_club
    (host,) = await club.seated(1)
    bad, good = host.table, (await host.do("table.create"))["table"]
    await club.close()
    rewrite_last_entry(club.backend, bad, old, new)
    await club.open()
    host = await club.window(host, watch=False)
    assert await host.refused("table.watch", table=bad) == code
    assert [row["table"] for row in (await host.do("table.mine"))["tables"]] == [good]
    assert (await host.do("table.quick"))["table"] != bad
    await club.wait(seconds=7)
    if code == "not_found":
        assert bad not in [row["table"] for row in (await host.do("lobby.watch"))["tables"]]
        await host.do("table.leave", table=bad)
        assert bad not in await club.server.store.logs_of(host.id)
    assert (await club.api("DELETE /api/me", host))[0] == 200


async def test_fiddling_leaves_a_short_log_and_another_process_misses_no_update(networked, monkeypatch):
    monkeypatch.setattr(codec, "SNAPSHOT_EVERY", 60)
    one, other = Club(networked), Club(networked)
    await one.open()
    await other.open()
    (host,) = await one.seated(1)
    watcher = await other.spectator(host.table)
    for number in range(200):
        await host.do("table.configure", name=f"Table {number}")
        await watcher.until(lambda: watcher.view == host.view)
    assert len(await one.server.store.read(host.table, 0)) == 50 + host.updates[-1]["seq"] % 60
    assert len(watcher.events("settings")) == 200
    before = await one.state(host.table)
    assert codec.CODEC.load(host.table, await one.server.store.read(host.table, 0)) == before
    await one.close()
    await other.close()
