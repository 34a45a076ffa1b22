import aiohttp
import pytest

AS_THE_PAGE = {"Content-Type": "application/json"}


async def ask(club, line, **headers):
    method, path = line.split()
    async with aiohttp.request(method, club.url + path, data="{}", headers=AS_THE_PAGE | headers) as reply:
        return reply.status, await reply.json(), next(iter(reply.cookies.values()), None)


async def kept(club, guest, **headers):
    _, _, cookie = await ask(club, "PUT /token-cookie", Authorization=f"Bearer {guest.token}", **headers)
    return cookie, {"Cookie": f"{cookie.key}={cookie.value}"}


async def test_the_cookie_gives_the_page_its_token_back_and_does_nothing_else(club):
    ada = await club.guest("Ada")
    cookie, sent = await kept(club, ada)
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "Strict", "/token-cookie")
    assert not cookie["secure"] and (await kept(club, ada, Origin="https://cards.example"))[0]["secure"]
    assert await ask(club, "POST /token-cookie", **sent) == (
        200,
        {"token": ada.token, "user": ada.user},
        None,
    )
    assert await ask(club, "POST /token-cookie") == (200, None, None)

    for line in ("GET /api/me", "DELETE /api/me", "PUT /token-cookie"):
        assert (await ask(club, line, **sent))[0] == 403
    for stranger in ({"Content-Type": "text/plain"}, {"Sec-Fetch-Site": "same-site"}):
        assert (await ask(club, "POST /token-cookie", **sent, **stranger))[0] == 403
    assert (await ask(club, "OPTIONS /token-cookie", Origin="https://other.example"))[0] == 405


@pytest.mark.parametrize("ending", ["DELETE /api/sessions/current", "DELETE /api/me"])
async def test_it_goes_with_its_token(club, ending):
    ada = await club.guest("Ada")
    cookie, sent = await kept(club, ada)
    _, _, at_once = await ask(club, ending, Authorization=f"Bearer {ada.token}")
    _, answer, later = await ask(club, "POST /token-cookie", **sent)
    assert answer is None
    for cleared in (at_once, later):
        assert (cleared.key, cleared["path"], cleared["max-age"]) == (cookie.key, cookie["path"], "0")
