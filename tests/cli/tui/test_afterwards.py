from fivehundred_cli.words.language import t
from tests.deals import deal
from tests.server.archive.test_reviews import BLUNDER, coach  # noqa: F401
from tests.server.archive.test_stories import HANDS, HEADLINE, LOST, RUFFED
from tests.server.practice.overbidder import everyone_overbids


async def test_a_finished_game_leads_to_its_review_a_mistake_and_the_hand_again(four, coach, monkeypatch):  # noqa: F811
    everyone_overbids(monkeypatch)
    ada, _, cy, _ = await four(deal(north="JK JH JD AH KH QH TH 9H 8H 7H"))
    await ada.move("bid", bid="PASS")
    await ada.until(lambda update: update["view"]["to_act"] == 1)
    await ada.send("offer", kind="concede", turn=ada.update["view"]["turn"])
    await cy.until(lambda update: update["view"].get("offer"))
    await cy.send("answer", offer=cy.update["view"]["offer"]["id"], accept=True)
    coach.will(BLUNDER)
    await ada.send("table.watch")
    async with ada.screen() as screen:
        await screen.click("Review")
        await screen.see("Pass by Ada was a blunder")
        await screen.see("Held: joker A♥")
        await screen.press("escape", "p")
        await screen.see("Ada passes.")
        await screen.press("escape")
        await screen.click(t.tui.mistakes())
        await screen.see("Mistake 1 of 1")
        assert "Ten tricks" not in screen.text
        await screen.press("1", "0", "h", "enter")
        await screen.see("Ten tricks.")
        await screen.click("Finish")
        await screen.see("Puzzles: How high to bid")
        await screen.see("Overbidding")
        await screen.click("Play hand 1 again")
        await screen.see("Hand 1 again")


async def test_a_failed_contract_is_told_and_leads_to_the_line_that_makes_it(four, coach):  # noqa: F811
    ada, _, cy, _ = players = await four(deal(**HANDS))
    for player, call in zip(players, ("10H", "PASS", "PASS", "PASS"), strict=True):
        await player.move("bid", bid=call)
    await ada.move("discard", cards=HANDS["kitty"].split())
    for player, card in zip(players, RUFFED.split(), strict=True):
        await player.move("play", card=card)
    await ada.until(lambda update: update["view"]["to_act"] == 1 and update["view"]["tricks"] == [0, 1])
    await ada.send("offer", kind="concede", turn=ada.update["view"]["turn"])
    await cy.until(lambda update: update["view"].get("offer"))
    await cy.send("answer", offer=cy.update["view"]["offer"]["id"], accept=True)
    coach.will(LOST)
    await ada.send("table.watch")
    async with ada.screen() as screen:
        await screen.click(t.tui.mistakes())
        await screen.see(HEADLINE.format("Ada")[:30])
        await screen.press("v")
        await screen.see(t.story.press_l())
        await screen.press("l")
        await screen.see(HEADLINE.format("Ada")[:30])
        await screen.press("1")
        await screen.see(t.story.not_played()[:40])


async def test_a_rated_game_ends_with_the_change_of_rating(person):
    ada, ben = await person("Ada"), await person("Ben")
    for each in (ada, ben):
        await each.client.post(
            "/api/me/account", {"username": each.user["name"], "password": "a long passphrase"}
        )
    ada.table = await ada.create({"rated": True, "rules": {"players": 2}, "pace": "instant"})
    await ben.join(ada.table)
    for each in (ada, ben):
        await each.send("table.ready")
    await ben.until(lambda update: update["view"]["phase"] == "auction")
    async with ada.screen(size=(140, 30)) as screen:
        await ben.send("offer", kind="concede", turn=ben.update["view"]["turn"])
        await screen.see(t.result.won(names=["Ada"], count=1))
        own = (await ada.client.get(f"/api/games/{ada.table}/result"))["ratings"][ada.user["id"]]
        await screen.see(t.history.your_new_rating(rating=str(own["rating"]), change=own["change"]))
