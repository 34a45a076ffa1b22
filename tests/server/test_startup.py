"""A server starts, or says in one line why not."""

import asyncio
import os
import re
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

from fivehundred import Rules
from fivehundred_cli.main import load_command
from fivehundred_server.admin.console import console_of
from fivehundred_server.app import running
from fivehundred_server.config import StartupError
from fivehundred_server.process.listening import claim
from tests.processes import FIVEHUNDRED
from tests.server.guests import http
from tests.services import RedisServer, free_port


async def refusal(config):
    with pytest.raises(StartupError) as caught:
        async with running(config):
            pass
    (line,) = str(caught.value).splitlines()
    return line


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("127.0.0.1:{port}", "should look like redis://"),
        ("http://:sesame@127.0.0.1:{port}", "should look like redis://"),
        ("redis://:sesame/open@127.0.0.1:{port}", "percent-encoded"),
        ("redis://:sesame#open@127.0.0.1:{port}", "percent-encoded"),
        ("redis://:sesame?open@127.0.0.1:{port}", "percent-encoded"),
        ("redis://:sesame@127.0.0.1:{port}/first", "should look like redis://"),
        ("redis://:sesame@127.0.0.1:{port}/0?colour=red", "should look like redis://"),
        ("redis://:sesame@127.0.0.1:99999", "should look like redis://"),
        ("redis://:sesame@127.0.0.1:{closed}", "Cannot use Redis at 127.0.0.1:{closed}"),
        ("redis://:sesame@127.0.0.1:{port}", "Cannot use Redis at 127.0.0.1:{port}: AUTH"),
        ("redis://127.0.0.1:{port}/99", "out of range"),
    ],
)
async def test_a_wrong_redis_url(embedded, shared_redis, url, cause):
    ports = {"port": shared_redis.port, "closed": free_port()}
    line = await refusal(embedded.config(redis_url=url.format(**ports)))
    assert cause.format(**ports) in line and "sesame" not in line


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sesame", "should look like postgresql://"),
        ("mysql://me:sesame@127.0.0.1:{port}/cards", "should look like postgresql://"),
        ("sqlite://", "should look like postgresql://"),
        ("postgresql://me:open@sesame@127.0.0.1:{port}/cards", "%40"),
        ("postgresql://me:12/sesame@127.0.0.1:{port}/cards", "%2F"),
        ("postgresql://me:12?sesame@127.0.0.1:{port}/cards", "%3F"),
        ("postgresql://me:sesame%zz@127.0.0.1:{port}/cards", "%25"),
        ("postgresql://me:sesame@127.0.0.1:port/cards", "should look like postgresql://"),
        ("postgresql://me:sesame@127.0.0.1:99999/cards", "should look like postgresql://"),
        ("postgresql://me:sesame@127.0.0.1:{closed}/cards", "Cannot use the database at 127.0.0.1:{closed}"),
        ("postgresql://me:sesame@127.0.0.1:{port}/postgres", 'role "me" does not exist'),
        ("postgresql://postgres:sesame@127.0.0.1:{port}/cards", 'database "cards" does not exist'),
        ("postgresql://postgres:sesame@127.0.0.1:{port}/postgres?colour=red", "colour"),
        ("postgresql://postgres:sesame@127.0.0.1:{port}/postgres?sslmode=maybe", "sslmode"),
        ("postgresql://postgres:sesame@127.0.0.1:{port}/postgres?sslmode=require", "SSL"),
    ],
)
async def test_a_wrong_database_url(embedded, postgres, url, cause):
    ports = {"port": postgres.port, "closed": free_port()}
    line = await refusal(embedded.config(database_url=url.format(**ports)))
    assert cause.format(**ports) in line and "sesame" not in line


