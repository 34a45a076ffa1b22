from playwright.async_api import expect

from fivehundred_words import m
from tests.web.browsing import PHONE
from tests.web.test_seating import is_in_view_at_every_size

CONTROLS = "a[href], button, input, select, summary"


async def test_nine_controls_hold_the_games_that_wait_and_the_tables_where_people_do(club, visit):
    rules = {"preset": "australian", "misere": "off", "target": 1000}
    for name in ("Nora", "Eli", "Wes", "Sam"):
        host = await club.guest(name)
        table = (await host.do("table.create", rules=rules, seat=0))["table"]
    ada = await visit(size=PHONE)
    controls, returns = ada.page.locator(CONTROLS), ada.page.get_by_role("link", name="Return to")
    await ada.sees(m.lobby.people_wait(count=1, names=["Nora"]))
    for change in (await club.state(table)).settings.rules.changes:
        await ada.sees(change, ".public-table")
    await expect(controls).to_have_count(9)
    place = await ada.button("Play now").bounding_box()
    ways = [ada.button("Play now"), ada.button("Play with friends")]
    ways += [ada.page.get_by_text(name) for name in ("Score pad", "I’m new")]

    for games in range(1, 5):
        await ada.press("Play now")
        await expect(ada.page.locator(".hand button")).to_have_count(10)
        await ada.page.go_back()
        await expect(returns).to_have_count(1)
        await expect(controls).to_have_count(9)
        if games == 1:
            await is_in_view_at_every_size(ada, returns, *ways, ada.button("Sit"))
            await ada.page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert await ada.button("Play now").bounding_box() == place
    await ada.check_screen()
    label_in_name = await ada.page.evaluate("axe.run({runOnly: ['label-content-name-mismatch']})")
    assert label_in_name["violations"] == []

    # The server ended the oldest as the fourth began.
    await ada.press(str(m.lobby.more_games(count=2)))
    await ada.touch(ada.button("Leave").first)
    await ada.press("Leave the table")
    await expect(returns).to_have_count(2)
    await ada.page.reload()
    await expect(ada.button(str(m.lobby.more_games(count=1)))).to_be_visible()


async def test_the_number_of_friends_is_remembered_apart_from_the_game_with_bots(visit):
    ada = await visit(size=PHONE)
    seats = ada.page.locator(".room .taken, .room .empty")
    await ada.press("Play with friends")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Go on")
    await ada.page.get_by_role("radio", name="5 players").click()
    await expect(seats).to_have_count(5)
    await ada.go("/")
    await ada.sees(m.lobby.play_now_rules(changed=False, preset="classic", players=4))
    await ada.press("Play with friends")
    await expect(seats).to_have_count(5)


async def test_play_now_deals_though_the_tables_code_did_not_come_at_first(visit):
    ada = await visit("/rules")
    await ada.page.route("**/assets/table-*", lambda route: route.abort(), times=1)
    async with ada.page.expect_event("requestfailed"):
        await ada.go("/")
    await ada.press("Play now")
    await expect(ada.page.locator(".hand button")).to_have_count(10)
