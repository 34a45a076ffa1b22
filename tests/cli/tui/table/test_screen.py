from fivehundred_cli.session.profile import Profile
from fivehundred_cli.words.language import t
from tests.cli.tui.conftest import YOUR_BID, YOUR_DISCARD, YOUR_LEAD, to_bid, yours
from tests.deals import deal

# North's hearts take every trick. The kitty is what she throws away.
HEARTS = deal(north="JK JH JD AH KH QH TH 9H 8H 7H", kitty="5S 6S 7S")
KITTY = ["5S", "6S", "7S"]


async def win_auction(people, bid, discards=None):
    await people[0].move("bid", bid=bid)
    for other in people[1:]:
        await other.move("bid", bid="PASS")
    if discards:
        await people[0].move("discard", cards=discards)


async def play_any(*people):
    for each in people:
        await each.until(lambda update: update["you"]["legal"])
        await each.move("play", card=each.update["you"]["legal"]["cards"][-1])


async def test_a_game_by_keys_from_the_bid_to_the_rematch(four):
    ada, *others = await four(HEARTS, rules={"hands": 1})
    async with ada.screen() as screen:
        await screen.see(YOUR_BID)
        await screen.press("7", "h")
        await screen.see(t.tui.bid_for(bid="7♥", value=200))
        await screen.press("enter")
        for other in others:
            await other.move("bid", bid="PASS")
        await screen.see(YOUR_DISCARD)
        assert screen.text.count("kitty") == len(KITTY)
        await screen.press("s", "space", "s", "space", "s", "space", "enter")
        await screen.see(YOUR_LEAD)
        await screen.press("j", "enter")
        await play_any(*others)
        await screen.see(t.tui.tricks_of(tricks=1, needed=7))
        await screen.press("escape", "c", "y")
        for defender in others[::2]:
            await defender.until(lambda update: update["view"].get("offer"))
            await defender.send("answer", offer=defender.update["view"]["offer"]["id"], accept=True)
        await screen.see(t.result.won(names=["Ada", "Cy"], count=2))
        await screen.see(t.result.last_hand(hands=1))
        await screen.press("tab")
        await screen.see(t.common.score_sheet())
        assert "Ada made 7♥" in screen.text
        assert "+250" in screen.text
        await screen.press("escape", "a")
        await screen.see("Games won: Ada 1, Ben 0, Cy 1, Di 0")


async def test_by_mouse_a_misere_warns_of_the_joker_and_a_led_joker_names_a_suit(four):
    ada, ben, cy, di = await four(HEARTS)
    async with ada.screen() as screen:
        await screen.click("Misère 250")
        await screen.click("Misère 250")
        for other in (ben, cy, di):
            await other.move("bid", bid="PASS")
        await screen.see(YOUR_DISCARD)
        for card in KITTY:
            await screen.click_spot("hand", card)
        await screen.click("Discard")
        await screen.see("In a misère the joker wins")
        await screen.click(t.tui.keep_joker(may_name=False))
        await screen.see(YOUR_LEAD)
        await screen.click_spot("hand", "JK")
        await screen.click_spot("hand", "JK")
        await screen.click("Clubs")
        await ben.until(lambda update: update["view"]["trick"])
        assert ben.update["view"]["trick"] == [{"seat": 0, "card": "JK", "suit": "C"}]
        await screen.see("★♣")


async def test_the_joker_is_nominated_with_the_discard(four):
    people = await four(HEARTS, rules={"joker_nomination": True})
    await win_auction(people, "7NT")
    async with people[0].screen() as screen:
        await screen.see(YOUR_DISCARD)
        await screen.press("s", "space", "s", "space", "s", "space", "enter", "d")
        await screen.see(t.tui.trumps(joker_suit="D"))


