"""The backup that a server makes of itself each night."""

import shutil
from datetime import UTC, datetime
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from fivehundred_server.backup import backups, package
from fivehundred_server.clock import DAY, HOUR, MINUTE
from tests.server.club import Club


@pytest.fixture
async def club(embedded):
    opened = Club(embedded)
    opened.now = int(datetime(2027, 1, 15, 9, tzinfo=UTC).timestamp() * 1000)  # 20:00 in Sydney.
    await opened.open(backups=2, time_zone="Australia/Sydney")
    yield opened
    await opened.close()


async def after(club, milliseconds):
    """The dates and times of the backups that there are then."""
    club.now += milliseconds
    await club.server.nightly.make_if_due()
    return [path.name[13:23] for path in files(club)]


def files(club):
    return sorted((club.config.data_dir / "backups").glob("nightly-2*.zip"))


async def test_one_is_made_each_night_or_at_the_next_chance_and_the_last_few_are_kept(club):
    ada = await club.guest("Ada")
    assert (await club.server.nightly.health()).at is None
    assert await after(club, 0) == ["01-15-2000"]
    (first,) = files(club)
    own = [shutil.copy(first, first.with_name(name)) for name in ("club.zip", f"keep-{first.name}")]
    assert await after(club, 8 * HOUR - MINUTE) == ["01-15-2000"]
    assert await after(club, MINUTE) == ["01-15-2000", "01-16-0400"]

    await club.restart(down_for=3 * DAY + 5 * HOUR)
    assert await after(club, 0) == await after(club, HOUR) == ["01-16-0400", "01-19-0900"]
    assert (await club.server.nightly.health()).at == club.now - HOUR
    assert all(path.exists() for path in own)
    assert not any(path.stat().st_mode & 0o077 for path in (first.parent, *files(club)))

    await club.close()
    await backups.restore(club.config, files(club)[-1])
    await club.open()
    assert (await club.api("GET /api/me", ada))[0] == 200


async def test_a_failure_is_shown_costs_no_good_backup_and_is_tried_again(club, monkeypatch):
    await club.restart(backups=1)
    good = await after(club, 0)

    async def failure(wait):
        assert await after(club, wait) == good
        return (await club.server.nightly.health()).error

    with monkeypatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))
        assert "50 MB free" in await failure(DAY)
    assert "50 MB free" in await failure(HOUR - MINUTE)
    with monkeypatch.context() as patch:
        patch.setattr(ZipFile, "write", lambda self, _, name: self.writestr(name, b"noise" * 100))
        assert "damaged" in await failure(MINUTE)

    left_by_a_crash = files(club)[0].with_name(".partial")
    left_by_a_crash.mkdir()
    (left_by_a_crash / package.LIVE).touch()
    assert await after(club, HOUR) == ["01-16-2200"]
    assert (await club.server.nightly.health()).error is None and not left_by_a_crash.exists()


async def test_a_wrong_clock_stops_none_and_lost_data_pushes_none_out(club):
    await after(club, 300 * DAY)
    assert await after(club, -300 * DAY) == ["01-15-2000", "11-11-2000"]
    await club.close()
    for path in club.config.data_dir.glob("*.db*"):
        path.unlink()
    await club.open(backups=1)
    await after(club, DAY)
    assert await after(club, DAY) == ["01-15-2000", "01-17-2000", "11-11-2000"]
