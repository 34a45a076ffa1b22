import aiohttp
import pytest

from fivehundred_cli.session.addresses import server_url
from fivehundred_server.config import StartupError
from tests.server.guests import http


async def test_a_mangled_link_is_mended_within_the_base_path(club):
    await club.restart(public_url="https://club.example/Cards")
    for path, location in {
        "/Cards": "/Cards/",
        "/Cards).?code=x": "/Cards/?code=x",
        "/Cards/leaders/": "/Cards/leaders",
        "/leaders/": "/Cards/leaders",
        "/Cards/u/Ada/": "/Cards/u/Ada",
        "/Cards/": None,
        "/": None,
    }.items():
        async with aiohttp.request("GET", club.url + path, allow_redirects=False) as reply:
            assert (reply.status, reply.headers.get("Location")) == (302 if location else 200, location), path
    assert (await http("GET", f"{club.url}/Cardsharp/api/server"))[0] == 404


async def test_the_terminal_knows_where_the_base_path_ends_in_the_address_of_any_page(club):
    paths = {route.resource.canonical for route in club.server.app.router.routes()}
    unseen = ("/assets/", "/healthz", "/readyz", "/metrics", "/token-cookie")
    pages = {path for path in paths if not path.startswith(unseen)}
    assert {server_url(f"https://club.example/cards{path}") for path in pages} == {
        "https://club.example/cards"
    }


async def test_a_base_path_with_one_of_the_servers_own_names_is_refused(club):
    with pytest.raises(StartupError, match="cannot have /daily in its path"):
        await club.restart(public_url="https://club.example/games/Daily")