async def test_a_port_in_use(embedded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in await refusal(embedded.config(port=port))


@pytest.mark.parametrize("host", ["", "127.0.0.1:8500", "http://localhost", "two..dots", "é" * 70])
async def test_a_bad_host(embedded, host):
    assert "--host takes an address" in await refusal(embedded.config(host=host))


def test_every_address_of_ipv6_takes_ipv4_too(embedded):
    with claim(embedded.config(host="::")) as listeners:
        socket.create_connection(("127.0.0.1", listeners.main.getsockname()[1])).close()
        accepted, (host, *_) = listeners.main.accept()
        accepted.close()
    assert host == "::ffff:127.0.0.1"


async def test_a_second_server_on_one_data_directory(embedded, server):
    assert f"Another server is using {embedded.data_dir}" in await refusal(embedded.config())
    assert (await http("GET", f"{server.url}/readyz"))[0] == 200


async def test_a_data_directory_that_cannot_be_made(embedded, tmp_path):
    (tmp_path / "file").touch()
    place = tmp_path / "file" / "data"
    assert f"Cannot use the data directory {place}" in await refusal(embedded.config(data_dir=place))


@pytest.mark.parametrize("name", ["live.db", "archive.db"])
async def test_a_file_that_is_no_database_is_left_as_it_is(embedded, name):
    embedded.data_dir.mkdir()
    (file := embedded.data_dir / name).write_text("Shopping list. " * 20)
    line = await refusal(embedded.config())
    assert str(file) in line and "not a database" in line
    assert file.read_text() == "Shopping list. " * 20


async def test_a_live_store_newer_than_the_code(embedded):
    embedded.data_dir.mkdir()
    with closing(sqlite3.connect(embedded.data_dir / "live.db")) as live:
        live.execute("PRAGMA user_version = 999")
    assert "newer version" in await refusal(embedded.config())


@pytest.mark.parametrize(
    ("settings", "lines"),
    [
        ("--appendfsync everysec", ["appendfsync always"]),
        ("--no-appendfsync-on-rewrite yes", ["no-appendfsync-on-rewrite no"]),
        ("--maxmemory-policy volatile-lru", ["maxmemory-policy noeviction"]),
        (
            "--appendonly no --maxmemory-policy allkeys-lru --rename-command CONFIG hidden",
            ["appendonly yes", "maxmemory-policy noeviction"],
        ),
    ],
)
async def test_a_redis_that_loses_writes_is_refused_unless_it_is_accepted(
    embedded, tmp_path, settings, lines
):
    with RedisServer(tmp_path / "redis", *settings.split()) as redis:
        line = await refusal(embedded.config(redis_url=redis.url))
        assert re.findall('"(.*?)"', line) == lines and "--accept-lossy-redis" in line
        async with running(config := embedded.config(redis_url=redis.url, accept_lossy_redis=True)) as server:
            assert (await http("GET", f"{server.url}/readyz"))[0] == 200
        async with console_of(replace(config, accept_lossy_redis=False)) as console:
            assert (await console.tables()).tables == []


async def test_settings_that_redis_hides_are_warned_of(embedded, tmp_path, caplog):
    with RedisServer(tmp_path / "redis", "--rename-command", "CONFIG", "hidden") as redis:
        async with running(embedded.config(redis_url=redis.url)):
            warned = [record.setting for record in caplog.records if "may lose" in record.message]
    assert warned == ["appendfsync", "no-appendfsync-on-rewrite"]


def test_a_platforms_port_is_used_and_its_database_is_neither_taken_nor_ignored(pytestconfig, tmp_path):
    image = dict(re.findall(r"(FIVEHUNDRED_\w+)=(\S+)", (pytestconfig.rootpath / "Dockerfile").read_text()))
    port, here = free_port(), {"FIVEHUNDRED_HOME": str(tmp_path), "FIVEHUNDRED_HOST": "127.0.0.1"}
    platform = {"PORT": str(port), "DATABASE_URL": f"postgresql://me:sesame@127.0.0.1:{free_port()}/theirs"}
    start = {"env": os.environ | image | here | platform, "text": True, "stdout": subprocess.PIPE}
    done = subprocess.run([*FIVEHUNDRED, "serve"], stderr=subprocess.PIPE, timeout=60, **start)
    assert done.returncode == 1 and "FIVEHUNDRED_DATABASE_URL" in done.stderr and "sesame" not in done.stderr
    assert not list(tmp_path.iterdir())
    with subprocess.Popen([*FIVEHUNDRED, "serve", "--data-dir", tmp_path / "disk"], **start) as server:
        try:
            assert f"http://127.0.0.1:{port}" in server.stdout.readline()
            assert str(tmp_path / "disk/archive.db") in server.stdout.readline()
        finally:
            server.kill()


async def test_data_is_private_even_where_an_earlier_release_left_it_open(embedded):
    def modes():
        return {path.name: path.stat().st_mode & 0o777 for path in (data, *data.iterdir())}

    data, umask = embedded.data_dir, os.umask(0o022)
    try:
        async with running(embedded.config()):
            private = modes()
            crashed = shutil.copytree(data, data.with_name("crashed"))
        assert private.pop("data") == 0o700 and set(private.values()) == {0o600}
        assert {"live.db-wal", "archive.db-wal"} <= private.keys()
        data = crashed
        for path in (data, *data.iterdir()):
            path.chmod(0o755)
        async with running(embedded.config(data_dir=data)):
            assert modes() == private | {"crashed": 0o700}
    finally:
        os.umask(umask)


async def test_a_directory_with_the_operators_own_files_keeps_its_mode(embedded):
    embedded.data_dir.mkdir()
    embedded.data_dir.chmod(0o755)
    (embedded.data_dir / "index.html").touch()
    async with running(embedded.config()):
        assert embedded.data_dir.stat().st_mode & 0o777 == 0o755
        assert (embedded.data_dir / "archive.db").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--workers 2", "Add --redis-url"),
        ("--rules slam=perhaps", "slam"),
        ("--trusted-proxy nginx", "--trusted-proxy takes an address"),
        ("--workers 2 --redis-url redis://:sesame@127.0.0.1:{closed}", "Cannot use Redis"),
    ],
)
def test_the_command_says_one_line_and_fails(tmp_path, flags, cause):
    flags = flags.format(closed=free_port()).split()
    command = [*FIVEHUNDRED, "serve", "--port", "0", "--data-dir", tmp_path, *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert cause in line and "sesame" not in line


def test_every_flag_is_a_variable_and_is_in_the_manual(pytestconfig):
    manual = (pytestconfig.rootpath / "docs/host/hosting.md").read_text()
    options = load_command("serve").params
    assert options
    for option in options:
        (flag,) = option.opts
        assert option.envvar == "FIVEHUNDRED_" + flag[2:].upper().replace("-", "_")
        assert f"| `{flag}` |" in manual


async def test_a_server_set_up_by_variables_alone(networked, visitors):
    port = free_port()
    choices = {
        "HOST": " 127.0.0.1 ",
        "PORT": str(port),
        "DATA_DIR": str(networked.data_dir),
        "REDIS_URL": networked.redis_url,
        "DATABASE_URL": networked.database_url,
        "WORKERS": "1",
        "RULES": "Australian",
        "TRUSTED_PROXY": "127.0.0.1, ::1",
        "METRICS_TOKEN": "sesame\r\n",
        "NO_RATE_LIMITS": "true",
    }
    variables = os.environ | {f"FIVEHUNDRED_{name}": value for name, value in choices.items()}
    server = await asyncio.create_subprocess_exec(
        *FIVEHUNDRED, "serve", env=variables, stdout=subprocess.PIPE
    )
    try:
        url = f"http://127.0.0.1:{port}"
        assert url in (await server.stdout.readline()).decode()
        named = (await server.stdout.readline()).decode()
        assert f"Redis at {networked.redis_url.removeprefix('redis://')}." in named
        assert f"PostgreSQL at {networked.database_url.partition('@')[2]}." in named
        assert (await http("GET", f"{url}/metrics", headers={"Authorization": "Bearer sesame"}))[0] == 200
        guest = await visitors.guest(url=url)
        for _ in range(35):
            table = (await guest.do("table.create"))["table"]
        await guest.do("table.watch", table=table)
        await guest.until(lambda: guest.updates)
        assert guest.view["settings"]["rules"] == Rules.parse("australian").to_dict()
        assert not list(networked.data_dir.glob("*.db"))
    finally:
        server.terminate()
        await server.communicate()
    assert server.returncode == 0
