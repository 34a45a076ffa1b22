import asyncio
import json
import re
from pathlib import Path

from playwright.async_api import expect

from fivehundred import Rules, verify
from fivehundred_words import m, sentences
from tests.deals import as_json, deal
from tests.web.browsing import DELIBERATE_MS, DESKTOP, PHONE, TABLET, your_turn

# East deals, so the browser, in South, speaks first.
HEARTS = as_json(deal(dealer=1, south="JK JH JD AH KH QH TH AS KS 5C", kitty="6C 5S 4D", west="AC 9H"))
KITTY = ("6 of clubs", "5 of spades", "4 of diamonds")
ON_A_PHONE = {"size": PHONE}
CLAIM_CAUTION = m.action.offer_caution(kind="claim", partners=1)
WITH_MOTION = {"reduced_motion": "no-preference"}
SIZES = [(667, 320), (320, 568), (375, 667), TABLET, (1024, 600), DESKTOP, PHONE]
LONG_NAMES = {0: "Grandma Wilhelmina", 1: "Bartholomew", 3: "Maximilian Woodhouse"}
AFTER_EFFECTS = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
PLACES = "all => all.map(card => [card.offsetTop, card.offsetWidth])"
MISFITS = Path(__file__).with_name("misfits.js").read_text()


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


async def answer(*guests):
    for guest in guests:
        await guest.until(lambda guest=guest: guest.view.get("offer"))
        await guest.do("answer", offer=guest.view["offer"]["id"], accept=True)


async def test_a_whole_game_among_two_browsers_a_terminal_and_a_bot_with_one_watching(
    club, visit, fivehundred
):
    ada = await visit("/more")
    await ada.press("Make a table…")
    await ada.page.get_by_label("Your name").fill("Ada")
    await ada.press("Go on")
    await ada.page.get_by_label("Who can find it").select_option(label="Anyone")
    await ada.page.get_by_label("Pace").select_option(label="Instant")
    await ada.page.get_by_label("Clock").select_option(label="No clock")
    await ada.page.get_by_text("House rules", exact=True).click()
    await ada.page.get_by_text(str(m.option.group(group="end"))).click()
    await ada.page.get_by_label("Length").select_option(label="At most 1 hand")
    watcher = await visit("/more", size=PHONE)
    await ada.press("Make the table")
    link = await ada.page.get_by_label("Invite link").input_value()
    await watcher.follow("Watch Ada's table")

    ben = await visit(link.removeprefix(ada.url), size=PHONE)
    await ben.sit("Ben")
    await ben.press("I’m ready")
    cleo = await fivehundred("join", ada.table, "--server", club.url, "--name", "Cleo")
    cleo.type("ready")
    await ada.sees("Cleo", ".room")
    await ada.press("Start with bots")

    await watcher.sees(re.compile("Waiting for (Ada|Ben|Cleo) to bid"))
    assert await watcher.hand() == []
    heckler = await club.spectator(ada.table)
    await heckler.do("chat", text="Lead a trump!")
    await expect(watcher.button("Chat")).to_have_accessible_name("Chat, 1 unread")
    await expect(ada.page.get_by_text("Lead a trump!")).to_have_count(0)
    *_, ending = await asyncio.gather(
        ada.play_to_the_end("7 hearts"), ben.play_to_the_end(), cleo.play_to_the_end()
    )
    _, record = await club.record(ada.table)
    assert [player["name"] for player in record["players"]] == ["Ben", "Cleo", "Ada", "Magpie"]
    assert verify(record).outcome and ending.startswith("Game over")
    for browser in (ada, ben, watcher):
        shown = [f"{score}".replace("-", "−") for score in record["scores"]]
        await expect(browser.page.locator(".scores b")).to_have_text(shown)
        await browser.sees(m.result.last_hand(hands=1))
        await browser.sees("Shuffle checked")
    await ada.sees("Lead a trump!", ".chat")
    await cleo.expect("Shuffle checked.* fivehundred verify")

    await ben.press("New partners")
    await ada.press("Join the rematch")
    await watcher.follow("Watch the rematch")
    await watcher.sees(re.compile("^Waiting for Cleo "))
    names = [seat.person.name for seat in (await club.state(watcher.table)).seats]
    assert abs(names.index("Ada") - names.index("Ben")) != 2


