import logging

import pytest

from tests.server.club import Club, Visitors
from tests.server.push_service import PushService


@pytest.fixture(autouse=True)
def nothing_logs_a_traceback(caplog):
    yield
    ours = [record for record in caplog.get_records("call") if not record.name.endswith(".client")]
    assert [record for record in ours if record.exc_info and record.levelno >= logging.WARNING] == []


async def _open(backend):
    club = Club(backend)
    await club.open()
    return club


@pytest.fixture
async def club(embedded):
    opened = await _open(embedded)
    yield opened
    await opened.close()


@pytest.fixture
async def either_club(backend):
    """Once on SQLite, and once on Redis and PostgreSQL."""
    opened = await _open(backend)
    yield opened
    await opened.close()


@pytest.fixture
async def push(request):
    """A stand-in push service for the test's `club` or `either_club`, which must be named before it."""
    club = request.node.funcargs.get("either_club") or request.node.funcargs["club"]
    service = PushService(lambda: club.config.clock(), club)
    async with service.serving() as origin:
        await club.restart(push_stand_in=origin)
        yield service
        await club.close()


@pytest.fixture
async def visitors():
    people = Visitors()
    yield people
    await people.go_home()
