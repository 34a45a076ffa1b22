"""A game over days, on a phone."""

from playwright.async_api import expect

from fivehundred_words import m
from tests.server.club import LAYDOWN
from tests.web.browsing import PHONE

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


async def test_a_player_is_led_back_told_what_they_missed_and_led_on(club, visit):
    others = {seat: await club.guest(name) for seat, name in ((0, "Nora"), (1, "Eli"), (3, "Wes"))}
    nora, eli, wes = others.values()
    ada, tables = await visit(size=PHONE), []
    for name in ("Cousins", "Sundays"):
        settings = {"name": name, "slow": True, "deals": [LAYDOWN], "call_link": "z\u043e\u043em.example/j"}
        tables.append((await nora.do("table.create", **settings))["table"])
        for seat, guest in others.items():
            await guest.do("table.join", table=tables[-1], seat=seat)
            await guest.do("table.ready")
        await ada.go(f"/t/{tables[-1]}")
        await (ada.sit("Ada") if name == "Cousins" else ada.press("Take a seat"))
        await ada.press("I’m ready")
        await nora.sees(phase="auction")
        await nora.do("bid", bid="7H")
        await eli.do("bid", bid="PASS")
    call = ada.page.get_by_role("link", name="Join the call")
    await expect(call).to_contain_text("xn--zm-fmca.example")

    await ada.bid("Pass")
    await ada.page.get_by_role("link", name="Next game").click()
    await ada.sees(m.clock.short(days=1, hours=0, minutes=0))
    assert ada.table == tables[0]
    await ada.bid("Pass")
    await ada.follow("Lobby")
    await ada.sees(m.slow.waiting_for(names=["Wes"]))

    await wes.do("bid", bid="PASS")
    await nora.do("discard", cards=LAYDOWN["kitty"])
    await nora.move()
    await eli.move()
    await expect(ada.page).to_have_title(f"● {m.slow.your_turn_at(table='Sundays', others=0)} · Five Hundred")
    await ada.follow("Your turn")
    await ada.move("play")
    await wes.sees(to_act=3)
    await ada.page.evaluate(HIDE, True)
    await wes.sees_seat(2, present=False)
    await wes.move()
    await nora.do("offer", kind="claim")
    for guest in (eli, wes):
        await guest.do("answer", offer=nora.view["offer"]["id"], accept=True)
    await ada.page.evaluate(HIDE, False)
    await ada.sees(m.slow.trick(name="Nora", yours=False), "[role=dialog]")
    await ada.sees(nora.events("hand_scored")[0]["headline"][:5], "[role=dialog]")
    await ada.check_screen()
