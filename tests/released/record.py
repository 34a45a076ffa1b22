"""Capture the checkout that runs this as a release, in a numbered folder beside this file.

.venv/bin/python -m tests.released.record NUMBER
"""

import argparse
import asyncio
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from tests.conftest import Backend
from tests.released import dumps, fixtures, programs, stored_tables, surface, terminal_home
from tests.released.proxy import recording
from tests.server.club import Club
from tests.services import PostgresServer, RedisServer


@asynccontextmanager
async def opened(backend, now=None):
    club = Club(backend)
    club.now = now or club.now
    await club.open()
    try:
        yield club
    finally:
        await club.close()


async def record_surface(release, scratch):
    async with opened(Backend(scratch / "data")) as club:
        openapi = await programs.call(club.url, "GET /api/openapi.json")
    fixtures.save(release, "surface.json", surface.describe() | surface.describe_routes(openapi))


async def record_programs(release, scratch):
    for program in programs.PROGRAMS:
        async with opened(Backend(scratch / program.__name__)) as club, recording(club) as (url, steps):
            await program(url)
        fixtures.save(release, f"program_{program.__name__}.json.xz", steps)


async def record_embedded(release, scratch):
    await _record_data(release, "embedded", Backend(scratch / "data"), scratch / "home")


async def record_networked(release, scratch):
    with RedisServer(scratch / "redis") as redis, PostgresServer() as postgres:
        await _record_data(
            release, "networked", Backend(scratch / "data", redis.url, postgres.create_database())
        )


async def _record_data(release, store, backend, home=None):
    async with opened(backend) as club:
        data = {"tables": await stored_tables.fill(club)}
        if home:
            data["home"] = await terminal_home.fill(club, home)
        await club.wait(0)
    data |= {"now": club.now, "stores": dumps.dump(backend)}
    async with opened(backend, club.now) as club, recording(club) as (url, steps):
        await stored_tables.visit(url, data["tables"], done=lambda: data.update(visit=list(steps)))
    fixtures.save(release, f"data_{store}.json.xz", data)


PARTS = {
    "surface": record_surface,
    "programs": record_programs,
    "embedded": record_embedded,
    "networked": record_networked,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("number", type=int, help="the release's folder")
    parser.add_argument("--only", choices=PARTS, action="append", help="record this part alone")
    arguments = parser.parse_args()
    for part in arguments.only or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            asyncio.run(PARTS[part](str(arguments.number), Path(scratch)))
        print(f"{part}: recorded", flush=True)


if __name__ == "__main__":
    main()
