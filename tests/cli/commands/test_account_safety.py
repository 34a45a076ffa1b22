"""The terminal keeps a password off the open network, and a guest through a visit from the wrong server."""

import json
from contextlib import asynccontextmanager

import pytest

from fivehundred_cli.words.language import t
from fivehundred_client import create_guest
from fivehundred_client.web import request
from fivehundred_server.app import running
from tests.client.network import PUBLIC, dialled  # noqa: F401
from tests.conftest import Backend
from tests.server.club import PASSWORD
from tests.services import free_port


@pytest.mark.parametrize("command", ["register Ben", "sign-in Ada", "password", "delete"])
async def test_no_password_is_asked_for_at_a_public_address(invoke, server, dialled, tmp_path, command):  # noqa: F811
    public = server.url.replace("127.0.0.1", PUBLIC)
    await invoke("account", "register", "Ada", "--server", server.url, typed=[PASSWORD])
    profile = tmp_path / "home/profile.json"
    profile.write_text(before := profile.read_text().replace(server.url, public))
    result = await invoke("account", *command.split(), "--server", public)
    assert result.exit_code == 1 and t.connection.password_exposed(url=public) in result.stderr
    assert profile.read_text() == before


async def test_a_guest_can_be_deleted_at_a_public_address(invoke, server, dialled):  # noqa: F811
    there = ["--server", server.url.replace("127.0.0.1", PUBLIC), "--name", "Ada"]
    await invoke("tables", *there)
    assert (await invoke("account", "delete", *there, typed=["delete"])).stdout == f"{t.account.deleted()}\n"


@pytest.fixture
def at(invoke, tmp_path):
    """Serves the data of this name at one address. Gives a way to run Ada's commands there."""
    port = free_port()

    @asynccontextmanager
    async def at(data):
        async with running(Backend(tmp_path / data).config(port=port)) as server:
            run = lambda *words, **more: invoke(*words, "--server", server.url, "--name", "Ada", **more)  # noqa: E731
            run.url = server.url
            yield run

    return at


async def who(run):
    return json.loads((await run("export")).stdout)["profile"]["player"]["id"]


async def test_each_server_at_an_address_finds_its_own_guest_again(at, tmp_path):
    seen = []
    for data in ("right", "wrong", "another", "right", "wrong"):
        async with at(data) as run:
            assert (await run("tables")).exit_code == 0
            seen.append(await who(run))
    assert seen[3:] == seen[:2] and len(set(seen)) == 3
    async with at("right") as run:
        assert await who(run) == seen[0]
    assert (tmp_path / "home/profile.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("command", ["sign-out", "sign-in Ben", "register Cy", "delete"])
async def test_no_account_command_at_the_wrong_server_loses_the_guest(at, command):
    async with at("right") as run:
        await run("tables")
        ada = await who(run)
    async with at("wrong") as run:
        token = (await create_guest(run.url, "Ben"))["token"]
        await request(run.url, "/api/me/account", {"username": "Ben", "password": PASSWORD}, token=token)
        result = await run("account", *command.split(), typed=[PASSWORD])
        assert "You keep the games" not in result.stdout
    async with at("right") as run:
        assert await who(run) == ada
