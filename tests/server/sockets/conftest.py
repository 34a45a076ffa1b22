import pytest

from tests.server.sockets.raw import Dialler


@pytest.fixture
async def dial():
    async with Dialler() as dialler:
        yield dialler