async def test_play_now_deals_in_one_press_with_the_chosen_preset(club, visit):
    ada = await visit(size=PHONE)
    await ada.press("Change")
    await ada.touch(ada.page.get_by_label("American"))
    await ada.check_screen()
    await ada.press("Done")
    await ada.sees(m.lobby.play_now_rules(changed=False, preset="american", players=4))
    await ada.press("Play now")
    await expect(ada.page.locator(".hand button")).to_have_count(10)
    table = await club.state(ada.table)
    assert table.settings.rules == Rules.of("american")
    assert [seat.level for seat in table.seats] == ["expert", "steady", None, "steady"]


async def test_a_reload_and_a_restart_in_mid_trick_and_a_move_made_offline(club, dealt_in):
    ada, guests = await dealt_in(HEARTS, pace="instant", browser=ON_A_PHONE)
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
    await ada.sees(m.table.sending())
    await club.open()
    await ada.sees(m.table.tricks_held(who="we", count=1, name=""))
    await expect(ada.page.get_by_text("Reconnecting…")).to_have_count(0)
    plays = (await club.state(ada.table)).game.hand.tricks.plays
    assert [played.seat for played in plays] == [2, 3, 0, 1, 3, 0, 1, 2]


async def test_keeping_the_joker_in_a_misere_is_questioned(dealt_in):
    ada, guests = await dealt_in(HEARTS, rules={"joker_nomination": True}, turn_seconds=120)
    await buy(ada, guests, "Misère")
    question = sentences(m.prompt.joker_warning(), m.table.joker_suit())
    await expect(ada.page.locator(":focus")).to_have_text(str(question))
    await expect(ada.page.locator(".prompt").get_by_role("timer")).to_be_visible()
    await check_every_size(ada)
    await ada.press("Menu")
    await expect(ada.page.get_by_role("dialog").get_by_role("timer")).to_be_visible()

    # Back closes the menu, and then the question.
    await ada.page.go_back()
    await expect(ada.page.get_by_role("dialog")).to_have_count(0)
    await ada.sees(str(question))
    await ada.page.go_back()
    await ada.sees(m.table.discard_these())
    await ada.sees(m.table.why_out(piles=False, count=1))
    await ada.confirm()
    await ada.press("Hearts")
    await guests[0].sees(joker_suit="H")
    await ada.page.evaluate("history.back()")
    await ada.page.wait_for_url("about:blank")


async def test_the_last_raise_sixteen_cards_what_a_bot_played_and_a_win(dealt_in):
    rules = {"kitty": 6, "last_raise": True}
    sixteen = as_json(deal(dealer=1, south="JH JD AH KH QH TH AS KS 5C 6C", rules=Rules(**rules)))
    ada, guests = await dealt_in(sixteen, rules=rules, pace="instant", browser=ON_A_PHONE)
    await buy(ada, guests, "7 hearts", discards=())
    await ada.sees(your_turn("auction", last_raise="same_suit"))
    await ada.bid("Pass")
    await expect(ada.page.locator(".hand button")).to_have_count(16)
    cards = await ada.page.locator(".hand button").evaluate_all(PLACES)
    assert len({top for top, _ in cards}) == 2 and min(width for _, width in cards) >= 36
    await check_every_size(ada)
    await ada.move("discard")

    await ada.press("Menu", "Let a bot play for me")
    await guests[3].sees(phase="play", to_act=3)
    await ada.page.reload()
    await expect(ada.page.locator(".news .chip")).to_have_count(1)
    await guests[1].do("offer", kind="concede")
    await answer(guests[3])
    await ada.sees(m.table.you_win())
    await ada.check_screen()