async def test_a_move_picked_for_one_turn_is_never_made_in_a_later_one(four):
    people = ada, *others = await four(HEARTS)
    await win_auction(people, "7NT", KITTY)
    async with ada.screen() as screen:
        await screen.see(YOUR_LEAD)
        await screen.press("j", "enter")
        await screen.see(t.table.joker_leads())
        # She plays from another window, and wins the lead again, while this one still asks for a suit.
        await ada.move("play", card="AH")
        await play_any(*others)
        await screen.see(t.tui.tricks_of(tricks=1, needed=7))
        await screen.press("s")
        await screen.until(lambda: screen.app._notifications)
        await screen.press("enter", "enter")
        assert ada.update["view"]["trick"] == []
        assert len(ada.update["you"]["hand"]) == 9


async def test_a_finished_trick_stays_up_while_the_next_is_led(four):
    people = ada, ben, cy, di = await four(HEARTS)
    await win_auction(people, "7H", KITTY)
    await play_any(ada, ben, cy)
    await di.until(lambda update: update["you"]["legal"])
    await di.client.close()
    await di.client.connect()
    await di.send("table.watch")
    async with di.screen(linger=1000) as screen:
        await screen.see(yours("play", leads=False))
        await screen.press("right", "enter")
        await screen.see(t.tui.trick_won(own=False, name="Ada"))
        await ada.move("play", card="JK")
        await screen.until(lambda: di.update["view"]["trick"])
        assert "7♥ " in screen.text
        assert "Joker" not in screen.text


async def test_an_open_misere_is_shown_and_a_claim_can_be_refused(four):
    low = "4H 5H 6H 4D 5D 6D 5C 6C 5S 6S"
    people = ada, ben, _, di = await four(deal(north=low, east="AS", kitty="JK AH AD"))
    await win_auction(people, "OMIS", ["JK", "AH", "AD"])
    await ada.move("play", card="5S")
    await ben.move("play", card="AS")
    await play_any(di)
    async with ben.screen() as screen:
        await screen.see(t.tui.last_trick())
        assert t.tui.shows(name="Ada") in screen.text
        assert "4♦" in screen.text
        await ada.until(lambda update: update["view"]["last_trick"])
        await ada.send("offer", turn=ada.update["view"]["turn"], kind="claim")
        await screen.see(t.news.offered(name="Ada", kind="claim", to_lose=True))
        await screen.click(t.action.refuse())
        await screen.see(YOUR_LEAD)


async def test_a_relaxed_table_waits_for_you_to_go_on(four):
    people = await four(HEARTS, pace="relaxed")
    for each in people:
        await each.move("bid", bid="PASS")
    async with people[0].screen() as screen:
        await screen.see(t.result.nobody_bid())
        await screen.click(t.action.go_on())
        await screen.see(t.prompt.reading(names=["Ben", "Cy", "Di"]))


async def test_pausing_standing_in_and_giving_a_seat_to_a_newcomer(four, person):
    ada, ben, *_ = await four(HEARTS, pace="relaxed")
    async with ada.screen() as screen:
        await screen.see(YOUR_BID)
        await screen.press("escape", "p")
        await screen.click(t.action.resume())
        await screen.see(YOUR_BID)
        await screen.press("p", "enter")
        await ben.send("table.unwatch")
        await screen.click(t.action.stand_in(name="Ben"))
        await screen.see(t.tui.held_by_bot(open=False))
        phone = await person("Benny")
        await phone.join(ada.table, "table.watch")
        async with phone.screen() as second:
            await second.click(t.tui.way_in(free=False))
            await second.click(t.action.ask_seat(holder="Ben"))
            await second.see(t.prompt.asked(holder="Ben")[:30])
        await screen.see(t.prompt.seat_request(name="Benny", holder="Ben", playing=True))
        await screen.press("y")
        await phone.until(lambda update: update["you"])
        assert phone.update["you"]["seat"] == 1


async def test_a_spectator_takes_an_open_seat_and_is_sent_to_the_lobby_when_barred(four, person):
    ada, ben, *_ = await four(HEARTS, private=False)
    eve, fay = await person("Eve"), await person("Fay")
    await fay.join(ada.table, "table.watch")
    async with fay.screen() as screen:
        await screen.see("Watching")
        await ada.send("table.configure", spectators=False)
        await screen.see("F I V E")
    await ada.send("table.configure", spectators=True)
    await ben.send("table.leave")
    await eve.join(ada.table, "table.watch")
    async with eve.screen() as screen:
        await screen.click(t.tui.way_in(free=True))
        await screen.click("with Di")
        await screen.see(t.prompt.promised(holder=ada.update["view"]["seats"][1]["name"]))


