"""The ACL that the manual gives: it is enough, it is the least, and less of it breaks nothing."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
import redis

from fivehundred_server.config import StartupError
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.store.redis import rights, scripts
from fivehundred_server.store.redis import store as store_module
from fivehundred_server.store.redis.store import RedisStore
from tests.server.club import Club
from tests.server.guests import play_until
from tests.server.store.test_stores import commit

MANUAL = (Path(__file__).parents[3] / "docs/host/stores.md").read_text()
LEAST = (
    re.search(r"ACL SETUSER fivehundred (.*?)```", MANUAL, re.S)[1].replace("\\", "").replace("'", "").split()
)
RIGHTS = [word for word in LEAST if word[0] in "+~&"]


@pytest.fixture
def admin(shared_redis):
    with redis.Redis.from_url(shared_redis.url, protocol=2) as client:
        client.flushall()
        client.acl_log_reset()
        grant(client)
        yield client
        client.acl_deluser("fivehundred")


@pytest.fixture
def url(shared_redis):
    return shared_redis.url.replace("//", "//fivehundred:PASSWORD@")


def grant(admin, without=None):
    admin.execute_command("ACL", "SETUSER", "fivehundred", *(word for word in LEAST if word != without))


def contents(admin):
    return {key: (admin.dump(key), admin.pttl(key) > 0) for key in admin.scan_iter(count=1000)}


async def test_a_game_is_played_and_filed_with_the_least_acl(embedded, admin, url):
    club = Club(replace(embedded, redis_url=url))
    await club.open()
    (north,) = await club.game(1, pace="instant", rules="hands=1")
    await club.spectator(north.table)
    await north.do("chat", text="Hello")
    await play_until([north], "over")
    await club.server.runtime.deliver()
    assert admin.pttl(f"fh:log:{north.table}") > 0
    assert (await club.record(north.table))[1]["outcome"] == "won"
    await club.close()
    # redis-py offers its name, and takes no for an answer.
    assert {entry["object"] for entry in admin.acl_log()} - {"client|setinfo"} == {"config|get"}


def test_the_rights_that_are_checked_are_those_that_are_used():
    source = "".join(Path(module.__file__).read_text() for module in (scripts, store_module))
    used = set(re.findall(r"""(?:call|_texts)\(\(?["']([A-Z]+)["']""", source))
    assert used - {"EVAL", "EVALSHA", "PUBLISH", "PUBSUB"} == set(rights.COMMANDS)
    assert set(re.findall(r"'(fh:\w+:?)'", source)) <= {key.removesuffix("any") for key in rights.KEYS}


async def test_each_missing_right_is_named_at_start_up(admin, url):
    for right in RIGHTS:
        grant(admin, without=right)
        store = RedisStore(url.replace("/0", "/1") if right == "+select" else url)
        with pytest.raises(StartupError) as caught:
            await store.open(None)
        await store.close()
        assert str(caught.value).endswith("'select' command" if right == "+select" else f"rights: {right}")


async def test_processes_that_start_together_do_not_hear_each_other_s_trials(admin, url):
    async def start(delay):
        for _ in range(delay):
            await asyncio.sleep(0)
        store = RedisStore(url)
        try:
            await store.open(None)
            return await store.read("table", 0)
        finally:
            await store.close()

    assert await asyncio.gather(*map(start, range(30))) == [[]] * 30


@pytest.mark.parametrize(
    "write",
    [
        lambda store: store.append(commit(2, "b", "a", 200)),
        lambda store: store.append(commit(2, "b", "a")),
        lambda store: store.append(
            commit(2, "b", "a", 200, row=b"", joined=["bob"], parted=["ada"], outbox=True, keep=1)
        ),
        lambda store: store.append(commit(1, "a", "", 200, row=b"row", log="new")),
        lambda store: store.add_chat("table", "key", b"hello", 0),
        lambda store: store.set_aside("table", 300),
        lambda store: store.retire("table", 60_000),
        lambda store: store.heartbeat("p", 2000, first=False, gap=3, lease=5),
        lambda store: store.rewind(500),
        lambda store: store.attend("q", [("table", "bob")]),
        lambda store: store.depart("p", [("table", "ada")]),
    ],
)
async def test_a_right_that_is_taken_away_later_leaves_no_write_half_done(admin, url, write):
    store = RedisStore(url)
    await store.open(None)
    listener = admin.pubsub()
    listener.subscribe("fh:0:table")
    await store.append(commit(1, "a", deadline=100, row=b"row", joined=["ada"], outbox=True))
    await store.heartbeat("p", 1000, first=True, gap=3, lease=5)
    await store.attend("p", [("table", "ada")])
    before = contents(admin)
    await write(store)
    after = contents(admin)
    assert after != before

    def but(key):
        return [f"~{other.replace('any', '*')}" for other in rights.KEYS if other != key]

    lesser = [[f"-{name}"] for name in (*rights.COMMANDS, "publish", "pubsub")]
    for change in (*lesser, ["resetchannels"], *(["resetkeys", *but(key)] for key in rights.KEYS)):
        with admin.pipeline() as setting_up:
            setting_up.flushall()
            for key, (value, _) in before.items():
                setting_up.restore(key, 0, value)
            grant(setting_up)
            setting_up.execute_command("ACL", "SETUSER", "fivehundred", *change).execute()
        expected = before
        with suppress(Unavailable):
            await write(store)
            expected = after
        assert contents(admin) == expected, change
    listener.close()
    await store.close()
