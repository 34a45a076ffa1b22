import asyncio
import re

import pytest
from playwright.async_api import expect

from fivehundred import Rules, verify
from tests.deals import as_json, deal
from tests.web.browsing import DELIBERATE_MS, DESKTOP, PHONE, SIDEWAYS, TABLET

# East deals, so the browser, in South, speaks first.
HEARTS = as_json(deal(dealer=1, south="JK JH JD AH KH QH TH AS KS 5C", kitty="6C 5S 4D", west="AC 9H"))
KITTY = ("6 of clubs", "5 of spades", "4 of diamonds")
ON_A_PHONE = {"size": PHONE}


async def buy(ada, guests, bid, discards=KITTY):
    await ada.bid(bid)
    for seat in (3, 0, 1):
        await guests[seat].sees(to_act=seat)
        await guests[seat].do("bid", bid="PASS")
    if discards:
        await ada.play(*discards)


async def follow(guests, seats=(3, 0, 1)):
    for seat in seats:
        await guests[seat].move()


async def test_a_whole_game_among_two_browsers_a_terminal_and_a_bot_with_one_watching(
    club, visit, fivehundred
):
    ada = await visit()
    await ada.press("Make a table…")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Go on")
    await ada.page.get_by_label("Who can find it").select_option(label="Anyone")
    await ada.page.get_by_label("Pace").select_option(label="Instant")
    await ada.page.get_by_label("Clock").select_option(label="No clock")
    await ada.page.get_by_text("House rules", exact=True).click()
    await ada.page.get_by_label("Length").select_option(label="At most 2 hands")
    watcher = await visit()
    await ada.press("Make the table")
    link = await ada.page.get_by_label("Invite link").input_value()
    await watcher.follow("Watch Ada's table")

    ben = await visit(link.removeprefix(ada.url), size=PHONE)
    await ben.sit("Ben")
    await ben.press("I'm ready")
    cleo = await fivehundred("join", ada.table, "--server", club.url, "--name", "Cleo")
    cleo.type("ready")
    await ada.sees("Cleo", ".room")
    await ada.press("Start with bots")

    await watcher.sees(re.compile("Waiting for (Ada|Ben|Cleo) to bid"))
    assert await watcher.hand() == []
    *_, ending = await asyncio.gather(
        ada.play_to_the_end("7 hearts"), ben.play_to_the_end(), cleo.play_to_the_end()
    )
    _, record = await club.record(ada.table)
    assert [player["name"] for player in record["players"]] == ["Ben", "Cleo", "Ada", "Magpie"]
    assert verify(record).outcome and ending.startswith("Game over")
    for browser in (ada, ben, watcher):
        shown = [f"{score}".replace("-", "−") for score in record["scores"]]
        await expect(browser.page.locator(".scores b")).to_have_text(shown)
        await browser.sees("Shuffle checked")
    await ben.sees("and from your own randomness")
    await cleo.expect("Shuffle checked: .* your randomness")

    await ben.press("Rematch")
    await ada.press("Join the rematch")
    await watcher.follow("Watch the rematch")
    await watcher.sees("Waiting for Cleo.")


async def test_play_now_deals_in_one_press_with_the_chosen_preset(club, visit):
    ada = await visit(size=PHONE)
    await ada.touch(ada.page.get_by_label("American"))
    await ada.press("Play now")
    await expect(ada.page.locator(".hand button")).to_have_count(10)
    table = await club.state(ada.table)
    assert table.settings.rules == Rules.of("american")
    assert [seat.level for seat in table.seats] == ["expert", "steady", None, "steady"]


async def test_a_reload_and_a_restart_in_mid_trick_and_a_move_made_offline(club, dealt_in):
    ada, guests = await dealt_in(HEARTS, browser=ON_A_PHONE)
    await buy(ada, guests, "7 hearts")
    await ada.play("5 of clubs")
    await guests[3].sees(to_act=3)
    await guests[3].do("play", card="AC")
    held = await ada.hand()
    await ada.page.reload()
    await expect(ada.page.locator(".trick li")).to_have_count(2)
    assert await ada.hand() == [card for card in held if card != "5C"]
    await follow(guests, (0, 1, 3, 0, 1))
    await expect(ada.page).to_have_title(re.compile("Your turn"))
    await expect(ada.page.locator(".trick li")).to_have_count(3)

    await club.close()
    await ada.sees("Reconnecting…")
    await ada.move("play")
    await ada.sees("Sending your move…")
    await club.open()
    await ada.sees("We have 1")
    await expect(ada.page.get_by_text("Reconnecting…")).to_have_count(0)
    plays = (await club.state(ada.table)).game.hand.tricks.plays
    assert [played.seat for played in plays] == [2, 3, 0, 1, 3, 0, 1, 2]