async def test_the_host_changes_seats_removes_a_bot_and_changes_the_settings(person):
    ada = await person("Ada")
    await ada.join((await ada.client.send("table.create"))["table"])
    async with ada.screen() as screen:
        await screen.click("2 East")
        await screen.click(t.action.move(seat="East"))
        await screen.see("2 Ada")
        await screen.press("1", "b")
        await screen.click("Novice: ")
        await screen.see("✓ novice")
        await screen.press("1", "x")
        await screen.see("1 North")
        await screen.press("e")
        await screen.click("normal")
        await screen.press("enter")
        await screen.see("Relaxed pace")
        await screen.press("t", "h", "f", "enter")
        await screen.see("Ada: hf")
        await screen.press("r")
        await screen.click("Glossary")
        await screen.see("Bower")


async def test_your_turn_flags_the_title_and_rings_if_you_ask(four):
    ada, ben, *_ = await four(HEARTS)
    async with ben.screen() as screen:
        rings = []
        screen.app.bell = lambda: rings.append(screen.app.title)
        await screen.see(to_bid("Ada"))
        await screen.press("escape", "b")
        assert screen.app.title == "Five Hundred"
        await ada.move("bid", bid="PASS")
        await screen.until(lambda: rings)
        assert rings == ["● Your turn · Five Hundred"]
    assert Profile.load(ben.profile.path).bell


async def test_the_demo_leaves_by_itself_after_the_game(four):
    ada, _, cy, _ = await four(HEARTS)
    await ada.until(lambda update: update["you"]["legal"])
    await ada.send("offer", turn=ada.update["view"]["turn"], kind="concede")
    async with cy.screen(leave_after_game=True) as screen:
        await screen.see(t.news.offered(name="Ada", kind="concede", to_lose=False))
        await screen.press("y", "g")
        await screen.until(lambda: screen.app.return_code == 0)


async def test_any_size_of_window_can_be_drawn(four):
    people = await four(HEARTS)
    await win_auction(people, "7H")
    async with people[0].screen() as screen:
        for size in ((200, 60), (60, 20), (10, 4), (80, 24)):
            await screen.pilot.resize_terminal(*size)
            await screen.until(lambda size=size: (len(screen.lines[0]), len(screen.lines)) == size)
        await screen.see(YOUR_DISCARD)


async def test_a_take_back_then_a_stand_in_and_back_then_leaving(four):
    ada, ben, _, di = await four(HEARTS)
    async with ada.screen() as screen:
        await screen.see(YOUR_BID)
        assert "Hint" not in screen.text
        await screen.press("6", "s", "enter")
        await screen.see(to_bid("Ben"))
        await screen.press("escape", "u")
        for opponent in (ben, di):
            await opponent.until(lambda update: update["view"].get("offer"))
            await opponent.send("answer", offer=opponent.update["view"]["offer"]["id"], accept=True)
        await screen.see(YOUR_BID)
        await screen.press("7", "h", "enter")
        await screen.see(to_bid("Ben"))
        assert ada.update["view"]["bids"] == [{"seat": 0, "bid": "7H"}]

        await ada.send("table.stand_in", seat=0)
        await screen.click(t.action.back())
        await screen.see(to_bid("Ben"))
        assert "stand_in" not in ada.update["view"]["seats"][0]

        await screen.press("escape", "x")
        await screen.click(f"y  {t.action.leave(playing=True)}")
        await screen.see("Play now")
        await ben.until(lambda update: update["view"]["seats"][0].get("open"))


