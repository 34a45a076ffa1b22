from playwright.async_api import expect

from fivehundred_words import m
from tests.web.browsing import PHONE


async def test_a_group_is_made_joined_carried_to_a_second_device_and_closed_to_someone(visit):
    nan = await visit("/f", size=PHONE)
    await nan.page.get_by_label("The group’s name").fill("Sundays")
    await nan.page.get_by_label("Your name").fill("Nan")
    await nan.press("Make the group")
    await nan.sees(m.group.only_member())
    link = f"/f/{nan.table}"

    tom = await visit(link, size=PHONE)
    await tom.page.get_by_label("Your name").fill("Tom")
    await tom.press("Join the group")
    await nan.sees(m.group.here(count=1, names=["Tom"]))
    await tom.press("Sit down")
    await expect(nan.page.locator(".group-games a")).to_contain_text("Tom")
    await nan.check_screen()
    await tom.follow("Your group")

    await nan.press("Members")
    await nan.press("Remove", "Remove")
    await tom.sees(m.group.not_in())
    await nan.sees(m.group.removed(name="Tom"))
    await expect(nan.button("Remove")).to_have_count(0)
    await nan.press("Close", "Replace the link")
    await nan.touch(nan.page.get_by_role("dialog").get_by_role("button", name="Replace the link"))
    await nan.sees(m.group.link_replaced())
    await tom.page.reload()
    await tom.sees(m.group.dead_link())

    await nan.press("Use another device")
    await tom.page.goto(await nan.page.get_by_label("Your one-time link").input_value())
    await tom.sees(m.device.question(name="Nan"))
    await tom.check_screen()
    await tom.press("Yes, I am Nan")
    await tom.follow("Sundays")
    await tom.sees(m.group.owned_by(yours=True, name="Nan"))
