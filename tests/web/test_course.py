from playwright.async_api import expect

from fivehundred import Bid, Discard
from fivehundred_server.practice.course import steps


async def make(ada, move):
    if isinstance(move, Bid):
        await ada.bid(
            {Bid.PASS: "Pass", Bid.MISERE: "Misère"}.get(move) or f"{move.tricks} {move.trumps.label}"
        )
        return
    for card in move.cards if isinstance(move, Discard) else [move.card]:
        await ada.touch(ada.page.locator(f".hand [data-card='{card.value}']"))
    await ada.confirm()


async def test_a_newcomer_learns_on_a_phone_and_ends_in_a_game_with_hints(visit):
    ada = await visit(size=(320, 568))
    await ada.follow("I’m new")
    await ada.follow("Start")
    await ada.card("King of spades").tap(force=True)
    await ada.sees("You must follow clubs", ".hint")
    await ada.play("9 of clubs")
    await ada.sees("Right.", ".hint")
    await ada.press("Next")
    await ada.sees("Tricks 2/4")
    await ada.play("Ace of hearts")
    await ada.sees("Even an ace loses", ".hint")
    assert (await ada.page.locator(".trick li").first.bounding_box())["width"] >= 48
    await ada.check_screen()
    await ada.press("Show me")
    await ada.sees("The answer: 4 of hearts.", ".hint")

    await ada.go("/learn")
    await ada.follow("Go on")
    await ada.sees("Tricks 3/4")
    await ada.go("/learn/bidding-3")
    for step_id in ("bidding-3", "kitty-1", "kitty-2", "scoring-1"):
        await ada.sees(str(steps()[step_id].title))
        if isinstance(move := steps()[step_id].right[0], Bid):
            await expect(ada.page.locator(".bids .value").first).to_be_visible()
        await make(ada, move)
        await ada.sees("made 7" if step_id == "scoring-1" else "Right.")
        await ada.press("Next")

    await ada.go("/learn/partner-2")
    await ada.play("Ace of hearts")
    await ada.press("Next")
    await ada.sees("You are ready to play")
    played = ada.page.get_by_role("listitem").filter(has=ada.page.get_by_role("img", name="done"))
    await expect(played).to_have_text(["4. Bidding", "5. The kitty", "9. Your partner"])
    await ada.check_screen()
    await ada.page.set_viewport_size({"width": 360, "height": 640})
    await ada.press("Play your first game")
    await ada.sees("Not sure? Press Hint")
    await ada.sees("novice", ".seat")
    await ada.press("Menu")
    await ada.sees("no open misère")

    await ada.go("/")
    await expect(ada.page.get_by_role("link", name="Learn")).to_be_visible()
    await ada.press("Change")
    await ada.page.get_by_label("Seasoned").check()
    await ada.page.reload()
    await ada.press("Play now")
    await ada.sees("seasoned", ".seat")
