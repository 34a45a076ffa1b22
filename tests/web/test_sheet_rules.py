from playwright.async_api import expect

from fivehundred_words import m
from tests.deals import as_json, deal
from tests.web.test_playing import MISFITS

WEAK = "TS 9S 8S 7C 6C 5C TD 4D 5H 4H"
RULES = {"weak_hand": "redeal", "double_misere": True, "misere": "any", "misere_joker": "discarded"}


async def test_a_redeal_shows_the_hand_and_a_double_misere_passes_the_joker_on(dealt_in):
    deals = [as_json(deal(dealer=dealer, south=WEAK, kitty="JK AS AH")) for dealer in (1, 3)]
    ada, guests = await dealt_in(None, deals=deals, rules=RULES, pace="instant", browser={"size": (320, 568)})
    assert await ada.page.evaluate(MISFITS) == []
    await ada.bid("Redeal")
    await ada.sees(m.table.next_dealt())
    await expect(ada.page.locator(".summary dd").first.locator(".chip")).to_have_count(10)
    await ada.press("Next hand")

    for seat, bid in ((0, "MIS"), (1, "PASS"), (2, "Double misère"), (3, "PASS"), (0, "PASS")):
        await guests[0].sees(to_act=seat)
        await (guests[seat].do("bid", bid=bid) if seat in guests else ada.bid(bid))
    await ada.sees(m.table.misere_count(own=True, both=True, lost=0, tricks=10))
    for name in ("Ace of spades", "Ace of hearts"):
        await ada.touch(ada.card(name))
    await ada.sees(m.error.must_discard(cards=["JK"]), ".prompt")
    await ada.touch(ada.card("Joker"))
    await ada.sees(m.table.discard_these(passed_to="Nora"))
    await ada.confirm()
    await guests[0].sees(to_act=0, phase="exchange")
    assert set(guests[0].you["kitty"]) == {"JK", "AS", "AH"}
