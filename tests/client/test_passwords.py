"""A password is never sent over plain HTTP to a public address."""

import pytest
from aiohttp import web

from fivehundred_client import Client, Refused, Unreachable, create_guest, sign_in
from fivehundred_client.web import request
from tests.client.network import PUBLIC, PUBLIC_V6, dialled  # noqa: F401
from tests.server.club import PASSWORD

pytestmark = pytest.mark.usefixtures("dialled")


@pytest.fixture
async def ada(server):
    token = (await create_guest(server.url, "Ada"))["token"]
    await request(server.url, "/api/me/account", {"username": "Ada", "password": PASSWORD}, token=token)
    return token


@pytest.mark.parametrize(
    "host", [PUBLIC, f"[{PUBLIC_V6}]", f"[::ffff:{PUBLIC}]", "cards.example", "wide.local"]
)
async def test_a_public_address_is_not_even_dialled(server, ada, dialled, host):  # noqa: F811
    url = server.url.replace("127.0.0.1", host)
    dialled.clear()
    with pytest.raises(Refused) as refusal:
        await sign_in(url, "Ada", PASSWORD)
    with pytest.raises(Refused) as again:
        await Client(url, ada).post(
            "/api/me/password", {"password": PASSWORD, "new_password": "something new"}
        )
    assert refusal.value.id == again.value.id == "connection.password_exposed"
    assert (refusal.value.code, dialled) == ("insecure", [])


@pytest.mark.parametrize(
    "host", ["10.1.2.3", "172.31.0.1", "192.168.1.9", "169.254.1.1", "100.64.0.9", "nas.local"]
)
async def test_the_home_network_takes_passwords(server, ada, dialled, host):  # noqa: F811
    assert (await sign_in(server.url.replace("127.0.0.1", host), "Ada", PASSWORD))["user"]["name"] == "Ada"
    assert PUBLIC_V6 not in dialled


@pytest.mark.parametrize(
    ("scheme", "host"), [("https", PUBLIC), ("http", "[fe80::9]"), ("http", "[fd00::9]")]
)
async def test_https_and_home_addresses_of_ipv6_are_dialled(server, dialled, scheme, host):  # noqa: F811
    with pytest.raises(Unreachable):
        await sign_in(server.url.replace("http://127.0.0.1", f"{scheme}://{host}"), "Ada", PASSWORD)
    assert dialled == [host.strip("[]")]


async def test_a_guest_needs_no_https(server):
    assert (await create_guest(server.url.replace("127.0.0.1", PUBLIC), "Ben"))["user"]["name"] == "Ben"


@pytest.mark.parametrize("status", [301, 307, 308])
async def test_a_password_follows_no_redirect(server, ada, dialled, aiohttp_raw_server, status):  # noqa: F811
    elsewhere = server.url.replace("127.0.0.1", PUBLIC)

    async def redirect(asked):
        return web.Response(status=status, headers={"Location": elsewhere + asked.path})

    front = await aiohttp_raw_server(redirect)
    with pytest.raises(Refused, match=elsewhere) as refusal:
        await sign_in(f"http://127.0.0.1:{front.port}", "Ada", PASSWORD)
    assert refusal.value.id == "connection.password_redirected"
    assert PUBLIC not in dialled
