"""The manual's nginx configuration, in a real nginx."""

import asyncio
import re
import ssl
import subprocess
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest
import socketio

from fivehundred_server.config import networks
from tests.installed import installed
from tests.server.guests import PATIENCE, Guest
from tests.services import free_port


async def end(process):
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


class Proxy:
    def __init__(self, directory, stack):
        self.directory, self.port, self._stack = directory, free_port(), stack
        self.url = f"https://127.0.0.1:{self.port}"

    def configure(self, manual, upstream, changes=()):
        certify = (
            "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test "
            "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(certify.split(), cwd=self.directory, check=True, capture_output=True)
        (block,) = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
        for theirs, ours in (
            ("127.0.0.1:8500", upstream.removeprefix("http://")),
            ("listen 443", f"listen 127.0.0.1:{self.port}"),
            ("/etc/ssl/fivehundred", str(self.directory)),
            *changes,
        ):
            assert theirs in block
            block = block.replace(theirs, ours)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.directory / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
            f"http {{ access_log off; {scratch}\n{block}}}"
        )

    async def start(self):
        program = installed("nginx")
        nginx = await asyncio.create_subprocess_exec(program, "-p", self.directory, "-c", "nginx.conf")
        self._stack.push_async_callback(end, nginx)
        async with asyncio.timeout(PATIENCE):
            while nginx.returncode is None:
                with suppress(ConnectionError):
                    return (await asyncio.open_connection("127.0.0.1", self.port))[1].close()
                await asyncio.sleep(0.02)
        raise AssertionError("nginx did not start")

    def session(self, address="127.0.0.1"):
        trust = ssl.create_default_context(cafile=self.directory / "fullchain.pem")
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust, local_addr=(address, 0)))
        self._stack.push_async_callback(session.close)
        return session


@pytest.fixture
async def proxy(club, tmp_path, pytestconfig):
    await club.restart(rate_limits=True, trusted_proxies=networks(["127.0.0.1"]))
    async with AsyncExitStack() as stack:
        nginx = Proxy(tmp_path, stack)
        nginx.configure((pytestconfig.rootpath / "docs/host/hosting.md").read_text(), club.url)
        await nginx.start()
        yield nginx


async def test_a_hand_is_played_over_wss_from_an_https_origin(proxy):
    session = proxy.session()
    async with session.post(f"{proxy.url}/api/guests", json={"name": "Ann"}) as reply:
        ann = Guest(**await reply.json())
    ann.socket = socketio.AsyncClient(reconnection=False, handle_sigint=False, http_session=session)
    ann.socket.on("*", ann._hear)
    await ann.socket.connect(
        proxy.url, {"Origin": proxy.url}, {"token": ann.token}, ["websocket"], wait_timeout=PATIENCE
    )
    table = (await ann.do("table.create", pace="instant"))["table"]
    await ann.do("table.join", table=table, seat=0)
    async with session.get(f"{proxy.url}/t/{table}") as reply:
        assert f"fivehundred join {proxy.url}/t/{table}" in await reply.text()
    await ann.do("table.fill")
    await ann.do("table.ready")
    while True:
        await ann.until(lambda: ann.you["legal"] or ann.events("hand_scored"))
        if ann.events("hand_scored"):
            break
        await ann.move()
    assert ann.events("bid")
    await ann.close()


async def test_quotas_fall_on_the_forwarded_address(proxy):
    async def guess(session, **headers):
        async with session.get(f"{proxy.url}/api/games/nothing", headers=headers) as reply:
            return reply.status

    guesser, neighbour = proxy.session("127.0.0.2"), proxy.session("127.0.0.3")
    assert {await guess(guesser) for _ in range(300)} == {404}
    assert await guess(guesser) == 429
    assert await guess(guesser, **{"X-Forwarded-For": "127.0.0.4"}) == 429
    assert await guess(neighbour) == 404
