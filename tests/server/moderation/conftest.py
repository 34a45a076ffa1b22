import pytest

from fivehundred_server.admin.console import console_of
from tests.server.club import Club


@pytest.fixture
async def club(embedded):
    """With the command's `console`, and `olga`, who is an operator."""
    club = Club(embedded)
    await club.open(heartbeat=50)
    async with console_of(club.config) as club.console:
        club.olga = await club.member("Olga")
        await club.console.set_operator(await club.console.find("Olga"), True)

        async def operate(line, **body):
            method, path = line.split()
            status, answer = await club.api(f"{method} /api/operator{path}", club.olga, **body)
            assert status == 200, answer
            return answer

        club.operate = operate
        yield club
    await club.close()
