from urllib.parse import urlsplit

from fivehundred_server.app import running


async def test_a_lost_connection_is_announced_until_the_server_is_back(embedded, person_at):
    async with running(embedded.config()) as first:
        ada = await person_at(first.url, "Ada")
        await ada.join((await ada.client.send("table.create"))["table"])
    async with ada.screen() as screen:
        await screen.see("Reconnecting")
        async with running(embedded.config(port=urlsplit(ada.url).port)):
            await screen.see("Ada's table")
            await screen.click("I’m ready")
            await screen.see("✓ ready")
