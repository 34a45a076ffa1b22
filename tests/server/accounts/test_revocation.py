"""No crash, and no live store that comes back with older data, revives a token."""

from contextlib import contextmanager

import pytest
import redis

from fivehundred_server.admin.console import console_of
from fivehundred_server.db.database import Database
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.store.redis.store import RedisStore
from tests.server.club import PASSWORD, Club
from tests.server.guests import Guest, http


@pytest.fixture
async def club(networked):
    opened = Club(networked)
    await opened.open(heartbeat=50)
    yield opened
    await opened.close()


async def sign_out(club, device, other):
    await club.api("DELETE /api/sessions/current", device)


async def change_password(club, device, other):
    await club.api("POST /api/me/password", other, password=PASSWORD, new_password="another horse")


async def ban(club, device, other):
    async with console_of(club.config) as console:
        await console.users.set_banned(await console.find("Ada"), True)


async def delete(club, device, other):
    await club.api("DELETE /api/me", other, password=PASSWORD)


async def status(club, guest):
    return (await http("GET", f"{club.url}/api/me", headers={"Authorization": f"Bearer {guest.token}"}))[0]


@contextmanager
def database_down():
    def refuse(_):
        raise OSError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "_timed", refuse)
        yield


@contextmanager
def redis_going_back(club):
    """When this ends, Redis holds what it held when it began."""
    with redis.Redis.from_url(club.config.redis_url) as client:
        earlier = {key: client.dump(key) for key in client.scan_iter()}
        yield
        with client.pipeline() as swap:
            swap.flushdb()
            for key, value in earlier.items():
                if value:
                    swap.restore(key, 60_000, value)
            swap.execute()


@pytest.mark.parametrize("revoke", [sign_out, change_password, ban, delete])
async def test_a_token_stays_dead_in_an_outage_and_when_redis_goes_back(club, revoke):
    device, bystander = await club.member("Ada"), await club.guest()
    other = await club.signed_in("Ada")
    with redis_going_back(club):
        await revoke(club, device, other)
        with database_down():
            assert [await status(club, each) for each in (device, bystander)] == [403, 200]
        await club.close()
    await club.open()
    with database_down():
        assert await status(club, device) == 503
    assert [await status(club, each) for each in (device, bystander)] == [403, 200]
    with database_down():
        assert await status(club, bystander) == 200


async def test_a_running_server_notices_that_redis_went_back_while_the_database_is_down(club):
    guest = await club.guest()
    with redis_going_back(club):
        await sign_out(club, guest, None)
    with database_down():
        assert await status(club, guest) == 503
    assert await status(club, guest) == 403


@pytest.mark.parametrize("change", ["password", "ban"])
async def test_a_change_that_cannot_reach_the_cache_is_not_made(club, monkeypatch, change):
    device = await club.member("Ada")

    async def crash(*_, **__):
        raise Unavailable

    async with console_of(club.config) as console:
        ada = await console.find("Ada")
        with monkeypatch.context() as patch, pytest.raises(Unavailable):
            patch.setattr(RedisStore, "set_key", crash)
            await (
                console.users.set_banned(ada, True)
                if change == "ban"
                else console.users.set_password(ada, "another horse")
            )
    answer, session = await club.api("POST /api/sessions", username="Ada", password=PASSWORD)
    assert (answer, await status(club, device), await status(club, Guest(**session))) == (201, 200, 200)
