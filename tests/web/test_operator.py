from playwright.async_api import expect

from fivehundred_server.admin.console import console_of
from fivehundred_words import m
from tests.server.club import PASSWORD
from tests.web.browsing import PHONE

RUDE = "<img src=x onerror=alert(1)> you fool"
RULES = "Be <b>kind</b>.\nNo spam."


async def test_a_report_reaches_the_operator_who_silences_and_then_bans(club, visit):
    await club.member("Olga")
    async with console_of(club.config) as console:
        await console.set_operator(await console.find("Olga"), True)
    nora = await club.guest("Nora")
    table = (await nora.do("table.create", private=True, seat=0))["table"]
    await nora.do("chat", table=table, text=RUDE)
    ada = await visit(f"/t/{table}", size=PHONE)
    fetched = []
    ada.page.on("request", lambda sent: fetched.append(sent.url))
    await ada.sit("Ada")
    await ada.press(str(m.report.line(name="Nora")))
    await ada.sees(m.report.what_is_sent(name="Nora", days=30))
    await ada.press(str(m.report.send()))
    await ada.sees(m.report.sent())

    olga = await visit("/operator", size=PHONE)
    await olga.touch(olga.page.get_by_role("main").get_by_role("link", name="Sign in"))
    form = olga.page.get_by_role("region", name="Sign in")
    await form.get_by_label("Username").fill("Olga")
    await form.get_by_label("Password").fill(PASSWORD)
    await olga.press("Sign in")
    await olga.sees(m.operator.open_reports(count=1))
    await olga.sees(RUDE, ".report .said")
    await olga.check_screen()
    await olga.press("Mark as dealt with")
    await olga.sees(m.operator.all_well())
    await olga.follow("Settings")
    await olga.page.get_by_label("How to reach you").fill("olga@club.example")
    await olga.page.get_by_label(str(m.about.house_rules())).fill(RULES)
    await olga.press("Save")
    await olga.sees(m.operator.saved())

    await olga.follow("People")
    await olga.press("Ada", "Silence")
    await olga.sees(m.operator.silence_done(name="Ada", silenced=True))
    await ada.page.get_by_label(str(m.table.chat_message())).fill("Why?")
    await ada.press("Send")
    await ada.sees(m.operator_refusal.silenced())
    await ada.follow(str(m.about.reach_operator()))
    await ada.sees(RULES)
    await ada.follow("Lobby")

    await olga.press("Ban…")
    await olga.touch(olga.page.get_by_role("button", name="Ban", exact=True))
    await ada.sees(m.about.banned_browser())
    assert not [url for url in fetched if "operator" in url.lower()]
    await ada.page.evaluate("localStorage.clear()")
    await ada.page.reload()
    contact = ada.page.get_by_role("link", name="olga@club.example")
    await expect(contact).to_have_attribute("href", "mailto:olga@club.example")
    await olga.press("Lift the ban")
    await olga.sees(m.operator.unbanned(name="Ada"))
    await ada.press("Try again")
    await ada.sees(m.lobby.play_now())