async def test_an_open_misere_shows_the_contractors_cards(dealt_in):
    low = as_json(deal(dealer=0, east="5S 6S 7S 5C 6C 7C 4D 5D 4H 5H", kitty="AS AC AD", south="8S 9S KH"))
    ada, guests = await dealt_in(low, browser=ON_A_PHONE)
    await guests[1].do("bid", bid="OMIS")
    await ada.bid("Pass")
    for seat in (3, 0):
        await guests[seat].sees(to_act=seat)
        await guests[seat].do("bid", bid="PASS")
    await guests[1].do("discard", cards=["AS", "AC", "AD"])
    await guests[1].do("play", card="5S")
    await ada.sees("sitting out", ".seat.left")
    await expect(ada.page.locator(".face-up")).to_have_count(0)
    await ada.play("9 of spades")
    await guests[0].move()
    await expect(ada.page.get_by_role("img", name="Eli's cards: 7 of spades, 6 of spades")).to_be_visible()
    await expect(ada.page.locator(".face-up svg")).to_have_count(9)
    await ada.check_screen()


async def test_a_joker_led_without_trumps_names_a_suit(dealt_in):
    ada, guests = await dealt_in(HEARTS, browser=ON_A_PHONE)
    await buy(ada, guests, "6 no trumps")
    await ada.play("Joker")
    await ada.sees("Which suit does the joker lead?")
    await ada.check_screen()
    await ada.press("Clubs")
    await guests[3].sees(trick=[{"seat": 2, "card": "JK", "suit": "C"}])
    await expect(ada.page.get_by_role("log")).to_contain_text("Ada plays the joker, naming clubs.")


async def test_keeping_the_joker_in_a_misere_is_questioned(dealt_in):
    ada, guests = await dealt_in(HEARTS, rules={"joker_nomination": True})
    await buy(ada, guests, "Misère")
    await ada.sees("Keep it, and you will lose. Give the joker a suit?")
    await ada.press("Hearts")
    await guests[0].sees(joker_suit="H")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, TABLET], ids=["phone", "sideways", "tablet"])
async def test_every_card_is_easy_to_hit_and_no_slip_makes_a_move(dealt_in, size):
    ada, guests = await dealt_in(HEARTS, browser={"size": size})

    async def bounce(target):
        # Within the page, so that a slow machine cannot make the two touches far apart.
        await target.evaluate("""async button => {
            for (const _ of [1, 2]) {
                button.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch", bubbles: true}));
                button.click();
                await new Promise(done => setTimeout(done));
            }
        }""")
        await expect(target).to_have_attribute("aria-pressed", "true")

    await bounce(ada.button("10 no trumps"))
    await ada.check_screen()
    await buy(ada, guests, "7 hearts", discards=())
    assert guests[0].view["bids"][0]["bid"] == "7H"
    await expect(ada.page.locator(".hand button")).to_have_count(13)
    await ada.page.wait_for_function("() => document.getAnimations().length === 0")
    for card in await ada.page.locator(".hand button").all():
        box = await card.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] >= 0 and box["x"] + box["width"] <= size[0] and box["y"] + box["height"] <= size[1]
    assert (await ada.hand())[:4] == ["JK", "JH", "JD", "AH"]
    await expect(ada.card("Jack of diamonds").locator(".badge")).to_be_visible()
    await ada.check_screen()

    # What a touch does is the same at every size, and has unit tests.
    if size != PHONE:
        return
    await ada.play(*KITTY)
    await ada.sees("Your turn to lead.")
    await bounce(ada.card("5 of clubs"))
    await ada.touch(ada.card("Ace of spades"))
    await ada.page.wait_for_timeout(DELIBERATE_MS)
    await ada.touch(ada.card("Ace of spades"))
    await guests[3].sees(trick=[{"seat": 2, "card": "AS"}])


