"""A server with a domain, and a certificate from a real authority on loopback."""

from playwright.async_api import expect

from fivehundred_server.admin.console import console_of
from fivehundred_server.https.files import Files
from tests.web.browsing import PHONE


async def test_a_game_goes_on_through_a_renewal(club, visit, pebble, fivehundred):
    # The terminal can look up no other name without help.
    await club.restart(**pebble.choices(domain="localhost"))
    https, files, sockets = club.server.https, Files(club.config.data_dir, "localhost"), []
    assert club.url == f"https://localhost:{club.config.port}"
    # Chromium takes no authority from a file, so it is the terminal that checks the chain.
    ada = await visit(size=PHONE, ignore_https_errors=True)
    page = ada.page
    page.on("websocket", lambda socket: sockets.append(socket))
    await ada.press("Play now")
    await expect(page.locator(".hand button")).to_have_count(10)

    await https.refresh()
    first, schedule = https.certificate, files.schedule()
    schedule.renew_at = 0
    files.keep_schedule(schedule)
    await https.refresh()
    assert https.certificate.serial != first.serial

    async with console_of(club.config) as console:
        assert (await console.health()).certificate.expires_at == https.certificate.expires

    # As a link is when its scheme has been left off.
    link = f"localhost:{pebble.http_port}/t/{ada.table}"
    ben = await fivehundred("--name", "Ben", "watch", link, SSL_CERT_FILE=str(pebble.signers))
    await ben.expect("South: Guest")
    await ada.bid("Pass")
    await ben.expect("Guest passes")
    assert [(socket.url.partition("/socket.io")[0], socket.is_closed()) for socket in sockets] == [
        (club.url.replace("https", "wss"), False)
    ]
    assert {cookie["secure"] for cookie in await page.context.cookies()} == {True}
