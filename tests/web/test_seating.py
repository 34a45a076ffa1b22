"""From the home page or a link to a seat."""

from datetime import datetime, timedelta

from playwright.async_api import expect

from fivehundred_words import m
from tests.server.club import PASSWORD
from tests.web.browsing import DESKTOP, PHONE
from tests.web.test_afterwards import fill_in

SIZES = [(320, 568), (667, 320), PHONE, (375, 667), (768, 1024), DESKTOP]


async def is_in_view_at_every_size(visitor, *targets):
    for width, height in SIZES:
        await visitor.page.set_viewport_size({"width": width, "height": height})
        for target in targets:
            await expect(target, f"{target} at {width} by {height}").to_be_in_viewport(ratio=1)


async def test_a_host_makes_one_table_chooses_partners_and_bans_a_nuisance(club, visit):
    ada = await visit("/more")
    await ada.press("Make a table…")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Go on")
    await ada.page.get_by_label("Table’s name").fill("Friday")
    await ada.page.get_by_label("Table’s name").hover()
    await ada.page.mouse.down()
    await ada.page.mouse.move(2, 2)
    await ada.page.mouse.up()
    await is_in_view_at_every_size(ada, ada.button("Make the table"))
    await ada.button("Make the table").evaluate("button => [1, 2, 3].forEach(() => button.click())")
    await is_in_view_at_every_size(ada, ada.button("Copy link"))

    await ada.press("Settings")
    await ada.page.get_by_role("combobox", name="Rules").select_option(label="Australian")
    await ada.press("Save")
    sam, other = await club.guest("Sam"), await club.guest("Sam")
    await sam.do("table.join", table=ada.table, seat=1)
    await other.do("table.join", table=ada.table, seat=0)
    await ada.press("East:", "Make Sam my partner")
    await sam.sees_seat(0, id=sam.user["id"])
    await ada.press("East:", "Remove Sam (2)", "Remove and ban")
    await ada.sees(m.waiting.banned(name="Sam (2)"))
    await ada.press("Let Sam (2) back in")
    await expect(ada.button("Let Sam (2) back in")).to_have_count(0)
    await other.do("table.join", table=ada.table)
    await sam.do("table.ready")
    await sam.close()
    await ada.sees(m.prompt.not_here(names="Sam", tournament=False))
    await ada.page.clock.set_system_time(datetime.now() + timedelta(minutes=1))
    await expect(ada.button(str(m.action.go_on_without(name="Sam")))).to_be_visible()

    await ada.go("/")
    await ada.sees(m.lobby.play_now_rules(changed=False, preset="classic", players=4))
    await expect(ada.page.get_by_role("link", name="Return to")).to_have_count(1)

    await ada.press("Change")
    await ada.page.get_by_role("radio", name="Australian").check()
    await ada.go("/more")
    await other.do("table.quick")
    await ada.press("Quick play")
    await expect(ada.page.get_by_role("heading", name="Sam's table")).to_be_visible()


async def test_a_friend_comes_by_a_code_to_a_table_closed_to_spectators_and_signs_in(club, visit):
    bea_id = (await club.member("Beatrice")).id
    await club.restart(invitation_code="tea")
    host = await club.guest("Nora", code="tea")
    table = (await host.do("table.create", private=True, spectators=False, seat=0))["table"]
    bea = await visit(f"/t/{table}?code=coffee", size=PHONE)
    await bea.sees("The code that you came with does not work.")
    await bea.page.get_by_label("Invitation code").fill("tea")
    await bea.press("Come in")
    await bea.sees(m.table.seat_free())
    await bea.sit("Guest")
    await expect(bea.page.get_by_label("Invite link")).to_have_value(f"{bea.url}/t/{table}?code=tea")
    # Her name is not asked for again, though it is the one that the nameless have.
    await bea.press("South:", "Move to South")
    await expect(bea.button("South:")).to_contain_text("Guest")
    await bea.press("Start with bots", "Cancel")

    await bea.follow("Sign in")
    await fill_in(bea, "Sign in", "Beatrice", PASSWORD)
    await expect(bea.button("South:")).to_contain_text("Beatrice")
    await host.do("table.configure", table=table, spectators=True)
    await bea.sees("Nora changes", ".news")
    await host.do("table.remove", table=table, seat=2, ban=False)
    await bea.sees(m.prompt.unseated(by_time=False))
    await bea.press("Take a seat")
    await expect(bea.button("East:")).to_contain_text("Beatrice")
    await host.do("table.remove", table=table, seat=1, ban=True)
    await bea.sees(m.refusal.banned())
    await host.do("table.fill", table=table)
    await host.do("table.readmit", table=table, user=bea_id)
    await bea.sees(m.prompt.take_bots_seat())
    await bea.press("Take a seat")

    # The chat is out of sight as a line comes, and her answer is half typed as the cards do.
    await bea.button("I’m ready").scroll_into_view_if_needed()
    await host.do("chat", table=table, text="Wait, don’t start")
    sign = bea.button(str(m.table.chat_unread(count=1)))
    await expect(sign).to_contain_text("Wait, don’t start")
    await bea.check_screen()
    await bea.touch(sign)
    await expect(sign).to_have_count(0)
    await bea.press("I’m ready")
    await bea.page.set_viewport_size({"width": DESKTOP[0], "height": DESKTOP[1]})
    await bea.page.get_by_label("Message").fill("Go ")
    await host.do("table.ready", table=table)
    await bea.sees("The auction")
    await expect(bea.page.get_by_label("Message")).to_be_focused()
    await expect(bea.page.get_by_label("Message")).to_have_value("Go ")


async def test_a_host_changes_the_number_and_makes_room_for_one_more(club, visit):
    ada = await visit(size=PHONE)
    await ada.press("Change")
    await ada.page.get_by_role("radio", name="2 players").check()
    await ada.page.get_by_role("radio", name="Québec").check()
    await ada.press("Done", "Play with friends")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Go on")
    seats = ada.page.locator(".room .taken, .room .empty")
    await expect(seats).to_have_count(2)
    await (await club.guest("Sam", protocol=2)).do("table.join", table=ada.table)

    bea = await visit(f"/t/{ada.table}", size=PHONE)
    await bea.page.get_by_label("Your name").fill("Bea")
    await bea.press("Ask to make it a game for three")
    await bea.sees(m.prompt.knocked())
    await expect(ada.button("Add a seat")).to_be_enabled()
    await ada.press("Add a seat")
    await expect(bea.button("South-west:")).to_contain_text("Bea")

    await ada.page.get_by_role("radio", name="2 players").click()
    await ada.sees("3 people are seated")
    await expect(ada.page.get_by_role("radio", name="3 players")).to_be_checked()
    await ada.page.get_by_role("radio", name="6 players").click()
    await expect(seats).to_have_count(6)
    await expect(ada.page.locator(".room .taken")).to_have_count(3)
    await expect(ada.button("Start with bots")).to_be_in_viewport(ratio=1)
