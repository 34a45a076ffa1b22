import pytest
from sqlalchemy import event, text
from sqlalchemy.engine import Engine

from fivehundred_server.clock import DAY
from tests.released import fixtures
from tests.released.test_data import upgraded
from tests.server.archive.test_database import connected
from tests.server.club import NAMES


async def query(club, sql):
    async with connected(club.config.database_url, club.config.data_dir) as connection:
        return set(await connection.scalars(text(sql)))


async def left_after(club, days, column="name"):
    await club.server.retention.prune()
    for _ in range(days):
        club.now += DAY
        await club.server.retention.prune()
    return await query(club, f"SELECT {column} FROM users")


async def test_only_guests_unseen_for_ninety_days_with_no_game_or_table_are_pruned(either_club):
    club = either_club
    await club.finished([await club.guest(name) for name in NAMES])
    await club.server.runtime.deliver()
    await club.member("Ada")
    idle, back, host = [await club.guest(name) for name in ("Idle", "Back", "Host")]
    await host.do("table.create", private=True)
    await club.go_home()
    await club.until_empty()
    # Only the pruning is to notice that time has passed, or the host's table would expire.
    await club.restart(heartbeat=DAY)

    stay = {*NAMES, "Ada", "Host"}
    assert await left_after(club, 90) == {*stay, "Idle", "Back"}
    await club.api("GET /api/me", back)
    assert await left_after(club, 1) == {*stay, "Back"}
    assert (await club.api("GET /api/me", idle))[0] == 403
    assert await left_after(club, 89) == {*stay, "Back"}
    assert await left_after(club, 1) == stay


@pytest.mark.parametrize("jump", [91 * DAY, 20 * 365 * DAY, -20 * 365 * DAY])
async def test_a_jump_of_the_clock_and_its_correction_delete_nobody(club, jump):
    await club.restart(heartbeat=DAY)
    await club.guest("Before")
    await club.server.retention.record_sightings()
    await club.restart(down_for=jump)
    await club.guest("During")
    assert await left_after(club, 1) == {"Before", "During"}
    await club.go_home()
    club.now -= jump
    assert await left_after(club, 1) == {"Before", "During"}


async def test_a_guest_who_stays_connected_is_seen(club):
    await club.guest("Screen")
    await left_after(club, 60)
    await club.server.connections.note_seen()
    assert await left_after(club, 60) == {"Screen"}


async def test_seeing_a_user_costs_one_write_a_day(club):
    guest, writes = await club.guest(), []

    def note(connection, cursor, statement, *_):
        writes.extend([statement] * statement.startswith("UPDATE"))

    await left_after(club, 1)
    event.listen(Engine, "before_cursor_execute", note)
    try:
        for _ in range(5):
            await club.api("GET /api/me", guest)
            await club.server.retention.record_sightings()
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert len(writes) == 1


@pytest.mark.slow
async def test_the_first_releases_guests_get_the_full_ninety_days_however_old(backend):
    data = fixtures.load("1", f"data_{'networked' if backend.redis_url else 'embedded'}.json.xz")
    async with upgraded(backend, data) as club:
        await club.restart(heartbeat=DAY)
        await club.server.runtime.deliver()
        everyone = await query(club, "SELECT id FROM users")
        needed = await query(club, "SELECT user_id FROM accounts UNION SELECT user_id FROM results")
        needed |= {user for user in everyone if await club.server.store.logs_of(user)}
        club.now += 1000 * DAY
        assert await left_after(club, 90, "id") == everyone
        assert await left_after(club, 1, "id") == needed < everyone
