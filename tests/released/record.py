"""Capture the code that runs this as a release, in a numbered folder beside this file.

.venv/bin/python -m tests.released.record NUMBER
"""

import argparse
import asyncio
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import fivehundred_server
from fivehundred_client.web import request
from tests.conftest import Backend
from tests.processes import FIVEHUNDRED
from tests.released import (
    dumps,
    fixtures,
    showing,
    stored_nights,
    stored_tables,
    surface,
    terminal_home,
)
from tests.released.stored_nights import DAY
from tests.server.club import Club
from tests.services import PostgresServer, RedisServer

# In the past, as stored data is to whoever restores it.
BEGINNING = 1_750_000_000_000


class Witness(Club):
    """Keeps the latest token of every user who connects."""

    def __init__(self, backend):
        super().__init__(backend)
        self.tokens = {}

    async def _connected(self, guest, url, protocol=None):
        self.tokens[guest.id] = guest.token
        return await super()._connected(guest, url, protocol)


@asynccontextmanager
async def opened(backend):
    club = Witness(backend)
    club.now = BEGINNING
    await club.open()
    try:
        yield club
    finally:
        await club.close()


async def record_surface(release, scratch):
    async with opened(Backend(scratch / "data")) as club:
        openapi = await request(club.url, "/api/openapi.json")
    fixtures.save(release, "surface.json", surface.describe() | surface.describe_routes(openapi))


async def record_embedded(release, scratch):
    await _record_data(release, "embedded", Backend(scratch / "data"), scratch / "home")


async def record_networked(release, scratch):
    with RedisServer(scratch / "redis") as redis, PostgresServer() as postgres:
        await _record_data(
            release, "networked", Backend(scratch / "data", redis.url, postgres.create_database())
        )


async def _record_data(release, store, backend, home=None):
    async with opened(backend) as club:
        data = await _fill(club)
        if home:
            data["home"] = await terminal_home.fill(club, home)
        await club.wait(0)
    data |= {"now": club.now, "stores": dumps.dump(backend)}
    if not home:
        _back_up(backend, fixtures.HERE / release / "backup.zip")
    async with showing.serving(backend, club.now) as url:
        data["answers"] = await showing.answers(url, data)
        for table in data["tables"].values():
            async with showing.connected(url, data, table["users"]) as clients:
                table["shown"] = await showing.first_updates(clients, table["id"])
    fixtures.save(release, f"data_{store}.json.xz", data)


async def _fill(club):
    series, yesterdays_try = await stored_nights.first_day(club)
    await club.restart(down_for=DAY + 60_000)
    await club.wait(seconds=10)
    tables = await stored_tables.fill(club) | await stored_nights.daily_tries(club)
    nights = await stored_nights.second_day(club, series)
    puzzler, signed_out = await stored_nights.puzzle_tries(club), await club.member("Gone")
    await club.api("DELETE /api/sessions/current", signed_out)
    club.now -= 10_000  # The clock steps back, which leaves entries of its own.
    await club.wait(seconds=12)

    questions = [f"/api/leaderboard?players={number}" for number in range(2, 7)]
    questions += [f"{path} {puzzler.id}" for path in ("/api/puzzles", "/api/me/export")]
    questions += [f"/api/me {signed_out.id}", "/api/daily/yesterday", f"/api/games/{yesterdays_try['id']}"]
    for name, table in tables.items():
        parts = ("", "/hands/1", "/review", "/mistakes") if name == "reviewed" else ("", "/hands/1")
        questions += [f"/api/games/{table['id']}{part} {table['users'][0]}" for part in parts]
        questions += _about(table["users"][0])
        questions += [f"/api/daily {table['users'][0]}"] if name.startswith("daily") else []
    for night in nights.values():
        questions += [f"/api/tournaments/{night['id']}{part}" for part in ("", "/ladder", "/rounds/1")]
        questions += _about(night["users"][1])
    return {"tables": tables, "nights": nights, "tokens": club.tokens, "questions": sorted(set(questions))}


def _about(user):
    parts = ("", "/games", "/points", "/tournaments")
    return [f"/api/me {user}", *(f"/api/players/{user}{part} {user}" for part in parts)]


def _back_up(backend, file):
    subprocess.run([*FIVEHUNDRED, "admin", "backup", file, *dumps.store_flags(backend)], check=True)
    file.chmod(0o644)


PARTS = {"surface": record_surface, "embedded": record_embedded, "networked": record_networked}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("number", type=int, help="the release's folder")
    parser.add_argument("--only", choices=PARTS, action="append", help="record this part alone")
    arguments = parser.parse_args()
    print(f"Recording {Path(fivehundred_server.__file__).parent}", flush=True)
    for part in arguments.only or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(PARTS[part](str(arguments.number), Path(scratch)))
        print(f"{part}: recorded", flush=True)


if __name__ == "__main__":
    main()
