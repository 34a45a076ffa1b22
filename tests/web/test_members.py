from playwright.async_api import expect

from tests.server.tournaments.evening import Evening
from tests.web.browsing import PHONE


async def test_whoever_only_opened_the_page_is_asked_for_the_code_and_gets_in_with_it(club, visit):
    evening = await Evening(club).open(4, rounds=1)
    await evening.enter_round((100, 50))
    ada = await visit("/rules", size=PHONE)
    # The cookie outlasts the refusal of its token.
    async with ada.page.expect_response(lambda reply: reply.request.method == "PUT"):
        await ada.go("/")
    await club.restart(invitation_code="tea")
    await ada.sees("This server needs a code.")
    assert await ada.page.get_by_text("signed out").count() == 0

    await ada.go(f"/n/{evening.id}/ladder")
    await ada.page.get_by_label("Invitation code").fill("tea")
    await ada.press("Come in")
    await ada.sees("after 1 night")
    await ada.follow("Back to the club night")
    async with ada.page.expect_download() as download:
        await ada.press("Spreadsheet")
    assert (await download.value).suggested_filename.endswith(".csv")
    await ada.follow("More")
    await ada.follow("Leaders")
    await ada.sees("Nobody has played a rated game")
    await expect(ada.page.get_by_role("alert")).to_have_count(0)
