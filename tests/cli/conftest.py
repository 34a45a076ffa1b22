import asyncio
import os

import pytest
from typer.testing import CliRunner

from fivehundred_cli.console.keyboard import piped_lines
from fivehundred_cli.main import app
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


@pytest.fixture
def invoke(tmp_path):
    """Runs a command that needs no conversation in this process, which saves starting Python again."""

    async def invoke(*arguments, typed=(), **environment):
        inherited = {name: None for name in os.environ if name.startswith("FIVEHUNDRED_")}
        environment = inherited | {"FIVEHUNDRED_HOME": str(tmp_path / "home")} | environment
        piped_lines.cache_clear()
        text = "".join(f"{line}\n" for line in typed)
        return await asyncio.to_thread(
            CliRunner().invoke, app, list(map(str, arguments)), text, environment, catch_exceptions=False
        )

    return invoke