async def check_every_size(visitor, sizes=SIZES):
    found = {}
    for width, height in sizes:
        await visitor.page.set_viewport_size({"width": width, "height": height})
        found[width, height] = await visitor.page.evaluate(MISFITS)
    assert {size: misfits for size, misfits in found.items() if misfits} == {}


async def test_nothing_overlaps_or_is_cut_off_at_any_size_in_any_phase(club, visit):
    guests = {seat: await club.guest(name) for seat, name in LONG_NAMES.items()}
    deals = [
        HEARTS,
        as_json(
            deal(dealer=2, west="5S 6S 7S 5C 6C 7C 4D 5D 4H 5H", kitty="AS AC AD", south="8S", north="KS")
        ),
    ]
    settings = {"deals": deals, "hints": True, "turn_seconds": 120, "pace": "instant"}
    table = (await guests[0].do("table.create", **settings))["table"]
    for seat, guest in guests.items():
        await guest.do("table.join", table=table, seat=seat)
        await guest.do("table.ready")
    ada = await visit(f"/t/{table}", size=PHONE)
    await ada.sit("Ada")
    await ada.press("I’m ready")

    await buy(ada, guests, "9 no trumps", discards=())
    await expect(ada.page.locator(".hand button")).to_have_count(13)
    await check_every_size(ada)
    cards = await ada.page.locator(".hand button").evaluate_all(PLACES)
    assert len({top for top, _ in cards}) == 1 and min(width for _, width in cards) >= 24

    await ada.play(*KITTY)
    await ada.play("Joker")
    await ada.sees(m.table.joker_leads())
    await check_every_size(ada)
    await ada.check_screen()
    await ada.press("Clubs")
    await follow(guests, (3, 0))
    await ada.sees(str(m.form.many(value="C")), ".news")
    await expect(ada.page.locator(".trick li")).to_have_count(3)
    await check_every_size(ada)
    assert (await ada.page.locator(".trick .badge").bounding_box())["width"] >= 32

    await follow(guests, (1,))
    await ada.press("Menu", "Claim the rest")
    await ada.sees(CLAIM_CAUTION)
    await ada.press("Claim the rest")
    await answer(guests[1], guests[3])
    await ada.sees(m.result.hand_played(who="Ada", count=1, made=True, bid="9NT", tricks=10))
    await check_every_size(ada)

    for seat, bid in ((3, "OMIS"), (0, "PASS"), (1, "PASS")):
        await guests[seat].sees(to_act=seat)
        await guests[seat].do("bid", bid=bid)
    # The summary outlasts the deal, even at this pace.
    await ada.sees(your_turn("auction"))
    await ada.sees(m.table.kitty(), ".summary")
    await ada.press("Next hand", "Previous hand:")
    await ada.sees(m.table.discards(), "[role=dialog]")
    await ada.press("Close", "Hint")
    await ada.sees("Hint: ", ".table")
    await check_every_size(ada)
    await ada.check_screen()
    await ada.bid("Pass")
    await guests[3].sees(phase="exchange")
    await guests[3].do("discard", cards=["AS", "AC", "AD"])
    await guests[3].do("play", card="5S")
    await follow(guests, (0,))
    await ada.sees(m.table.sitting_out(), ".edge.right")
    await expect(ada.page.locator(".face-up")).to_have_count(0)
    await ada.play("8 of spades")
    await guests[0].sees(last_winner=0)
    await follow(guests, (0,))
    await expect(ada.page.get_by_role("img", name="’s cards: 7 of spades, 6 of spades")).to_be_visible()
    await expect(ada.page.locator(".face-up svg")).to_have_count(9)
    await ada.sees(your_turn())
    await check_every_size(ada)

    await guests[0].do("offer", kind="concede")
    await ada.sees(m.news.offered(name=LONG_NAMES[0], kind="concede", to_lose=False))
    await check_every_size(ada)
    await ada.check_screen()
    await ada.press("Concede")
    await ada.touch(ada.page.get_by_role("dialog").get_by_role("button", name="Concede"))
    await ada.sees(m.result.conceded(names=[LONG_NAMES[0], "Ada"]), ".summary")
    await check_every_size(ada)


