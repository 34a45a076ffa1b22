import pytest

from tests.cli.terminal import Terminal
from tests.client.conftest import connect  # noqa: F401


@pytest.fixture
async def fivehundred(tmp_path):
    """Starts the command, with a home directory that lasts for the test."""
    terminals = []

    async def start(*arguments, **environment):
        environment = {"FIVEHUNDRED_HOME": str(tmp_path / "home")} | environment
        terminals.append(await Terminal.start(arguments, environment))
        return terminals[-1]

    yield start
    for terminal in terminals:
        await terminal.kill()
