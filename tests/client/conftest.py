import pytest

from tests.client.players import guest


@pytest.fixture
async def connect():
    clients = []

    async def connect(url, name, **options):
        clients.append(await guest(url, name, **options))
        return clients[-1]

    yield connect
    for client in clients:
        await client.close()
