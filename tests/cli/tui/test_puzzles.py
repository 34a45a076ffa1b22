async def test_the_lobby_leads_to_the_puzzle_of_the_day_and_then_to_another(person):
    ada = await person("Ada")
    async with ada.screen() as screen:
        await screen.click("Puzzles")
        await screen.see("Today’s puzzle")
        await screen.click("Show me")
        await screen.see("The answer")
        await screen.click("Next puzzle")
        await screen.see(f"Puzzle {(await ada.client.get('/api/puzzles/next'))['id']}")
        await screen.press("escape")
        await screen.see("Play now")