async def test_a_hand_is_played_by_keyboard_alone_and_announced(dealt_in):
    ada, guests = await dealt_in(HEARTS)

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
    await keys("Joker", *["ArrowRight"] * 7, "Enter")
    # Picking a card must leave the focus on it, also once the page's effects have run.
    await ada.page.evaluate(AFTER_EFFECTS)
    await keys("[56] of clubs", "ArrowRight", "Enter", "ArrowRight", "Enter")
    await keys("4 of diamonds", "Shift+Tab")
    await keys("Discard", "Enter")
    await keys("Joker", "Enter", "Enter")
    await guests[3].sees(to_act=3)
    assert await ada.page.evaluate("document.getAnimations().length") == 0
    await follow(guests)
    await expect(ada.page.get_by_role("log")).to_contain_text("Ada wins the trick.")
    await keys("Jack of hearts", "Shift+Tab")
    await keys("Last trick", "Enter")
    await keys("Last trick", "Escape")
    await keys("Jack of hearts", "Enter")

    # An offer comes as she is about to play.
    play = await ada.button("Play").bounding_box()
    await guests[0].do("offer", kind="concede")
    await expect(ada.page.locator(".question").get_by_role("timer")).to_be_visible()
    await keys("Jack of hearts", "Enter")
    await ada.page.mouse.click(play["x"] + play["width"] / 2, play["y"] + play["height"] / 2)
    await ada.sees(m.table.offer_waits())
    await ada.button("Refuse").press("Enter")
    await guests[0].sees(offer=None, phase="play", trick=[])
    await keys("Jack of diamonds")

    for line in range(4):
        for guest in guests.values():
            await guest.do("chat", text=f"{line} " + "and so on " * 10)
    chat = ada.page.locator(".chat .lines")
    await expect(chat.locator("p:not(.happened)")).to_have_count(12)
    await expect(chat.locator("p").last).to_be_in_viewport()
    await chat.evaluate("box => new Promise(done => { box.onscrollend = done; box.scrollTop = 40; })")
    await guests[0].do("chat", text="Are you reading back?")
    await expect(chat).to_contain_text("Are you reading back?")
    assert await chat.evaluate("box => box.scrollTop") == 40
    await ada.check_screen()


