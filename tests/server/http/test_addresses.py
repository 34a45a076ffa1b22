from unittest.mock import Mock

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer, make_mocked_request

from fivehundred_server.config import networks
from fivehundred_server.http.addresses import client_address
from tests.server.club import PASSWORD
from tests.server.guests import http


@pytest.mark.parametrize(
    ("proxies", "forwarded", "believed"),
    [
        ("", ["203.0.113.7"], "203.0.113.7"),
        ("", ["203.0.113.7, 10.0.0.1"], "10.0.0.1"),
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
async def test_a_forwarded_address_is_believed_only_from_this_machine_or_a_named_proxy(
    proxies, forwarded, believed
):
    async def whose(request):
        return web.Response(text=client_address(request, networks([proxies])))

    app = web.Application()
    app.router.add_get("/", whose)
    async with TestClient(TestServer(app)) as client:
        reply = await client.get("/", headers=[("X-Forwarded-For", hops) for hops in forwarded])
        assert await reply.text() == believed


@pytest.mark.parametrize(("peer", "believed"), [("192.0.2.1", "203.0.113.7"), ("192.0.2.2", "192.0.2.2")])
def test_a_proxy_may_come_by_this_machines_own_address(peer, believed):
    transport = Mock(get_extra_info={"peername": (peer, 1), "sockname": ("192.0.2.1", 8500)}.get)
    request = make_mocked_request("GET", "/", {"X-Forwarded-For": "203.0.113.7"}, transport=transport)
    assert client_address(request, ()) == believed


async def test_a_stranger_behind_a_local_proxy_cannot_lock_the_owner_out(club):
    async def sign_in(password, address):
        body, headers = {"username": "Ada", "password": password}, {"X-Forwarded-For": address}
        return (await http("POST", f"{club.url}/api/sessions", json=body, headers=headers))[0]

    await club.restart(rate_limits=True)
    ada = await club.member("Ada")
    assert [await sign_in("a guess", "203.0.113.7") for _ in range(11)] == [403] * 10 + [429]
    assert await sign_in(PASSWORD, "203.0.113.8") == 201
    # Nor does a proxy that names nobody keep a signed-in owner from changing it.
    assert [await sign_in("a guess", "") for _ in range(11)][-1] == 429
    assert (await club.api("POST /api/me/password", ada, password=PASSWORD, new_password="new enough"))[
        0
    ] == 200
