"""A live store and its archive know each other."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
import redis

from fivehundred_server.admin.console import console_of
from fivehundred_server.app import running
from fivehundred_server.backup import backups
from fivehundred_server.clock import DAY
from fivehundred_server.config import StartupError
from tests.released import dumps, fixtures
from tests.server.admin.test_backups import back_up, sql
from tests.server.club import Club
from tests.server.test_startup import refusal
from tests.server.tournaments.evening import Evening


def with_archive(backend, directory):
    return backend.config(database_url=f"sqlite:///{directory}/archive.db")


async def test_a_live_store_refuses_a_new_archive_and_another_clubs_and_then_opens_with_its_own(
    either_club, tmp_path
):
    club, backend = either_club, either_club.backend
    await club.restart(down_for=1000 * DAY)
    guest = await club.guest()
    await club.close()
    async with running(backend.config(data_dir=tmp_path / "other", redis_url=None, database_url=None)):
        pass
    for directory in (tmp_path, tmp_path / "other"):
        line = await refusal(with_archive(backend, directory))
        assert "are not a pair" in line and str(directory / "archive.db") in line
    with pytest.raises(StartupError, match="not a pair"):
        async with console_of(with_archive(backend, tmp_path / "other")):
            pass
    await club.open()
    assert (await club.api("GET /api/me", guest))[0] == 200


async def test_an_earlier_releases_live_store_is_judged_by_its_players(backend, tmp_path):
    data = fixtures.load("1", f"data_{'networked' if backend.redis_url else 'embedded'}.json.xz")
    await dumps.restore(backend, data["stores"])
    other = Club(replace(backend, data_dir=tmp_path / "other", redis_url=None, database_url=None))
    await other.open()
    await other.guest()
    await other.close()
    for directory in (tmp_path, tmp_path / "other"):
        assert "are not a pair" in await refusal(with_archive(backend, directory))
    async with running(backend.config(clock=lambda: data["now"])) as server:
        assert await server.store.listed(None)


async def test_a_redis_that_was_emptied_under_a_running_server_is_still_its_archives(networked, tmp_path):
    club = Club(networked)
    await club.open()
    with redis.Redis.from_url(networked.redis_url) as client:
        client.flushall()
    night = await Evening(club).open(0)
    await club.close()
    assert "are not a pair" in await refusal(with_archive(networked, tmp_path))
    await club.open()
    assert await club.server.store.read(night.id, 0)
    await club.close()


async def test_a_restore_that_was_cut_short_is_refused(club, tmp_path):
    await back_up(club.config, tmp_path / "backup.zip")
    await club.close()
    (kept,) = (await backups.restore(club.config, tmp_path / "backup.zip")).kept_in
    shutil.copy(kept / "archive.db", club.config.data_dir)
    assert "restore a backup into both" in await refusal(club.config)


async def test_a_start_that_died_between_the_two_marks_is_finished(club):
    await club.seated(1)
    await club.close()
    with closing(sqlite3.connect(club.config.data_dir / "live.db")) as live, live:
        live.execute("DELETE FROM memos")
    await club.restart()
    await club.close()
    await sql(club.backend, "DELETE FROM settings")
    assert "are not a pair" in await refusal(club.config)
