"""One suite, for both stores."""

import asyncio

import pytest

from fivehundred_server.clock import system_clock
from fivehundred_server.store.interface import CHAT_KEPT, Commit, Index, Stored
from fivehundred_server.store.redis.store import RedisStore
from fivehundred_server.store.sqlite.store import SqliteStore


class Deaf:
    def log_changed(self, table):
        pass

    row_changed = log_changed


@pytest.fixture
async def store(backend, tmp_path):
    opened = (
        RedisStore(backend.redis_url) if backend.redis_url else SqliteStore(tmp_path / "db", system_clock)
    )
    await opened.open(Deaf())
    yield opened
    await opened.close()


def entry(letter):
    return Stored(letter * 16, f"entry {letter}".encode())


def commit(seq, letter, after="", deadline=None, keep=0, log="table", **more):
    return Commit(log, seq, after * 16, entry(letter), deadline, Index(**more) if more else None, keep)


async def test_of_two_who_append_after_one_entry_one_wins(store):
    assert await store.append(commit(1, "a"))
    won = await asyncio.gather(store.append(commit(2, "b", "a")), store.append(commit(2, "c", "a")))
    assert sorted(won) == [False, True]
    winner = entry("b" if won[0] else "c")
    assert await store.read("table", 0) == [entry("a"), winner]
    assert await store.read("table", 1) == [winner]
    assert await store.heads(["table", "other"]) == [winner.id, None]


async def test_a_writer_whose_reply_was_lost_learns_that_it_went_through(store):
    for step in (commit(1, "a"), commit(2, "b", "a"), commit(3, "c", "b"), commit(2, "b", "a")):
        assert await store.append(step)
    assert len(await store.read("table", 0)) == 3


async def test_the_deadline_the_row_and_the_members_go_with_the_entry(store):
    await store.append(commit(1, "a", deadline=100, row=b"row", joined=["ada"]))
    assert not await store.append(commit(2, "x", "z", row=b"", parted=["ada"], outbox=True))
    assert (await store.overdue(99, 9), await store.overdue(100, 9)) == ([], ["table"])
    assert await store.listed(None) == await store.listed(["table", "other"]) == {"table": (b"row", 0)}
    assert (await store.logs_of("ada"), await store.outbox(9)) == (["table"], [])
    await store.append(commit(2, "b", "a", row=b"", parted=["ada"], outbox=True))
    await store.append(commit(3, "c", "b"))
    assert (await store.overdue(100, 9), await store.listed(None), await store.logs_of("ada")) == (
        [],
        {},
        [],
    )
    assert await store.outbox(9) == ["table"]
    await store.retire("table", 60_000)
    assert await store.outbox(9) == [] and await store.read("table", 0)


async def test_a_retired_table_expires_whole(store):
    await store.append(commit(1, "a", outbox=True))
    await store.add_chat("table", "key", b"hello", 0)
    await store.retire("table", 0)
    await store.heartbeat("p", system_clock(), first=True, gap=3, lease=5)
    assert (await store.read("table", 0), await store.read_chat("table", 0)) == ([], [])
    assert await store.add_chat("table", "key", b"hello", 0) is None


async def test_chat_is_bounded_and_its_numbers_only_rise(store):
    await store.append(commit(1, "a"))
    for number in range(1, CHAT_KEPT + 3):
        assert await store.add_chat("table", f"key{number}", b"a b", 0) == number
    assert len(await store.read_chat("table", 0)) == CHAT_KEPT
    assert await store.add_chat("table", "later", b"c", 500) == 501
    assert await store.read_chat("table", CHAT_KEPT + 1) == [(CHAT_KEPT + 2, b"a b"), (501, b"c")]


async def test_an_expiring_key_keeps_its_first_value_until_that_is_replaced(store):
    assert [await store.set_key("k", value, 60_000) for value in "ab"] == ["a", "a"]
    assert [await store.set_key("k", value, 60_000, replacing="a") for value in "cd"] == ["c", "c"]
    assert (await store.get_key("k", 60_000), await store.get_key("other", 60_000)) == ("c", None)


async def test_visits_stand_and_fall_with_their_process(store):
    async def beat(process, now, first=False):
        said = await store.heartbeat(process, now, first=first, gap=30, lease=50)
        return said.known, said.resumed_at, said.lapsed, said.latest

    await store.append(commit(1, "a"))
    for process in ("p1", "p2"):
        await beat(process, 1000, first=True)
        assert await store.attend(process, [("missing", "ada"), ("table", "ada")]) == 1
    assert await beat("p2", 1025) == (True, 1000, [], 1025)
    assert await beat("p2", 1050) == (True, 1000, ["p1"], 1050)
    assert await store.attendance("table", ["ada", "bob"]) == (
        {"ada": {"p1": 1000, "p2": 1050}, "bob": {}},
        1,
    )
    await store.depart("p1", await store.visits("p1"))
    await store.forget_process("p1")
    assert await store.attendance("table", ["ada"]) == ({"ada": {"p2": 1050}}, 1)
    assert await beat("p1", 1090) == (False, 1090, [], 1090)
    assert (await beat("p1", 500))[-1] == 1090
    await store.rewind(500)
    assert await beat("p1", 510) == (False, 500, [], 510)
    assert await store.attendance("table", ["ada"]) == ({"ada": {"p2": 500}}, 1)
