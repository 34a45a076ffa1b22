from fivehundred_cli.session.profile import Profile


async def test_a_newcomer_is_corrected_keeps_their_place_and_ends_in_a_game(person):
    ada = await person("Ada")
    async with ada.screen() as screen:
        await screen.click("I’m new")
        await screen.click("Start")
        await screen.see("Tricks 1/4")
        await screen.click_spot("hand", "KS")
        await screen.see("Not allowed.")
        await screen.click("Show me")
        await screen.click("Next")
        await screen.see("Tricks 2/4")
        for _ in range(2):
            await screen.click_spot("hand", "AH")
        await screen.see("Try again.")
        await screen.press("escape")
        await screen.see("Go on")
        assert Profile.load(ada.profile.path).course_step == "tricks-2"

        await screen.click("Trumps")
        await screen.see("Trumps 1/2")
        await screen.press("s")
        await screen.see("Not allowed.")
        await screen.press("escape")
        await screen.click("Your partner")
        for title in ("Your partner 1/2", "Your partner 2/2"):
            await screen.see(title)
            await screen.press("i")
            await screen.click("Next")
        await screen.click("Play your first game")
        await screen.see("Auction")
        await screen.see("no open misère")
    assert Profile.load(ada.profile.path).lessons_done == {"partner"}
    assert [row["name"] for row in await ada.own_tables()] == ["Your first game"]
