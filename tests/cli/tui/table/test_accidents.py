"""Nothing that cannot be undone lands under a key or a pointer, and nothing moves under the eye."""

from textual import events

from fivehundred_cli.words.language import t
from tests.cli.tui.conftest import YOUR_BID
from tests.deals import deal

DEAL = deal(north="JK JH JD AH KH QH TH 9H 8H 7H", kitty="5S 6S 7S")


async def propose_conceding(person):
    await person.until(lambda update: "concede" in update["you"].get("offers", ()))
    await person.send("offer", turn=person.update["view"]["turn"], kind="concede")


async def test_keys_and_clicks_meant_for_a_bid_do_not_answer_an_offer(four):
    ada, _, cy, _ = await four(DEAL)
    async with ada.screen(linger=1000) as screen:
        await screen.see(YOUR_BID)
        await screen.press("7", "h")
        await screen.see("Bid 7♥")
        bid_at = next(line.index("Enter Bid") for line in screen.lines if "Enter Bid" in line)
        await propose_conceding(cy)
        await screen.see(t.action.refuse())
        assert (
            next(line.index(t.action.refuse()) for line in screen.lines if t.action.refuse() in line) + 8
            < bid_at
        )
        await screen.press("n", "enter", "y")
        await screen.click(t.action.refuse())
        await ada.send("chat", text="after them")
        await screen.see("after them")
        assert ada.update["view"]["offer"]["waiting_for"] == [0]


async def test_conceding_is_asked_twice_and_then_told_by_name(four):
    ada, _, cy, _ = await four(DEAL)
    await propose_conceding(cy)
    async with ada.screen() as screen:
        await screen.see(t.action.refuse())
        await screen.press("y", "y", "enter")
        await screen.see(t.action.concede_caution())
        assert ada.update["view"]["phase"] == "auction"
        await screen.press("g")
        await screen.see(t.result.conceded(names=["Ada", "Cy"]))
        assert t.result.nobody_bid() not in screen.text
        await screen.press("w")
        await screen.see(t.lobby.invite_friends())
        view = ada.client.tables[screen.app.current.table]["view"]
        wins = {seat["name"]: won for seat, won in zip(view["seats"], view["wins"], strict=True)}
        assert wins == {"Ada": 0, "Ben": 1, "Cy": 0, "Di": 1}
        assert view["seats"][2]["name"] != "Cy"


async def test_a_menu_survives_enter_a_double_click_and_a_drag(person):
    ada = await person("Ada")
    ada.table = await ada.create({})
    async with ada.screen() as screen:
        await screen.see(t.tui.level())
        await screen.press("l")
        await screen.see("Novice: ")
        await screen.press("enter")
        menu = screen.app.screen
        items = menu.query_one("OptionList")
        items.post_message(
            events.Click(
                items,
                3,
                0,
                0,
                0,
                1,
                False,
                False,
                False,
                chain=2,
                style=menu.get_style_at(*items.region.offset),
            )
        )
        await screen.pilot.mouse_down("#heading")
        menu.post_message(events.Click(menu, 0, 0, 0, 0, 1, False, False, False))
        await screen.pilot.pause()
        assert screen.app.screen is menu
        await screen.press("down", "enter")
        await screen.see("✓ novice")


async def test_the_chat_stays_still_while_it_is_read_back(person):
    ada = await person("Ada")
    ada.table = await ada.create({})
    async with ada.screen() as screen:
        await screen.see(t.table.chat())
        panel = screen.app.current.chat_panel
        for number in range(130):
            panel.note(f"line {number}.")
        await screen.see("line 129.")
        await screen.press("pageup")
        await screen.until(lambda: "line 129." not in screen.text)
        reading = [line[-26:-1] for line in screen.lines[2:15]]
        for number in range(5):
            panel.note(f"later {number}")
            await screen.pilot.pause()
        assert [line[-26:-1] for line in screen.lines[2:15]] == reading
