"""The protocol's own examples, and our client where WebSockets are blocked."""

import asyncio
import os
import re
import sys

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from fivehundred_client import Client, create_guest
from tests.installed import installed
from tests.released.fixtures import each_manual

PROGRAMS = {"js": ("node", "--input-type=module"), "python": (sys.executable,)}


@pytest.mark.slow
@each_manual
@pytest.mark.parametrize("language", PROGRAMS)
async def test_a_stock_client_needs_no_options(club, pytestconfig, manual, language):
    (example,) = re.findall(rf"```{language}\n(.*?)```", (manual / "protocol.md").read_text(), re.DOTALL)
    program = await asyncio.create_subprocess_exec(
        installed(PROGRAMS[language][0]),
        *PROGRAMS[language][1:],
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        cwd=pytestconfig.rootpath / "clients/web",
        env=os.environ | {"TOKEN": (await club.guest()).token},
    )
    async with asyncio.timeout(60):
        printed, _ = await program.communicate(example.replace("http://localhost:8500", club.url).encode())
    assert program.returncode == 0 and b"waiting" in printed and b"table" in printed


async def test_our_client_polls_through_a_proxy_that_passes_no_upgrade(club):
    async def forward(request):
        url, headers = club.url + request.path_qs, {"Content-Type": request.content_type}
        async with aiohttp.request(request.method, url, data=await request.read(), headers=headers) as reply:
            return web.Response(body=await reply.read(), status=reply.status, content_type=reply.content_type)

    async with RawTestServer(forward) as proxy:
        url = str(proxy.make_url(""))
        async with Client(url, (await create_guest(url, "Ada"))["token"]) as client:
            table = (await client.send("table.create", seat=0))["table"]
            await client.send("table.add_bot", table=table, seat=1)
            assert client.tables[table]["view"]["seats"][1]["bot"]
        await club.close()
