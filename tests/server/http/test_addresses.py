import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from fivehundred_server.config import networks
from fivehundred_server.http.addresses import client_address


@pytest.mark.parametrize(
    ("proxies", "forwarded", "believed"),
    [
        ("", ["203.0.113.7"], "127.0.0.1"),
        ("10.0.0.0/8", ["203.0.113.7, 10.0.0.1"], "127.0.0.1"),
        ("127.0.0.1", [], "127.0.0.1"),
        ("127.0.0.1", ["203.0.113.7"], "203.0.113.7"),
        ("127.0.0.1", ["198.51.100.1, 203.0.113.7"], "203.0.113.7"),
        ("127.0.0.1", ["198.51.100.1", "203.0.113.7"], "203.0.113.7"),
        ("127.0.0.1 10.0.0.0/8", ["198.51.100.1, 203.0.113.7,10.1.2.3"], "203.0.113.7"),
        ("127.0.0.1", ["198.51.100.1, unknown"], "127.0.0.1"),
        ("127.0.0.1", ["::ffff:203.0.113.7"], "203.0.113.7"),
        ("127.0.0.1", ["2001:db8:1:2:3:4:5:6"], "2001:db8:1:2::/64"),
        ("127.0.0.1", ["203.0.113.7:51000"], "203.0.113.7"),
        ("127.0.0.1", ["[2001:db8:1:2::6]:51000"], "2001:db8:1:2::/64"),
    ],
)
async def test_a_forwarded_address_is_believed_only_from_a_named_proxy(proxies, forwarded, believed):
    async def whose(request):
        return web.Response(text=client_address(request, networks([proxies])))

    app = web.Application()
    app.router.add_get("/", whose)
    async with TestClient(TestServer(app)) as client:
        reply = await client.get("/", headers=[("X-Forwarded-For", hops) for hops in forwarded])
        assert await reply.text() == believed