async def test_a_hand_is_played_by_keyboard_alone_and_announced(dealt_in):
    ada, guests = await dealt_in(HEARTS, browser={"size": DESKTOP, "reduced_motion": "reduce"})

    async def keys(focused, *pressed):
        await expect(ada.page.locator(":focus")).to_have_accessible_name(re.compile(f"^{focused}"))
        for key in pressed:
            await ada.page.keyboard.press(key)

    await keys("Pass", "ArrowUp")
    await keys("10 diamonds", "ArrowUp", "ArrowRight")
    await keys("9 hearts", "Enter", "Enter")
    for seat in (3, 0, 1):
        await guests[seat].sees(to_act=seat)
        await guests[seat].do("bid", bid="PASS")
    await keys("Joker", *["ArrowRight"] * 7, "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter")
    await keys("4 of diamonds", *["Shift+Tab"] * 10)
    await keys("Discard", "Enter")
    await keys("Joker", "Enter", "Enter")
    await guests[3].sees(to_act=3)
    assert await ada.page.evaluate("document.getAnimations().length") == 0
    await follow(guests)
    await expect(ada.page.get_by_role("log")).to_contain_text("Ada wins the trick.")
    await keys("Jack of hearts")
    await ada.check_screen()


async def test_a_newcomer_gets_hints_reasons_the_last_trick_and_a_summary(dealt_in):
    ada, guests = await dealt_in(HEARTS, hints=True, pace="relaxed", browser=ON_A_PHONE)
    await ada.press("Hint")
    await ada.sees("Hint: ", ".prompt")
    await buy(ada, guests, "7 hearts")
    await ada.play("5 of clubs")
    await guests[3].sees(to_act=3)
    await guests[3].do("play", card="AC")
    await follow(guests, (0, 1))
    await guests[3].do("play", card="9H")
    await follow(guests, (0, 1))
    await ada.sees("Your turn to play.")
    await expect(ada.card("Ace of spades")).to_be_disabled()
    await ada.card("Ace of spades").tap(force=True)
    await ada.sees("You must follow hearts")
    await ada.press("Last trick")
    await ada.sees("Wes won the last trick")
    await ada.check_screen()
    await ada.press("Close", "Menu", "Rules and glossary")
    await ada.sees("Follow suit", "[role=dialog] dl")
    await ada.check_screen()
    await ada.press("Close", "Menu", "Claim the rest")
    await ada.sees("Your cards will be shown")
    await ada.press("Claim the rest")
    for seat in (1, 3):
        await guests[seat].until(lambda seat=seat: guests[seat].view.get("offer"))
        await guests[seat].do("answer", offer=guests[seat].view["offer"]["id"], accept=True)
    await ada.sees("Ada made 7 hearts with 9 tricks")
    await ada.sees("1 trick at 10 each")
    await ada.check_screen()
    await ada.press("Next hand")
    await guests[0].sees(waiting_for=[0, 1, 3])
    await ada.press("Us")
    await ada.sees("Ada, made", "[role=dialog]")


async def test_take_backs_pauses_stand_ins_and_a_seat_asked_for(club, dealt_in, visit):
    ada, guests = await dealt_in(HEARTS)
    await ada.bid("6 spades")
    await guests[3].sees(to_act=3)
    await guests[3].do("bid", bid="7S")
    await guests[3].do("offer", kind="take_back")
    await ada.sees("Wes asks to take back their last move.")
    await guests[0].until(lambda: guests[0].view.get("offer"))
    await guests[0].do("answer", offer=guests[0].view["offer"]["id"], accept=True)
    await ada.press("Agree")
    await guests[3].sees(to_act=3, offer=None)

    await ada.press("Menu", "Pause")
    await guests[0].sees(paused=True)
    await ada.press("Resume", "Menu", "Let a bot play for me", "I'm back")
    await guests[0].until(lambda: guests[0].events("back"))

    await guests[3].close()
    await ada.sees("Wes is away.")
    tablet = await visit(f"/t/{ada.table}", size=TABLET)
    await tablet.press("Wes")
    await tablet.page.get_by_label("Your name").fill("Wes")
    await tablet.press("Go on")
    await guests[0].until(lambda: guests[0].events("seat_asked"))
    asker = guests[0].view["seats"][3]["asked_by"]["id"]
    await guests[0].do("table.answer_seat", seat=3, user=asker, accept=True)
    await tablet.sees("Your turn to bid.")
