"""The server's day, and its time zone."""

import time
from datetime import datetime
from itertools import pairwise
from random import Random

import pytest
import tzlocal

from fivehundred_server.clock import DAY, HOUR, MINUTE, latest_end_of
from fivehundred_server.db import days
from fivehundred_server.db.database import Database
from fivehundred_server.db.days import Calendar, Days
from fivehundred_server.practice.puzzles import puzzle_of
from fivehundred_server.time_zones import UnknownZone, find_zone, machine_zone
from tests.server.club import Club
from tests.server.test_daily import begin, finish, known_cards, one_hand, player, ranks, shown_to  # noqa: F401

SYDNEY, VANCOUVER = "Australia/Sydney", "America/Vancouver"


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp() * 1000)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("sydney", SYDNEY),
        (" australia/sydney ", SYDNEY),
        ("New York", "America/New_York"),
        ("Montréal", "America/Montreal"),
        ("buenos aires", "America/Argentina/Buenos_Aires"),
        ("eastern", "Canada/Eastern"),
        ("gmt", "UTC"),
        ("Etc/UTC", "UTC"),
        ("GMT+10", "Etc/GMT-10"),
        ("-05:00", "Etc/GMT+5"),
        ("etc/gmt-3", "Etc/GMT-3"),
    ],
)
def test_a_zone_is_found_as_people_type_it(typed, name):
    assert find_zone(typed) in (name, name.replace("Canada", "US"))


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("Sidney", SYDNEY), ("west", "Brazil/West"), ("UTC+5:30", "such as"), ("../../etc/passwd", "such as")],
)
def test_a_name_that_is_no_one_zone_gets_advice(typed, advice):
    with pytest.raises(UnknownZone, match=advice):
        find_zone(typed)


@pytest.mark.parametrize(
    ("clock", "named", "found"),
    [("AEST-10", "Australia/Brisbane", "Australia/Brisbane"), ("NPT-5:45", "Etc/UTC", "Asia/Kathmandu")],
)
def test_the_machines_zone_is_the_one_that_its_clock_shows(clock, named, found):
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TZ", clock)
            patch.setattr(tzlocal, "get_localzone_name", lambda: named)
            time.tzset()
            assert machine_zone() == found
    finally:
        time.tzset()


@pytest.mark.parametrize(
    ("zone", "eve", "day", "hours"),
    [
        (SYDNEY, "2025-10-04", "2025-10-05", 23),
        (SYDNEY, "2025-04-05", "2025-04-06", 25),
        ("America/Santiago", "2025-09-06", "2025-09-07", 23),  # It has no midnight,
        ("America/Havana", "2025-11-01", "2025-11-02", 25),  # and this has two.
    ],
)
def test_a_day_follows_daylight_saving(zone, eve, day, hours):
    calendar = Calendar().moved_to(zone, 0)
    began = calendar.end_of(eve)
    assert (calendar.day_at(began - 1), calendar.day_at(began)) == (eve, day)
    assert calendar.end_of(day) - began == hours * HOUR


def test_no_changes_of_zone_bring_a_day_back_or_move_the_end_of_one_that_is_over():
    chance, calendar, now, seen, ends = Random(1), Calendar(), at("2027-03-25T00:00Z"), [], {}
    zones = ["UTC", SYDNEY, VANCOUVER, "Pacific/Kiritimati", "Etc/GMT+12", "Asia/Kathmandu", "Europe/Paris"]
    for _ in range(200):
        now += chance.randrange(6 * HOUR)
        if chance.random() < 0.2:
            calendar = calendar.moved_to(chance.choice(zones), now)
        seen.append(today := calendar.day_at(now))
        end = calendar.end_of(today)
        assert now < end <= latest_end_of(today) and calendar.day_at(end - 1) == today < calendar.day_at(end)
        for day in set(seen) - {today}:
            assert ends.setdefault(day, calendar.end_of(day)) == calendar.end_of(day) <= now
    assert all(earlier <= later for earlier, later in pairwise(seen))


async def test_a_new_server_keeps_its_machines_zone_and_an_older_one_keeps_utc(embedded, monkeypatch):
    monkeypatch.setattr(days, "machine_zone", lambda: SYDNEY)
    club = Club(embedded)
    club.now = at("2027-01-16T09:00+11:00")
    await club.open()
    monkeypatch.setattr(days, "machine_zone", lambda: VANCOUVER)
    await club.restart()
    shown = await shown_to(club, await club.guest("Ada"))
    assert (shown["day"], shown["ends_at"]) == ("2027-01-16", at("2027-01-17T00:00+11:00"))
    assert (await club.api("GET /api/puzzles/daily"))[1]["id"] == puzzle_of("2027-01-16").id

    database = Database(None, embedded.data_dir)
    async with database.transaction() as connection:
        await days.write_setting(connection, days.CALENDAR, "")
    assert await Days(database, lambda: club.now, None).calendar() == Calendar()
    # Another server's change is followed at once.
    await Days(database, lambda: club.now, VANCOUVER).calendar()
    assert (await shown_to(club, None))["time_zone"] == VANCOUVER
    await database.close()
    await club.close()


@pytest.mark.usefixtures("one_hand")
async def test_a_move_east_ends_the_day_and_a_move_back_does_not_reopen_it(club):
    await club.restart(down_for=at("2027-01-15T22:00Z") - club.now)
    ada = await player(club, "Ada")
    table = await begin(club, ada)
    standings = ranks(await finish(club, ada))
    assert (await club.api(f"GET /api/games/{table}"))[0] == 403

    for zone in (SYDNEY, VANCOUVER):
        await club.restart(down_for=MINUTE, time_zone=zone)
        assert (await shown_to(club, ada))["day"] == "2027-01-16"
        assert ranks(await shown_to(club, None, "yesterday")) == standings
        assert (await club.api(f"GET /api/games/{table}"))[0] == 200

    # A try that is left waits for the whole of the longer day.
    await club.api("POST /api/daily", ada, pace="instant")
    ends_at = (await shown_to(club, ada))["ends_at"]
    assert ends_at > club.now + DAY
    await club.restart(down_for=ends_at - 3 * HOUR - club.now, time_zone=None, heartbeat=20 * MINUTE)
    for wait, status in ((2 * HOUR, "playing"), (2 * HOUR, "abandoned")):
        await club.wait(wait)
        await club.server.daily.close_idle_tries()
        assert (await shown_to(club, ada, "2027-01-16"))["you"]["status"] == status