async def test_a_newcomer_makes_no_slip_and_gets_reasons_the_last_trick_and_a_summary(dealt_in):
    ada, guests = await dealt_in(HEARTS, pace="relaxed", browser=ON_A_PHONE | WITH_MOTION)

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
    await buy(ada, guests, "7 hearts")
    await ada.sees(your_turn(leads=True))
    assert (await ada.hand())[:4] == ["JK", "JH", "JD", "AH"]
    await expect(ada.card("Jack of diamonds").locator(".badge")).to_be_visible()
    await bounce(ada.card("Ace of spades"))
    await ada.touch(ada.card("5 of clubs"))
    await ada.page.wait_for_timeout(DELIBERATE_MS)
    await ada.touch(ada.card("5 of clubs"))
    await guests[3].sees(to_act=3)
    await guests[3].do("play", card="AC")
    await follow(guests, (0, 1))
    await guests[3].do("play", card="9H")
    await follow(guests, (0, 1))
    await ada.sees(your_turn())
    await expect(ada.card("Ace of spades")).to_be_disabled()
    await ada.card("Ace of spades").tap(force=True)
    await ada.sees("You must follow hearts")
    contract, notice = [await ada.page.locator(part).bounding_box() for part in (".standing", ".notice")]
    assert notice["y"] >= contract["y"] + contract["height"]
    await expect(ada.page.locator(".left .won-tricks")).to_have_text("1")
    await ada.press("Last trick")
    await expect(ada.page.locator(".in-order bdi")).to_have_text(["Ada", "Wes", "Nora", "Eli"])
    await expect(ada.page.locator(".in-order b")).to_have_text(
        [str(m.table.led()), str(m.table.won_trick()), "", ""]
    )
    await ada.sees(m.table.last_trick_won(name="Wes"))
    await ada.check_screen()
    await ada.press("Close", "Menu", "Rules and glossary")
    await ada.sees("Follow suit", "[role=dialog] dl")
    await ada.check_screen()
    await ada.press("Close", "Menu", "Claim the rest")
    await ada.sees(CLAIM_CAUTION)
    await ada.press("Claim the rest")
    await answer(guests[1], guests[3])
    await expect(ada.page.get_by_role("heading", name="Ada made 7Hearts with 9 tricks")).to_be_visible()
    await ada.sees("1 trick at 10 each")
    await ada.check_screen()
    await ada.press("Next hand")
    await guests[0].sees(waiting_for=[0, 1, 3])
    await ada.press("Us")
    await ada.sees(m.table.sheet_note(names="Ada", outcome="made"), "[role=dialog]")
    await expect(ada.page.locator(".sheet .chip")).to_have_count(2 * len(KITTY))


async def test_take_backs_pauses_stand_ins_and_a_seat_asked_for(club, dealt_in, visit):
    ada, guests = await dealt_in(HEARTS)
    await ada.bid("6 spades")
    await guests[3].sees(to_act=3)
    await guests[3].do("bid", bid="7S")
    await guests[3].do("offer", kind="take_back")
    await ada.sees(m.news.offered(name="Wes", kind="take_back", to_lose=False))
    await answer(guests[0])
    await ada.press("Agree")
    await ada.sees(m.news.offer_closed(kind="take_back", why="accepted"), ".news")
    await guests[3].sees(to_act=3, offer=None)

    await ada.press("Menu", "Pause")
    await ada.sees(m.prompt.paused(by="Ada"))
    await ada.press("Resume", "Menu", "Let a bot play for me", "I’m back")
    await guests[0].until(lambda: guests[0].events("back"))

    await guests[3].close()
    await ada.sees(m.prompt.away(name="Wes"))
    tablet = await visit(f"/t/{ada.table}", size=TABLET)
    await tablet.press("Choose a seat", "Ask for Wes’s seat")
    await tablet.page.get_by_label("Your name").fill("Wes")
    await tablet.press("Go on")
    await guests[0].until(lambda: guests[0].events("seat_asked"))
    asker = guests[0].view["seats"][3]["asked_by"]["id"]
    await guests[0].do("table.answer_seat", seat=3, user=asker, accept=True)
    await tablet.sees(your_turn("auction"))


async def test_a_host_with_no_seat_removes_a_nuisance_and_takes_over_from_the_bot(club, visit):
    host, *players = [await club.guest(name) for name in ("Hal", "Nora", "Eli", LONG_NAMES[3], "Rex")]
    table = (await host.do("table.create", private=True, deals=[HEARTS], pace="instant"))["table"]
    for seat, player in enumerate(players):
        await player.do("table.join", table=table, seat=seat)
        await player.do("table.ready")
    # The longest line that the contract can have.
    for seat, bid in ((2, "10D"), (3, "PASS"), (0, "PASS"), (1, "PASS")):
        await players[seat].sees(to_act=seat)
        await players[seat].do("bid", bid=bid)
    identity = json.dumps({"format": 1, "value": {"token": host.token, "user": host.user}})
    kept = [{"name": "fivehundred.identity", "value": identity}]
    signed_in = {"origins": [{"origin": club.url, "localStorage": kept}]}
    hal = await visit(f"/t/{table}", url=club.url, size=(320, 568), storage_state=signed_in)
    await hal.press("Menu", "Pause", "Menu", "People", "Remove Rex", "Remove and ban")
    await players[3].until(lambda: players[3].messages("dismissed"))
    await hal.press("Let Rex back in", "Close")
    await hal.sees(m.news.readmitted(by="Hal", name="Rex"), ".news")

    await players[3].do("table.watch")
    await hal.press("Chat", "Mute, report or remove someone", "Remove Rex", "Remove They may")
    await players[0].until(lambda: players[0].events("spectator_removed"))
    await hal.check_screen()
    await hal.page.reload()
    await hal.sees(m.prompt.paused(by="Hal"))
    await check_every_size(hal)

    bot = players[0].view["seats"][3]["name"]
    await hal.press("Choose a seat", f"Take {bot}’s seat")
    await hal.sees(m.prompt.promised(holder=bot))
    await hal.press("Resume")
    await players[0].sees_seat(3, successor={"id": host.id, "name": "Hal"})
    await players[0].sees(paused=None)