async def test_a_hint_picks_the_move_and_leaves_it_to_the_player(four):
    ada, *others = await four(HEARTS, hints=True)
    async with ada.screen() as screen:
        await screen.see(YOUR_BID)  # Until then, the word is among the table's settings.
        await screen.click("Hint")
        await screen.see("Hint: ")
        assert ada.update["view"]["bids"] == []
        await screen.press("enter")
        for other in others:
            await other.move("bid", bid="PASS")
        await screen.see(YOUR_DISCARD)
        await screen.press("i")
        await screen.see("Hint: ")
        assert not screen.app._notifications  # One would cover the felt.
        await screen.press("enter")
        await screen.see(YOUR_LEAD)
        assert sorted(ada.update["you"]["discards"]) == KITTY


async def test_the_host_fills_the_table_at_a_level_and_turns_hints_on_and_off(person):
    ada = await person("Ada")
    await ada.join((await ada.client.send("table.create"))["table"])
    async with ada.screen() as screen:
        await screen.see("Hints")
        await screen.press("l")
        await screen.click("Expert: ")
        await screen.until(lambda: screen.text.count("✓ expert") == 3)
        await screen.press("e")
        await screen.click("only against bots")
        await screen.press("right", "enter")
        await screen.until(lambda: not ada.update["view"]["settings"]["hints"])


async def test_a_menu_left_open_does_not_remove_whoever_sat_down_since(person):
    ada, ben, cy = [await person(name) for name in ("Ada", "Ben", "Cy")]
    await ada.join((await ada.client.send("table.create"))["table"])
    await ben.join(ada.table, seat=1)
    async with ada.screen() as screen:
        await screen.see("2 Ben")
        await screen.press("2")
        await screen.see("Remove Ben")
        await ben.send("table.leave")
        await cy.join(ada.table, seat=1)
        await screen.press("x", "g", "enter")
        await screen.see("✓ ready")
        assert ada.update["view"]["seats"][1]["name"] == "Cy"


async def test_a_rated_table_offers_its_guest_host_neither_bots_nor_a_seat(person):
    ada = await person("Ada")
    await ada.join((await ada.client.send("table.create", rated=True))["table"], "table.watch")
    async with ada.screen() as screen:
        await screen.see("Settings")
        assert t.action.fill() not in screen.text
        assert t.action.join() not in screen.text
        assert ada.update["cannot_sit"] in screen.text


async def test_a_double_misere_passes_the_joker_on_and_both_must_lose(four):
    ada, ben, cy, di = await four(
        deal(south="JK 4H 5H 6H 4D 5D 6D 5C 6C 7C", kitty="5S 6S 7S"),
        rules={"double_misere": True, "misere_joker": "discarded"},
    )
    await ada.move("bid", bid="MIS")
    await ben.move("bid", bid="PASS")
    async with cy.screen() as screen:
        await screen.see(f"{t.tui.bid(bid='DMIS')} 500")
        await screen.press("2", "enter")
        for other in (di, ada):
            await other.move("bid", bid="PASS")
        await screen.see(t.tui.both_lose())
        await screen.press("s", "space", "s", "space", "s", "space", "enter", "space", "j", "space", "enter")
        await screen.see(t.table.your_discards(passed=True))
        await ada.until(lambda update: update["you"]["legal"])
        assert ada.update["you"]["legal"]["must_discard"] == ["JK"]


async def test_a_weak_hand_is_shown_for_a_redeal(four):
    ada, *_ = await four(
        deal(north="TS 9S 8S 7C 6C 5C TD 4D 5H 4H"), rules={"weak_hand": "redeal"}, pace="relaxed"
    )
    async with ada.screen() as screen:
        await screen.see(YOUR_BID)
        await screen.press("x", "enter")
        await screen.see("Ada      10♠  9♠  8♠  7♣  6♣  5♣ 10♦  4♦  5♥  4♥")


async def test_who_comes_back_is_told_what_a_bot_played(four):
    ada, *_ = people = await four(HEARTS)
    await win_auction(people, "7H", KITTY)
    await ada.send("table.stand_in", seat=0)
    await ada.until(lambda update: update["view"]["trick"])
    await ada.send("table.watch")
    async with ada.screen(size=(140, 30)) as screen:
        await screen.see(
            t.table.played_for_you(cards=t.form.index(value=ada.update["view"]["trick"][0]["card"]))
        )
