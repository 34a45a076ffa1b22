import pytest
from aiohttp import web

from fivehundred_cli.session.profile import Profile
from fivehundred_cli.session.redirects import reached_url


@pytest.mark.parametrize(
    ("location", "reached"),
    [
        ("https://localhost:8443/cards/api/server", "https://localhost:8443/cards"),
        ("https://elsewhere.test/api/server", None),
        ("https://localhost/sign-in", None),
        ("/api/server", None),
    ],
)
async def test_only_a_redirect_to_https_at_the_same_name_is_taken(aiohttp_raw_server, location, reached):
    async def redirect(_):
        return web.Response(status=308, headers={"Location": location})

    url = f"http://localhost:{(await aiohttp_raw_server(redirect)).port}"
    assert await reached_url(url, Profile()) == (reached or url)


@pytest.mark.parametrize("known", ["https://cards.test", "http://cards.test:8500"])
async def test_a_name_alone_means_the_server_that_was_played_at(known):
    assert await reached_url("Cards.Test", Profile(guests={f"{known} ada": {}})) == known