async def last_to_sit(club, visit, dealt):
    """A phone in the last seat, which has bought the hand for seven hearts, and guests in the others."""
    players = len(dealt["hands"])
    guests = [await club.guest(name, protocol=2) for name in ("Nora", "Eli", "Wes", "Sam")[: players - 1]]
    deals = [dealt | {"dealer": players - 2}]
    made = await guests[0].do("table.create", deals=deals, private=True, rules={"players": players})
    for seat, guest in enumerate(guests):
        await guest.do("table.join", table=made["table"], seat=seat)
        await guest.do("table.ready")
    ada = await visit(f"/t/{made['table']}", **ON_A_PHONE)
    await ada.sit("Ada")
    await ada.press("I’m ready")
    await ada.bid("7 hearts")
    await follow(guests, range(players - 1))
    await ada.sees(your_turn("exchange"))
    await ada.move("discard")
    return ada, guests


async def test_the_contractor_of_five_calls_a_card_and_learns_the_partner_when_it_is_played(club, visit):
    pack = [rank + suit for suit in "SCDH" for rank in "23456789TJQKA"] + ["JK"]
    hands = [pack[seat:50:5] for seat in range(5)]
    ada, guests = await last_to_sit(club, visit, {"hands": hands, "kitty": pack[50:]})
    await ada.press("Spades", "Ace of spades")
    assert await ada.page.evaluate(MISFITS) == []
    await ada.confirm()
    await ada.sees(m.table.partner_hidden())
    await ada.play("6 of spades")
    await follow(guests, (0, 1))
    await expect(ada.page.locator(".trick li")).to_have_count(3)
    await check_every_size(ada, SIZES[:2])
    await guests[2].sees(to_act=2)
    await guests[2].do("play", card="AS")
    await ada.sees(m.table.partner_is(who="yours", name="Wes"))
    await ada.sees(m.table.tricks_held(who="you_two", count=0, name=""))


async def test_a_player_of_two_plays_from_the_hand_and_then_from_the_piles(club, visit):
    pack = [rank + suit for suit in "SCDH" for rank in "56789TJQKA"]
    piles = [[pack[at : at + 2] for at in range(start, start + 10, 2)] for start in (20, 30)]
    dealt = {"hands": [pack[:10], pack[10:20]], "piles": piles, "kitty": ["4D", "4H", "JK"]}
    ada, (nora,) = await last_to_sit(club, visit, dealt)
    await ada.play("Ace of clubs")
    await nora.move()
    await ada.sees(your_turn(source="piles"))
    assert await ada.page.evaluate(MISFITS) == []
    await ada.press("Ace of hearts, on a card face down")
    await ada.confirm()
    await nora.move()
    await ada.sees(your_turn(leads=True, source="piles"))
    await expect(
        ada.page.get_by_role("group", name="Your piles").get_by_role("button").last
    ).to_have_accessible_name("King of hearts")
