from fivehundred_cli.session.profile import Profile
from fivehundred_cli.words.language import t
from fivehundred_client import Message
from tests.cli.tui.conftest import to_bid
from tests.client.players import hear
from tests.deals import deal


async def test_the_host_chooses_partners_bans_a_nuisance_and_lets_them_back(person):
    ada, ben, cy, eve = [await person(name) for name in ("Ada", "Ben", "Cy", "Eve")]
    ada.table = await ada.create({"private": True})
    await ben.join(ada.table, seat=1)
    await cy.join(ada.table, seat=2)
    await eve.join(ada.table, "table.watch")
    async with ada.screen(size=(140, 24)) as screen:
        await screen.click(t.tui.partners())
        await screen.click(t.tui.swap(names=["Ben", "Cy"], partners=["Ben"]))
        await screen.see(t.news.swapped(by="Ada", names=["Ben", "Cy"]))
        assert screen.text.count("Ben sits") == 1
        await screen.press("escape", "r")
        await screen.click(t.tui.remove(name="Eve", role=t.table.role(role="watching")))
        await screen.click("For good")
        await screen.see(t.news.removed(by="Ada", name="Eve", ban=True))
        await screen.press("escape", "r")
        await screen.click(t.action.readmit(name="Eve"))
        await screen.see(t.news.readmitted(by="Ada", name="Eve"))
        await screen.press("s", "d")
        await screen.see("Ada draws for partners")


async def test_a_friend_is_asked_before_bots_fill_the_hosts_table(person):
    ada, ben = await person("Ada"), await person("Ben")
    await ben.join(await ada.create({"private": True}))
    async with ben.screen() as screen:
        await screen.click(t.action.fill())
        await screen.see(t.action.friends_may_come()[:30])
        assert ben.update["view"]["seats"].count(None) == 2
        await screen.click(f"y  {t.action.fill()}")
        await screen.see(t.prompt.not_ready(names=["Ada", t.prompt.you()]))


async def test_a_spectator_follows_a_private_rematch_under_the_operators_notice(four, person):
    ada, _, cy, _ = await four(deal())
    eve = await person("Eve")
    await eve.join(ada.table, "table.watch")
    async with eve.screen() as screen:
        await screen.see(to_bid("Ada"))
        notice = Message("notice", {"text": "Restart at [b]nine"})
        screen.app._receive(notice)
        await ada.until(lambda update: update["you"]["legal"])
        await ada.send("offer", turn=ada.update["view"]["turn"], kind="concede")
        await cy.until(lambda update: update["view"].get("offer"))
        await cy.send("answer", offer=cy.update["view"]["offer"]["id"], accept=True)
        await ada.send("table.rematch")
        await screen.click(t.table.watch_rematch())
        await screen.see("Waiting for Ben, Cy and Di")
        assert t.lobby.from_the_server(text="Restart at [b]nine") in screen.lines[0]
        await screen.press("exclamation_mark", "d")
        await screen.until(lambda: "Restart" not in screen.text)
        screen.app._receive(notice)
        assert not screen.app.current.notice


async def test_a_forced_card_is_played_and_an_invite_leads_from_the_lobby_to_the_table(four):
    ada, ben, cy, di = await four(
        deal(north="AS KS QS JK JH JD AH KH QH TH", east="5S 5C 6C 7C 8C 9C TC JC QC KC")
    )
    await ada.move("bid", bid="7H")
    for each in (ben, cy, di):
        await each.move("bid", bid="PASS")
    await ada.move("discard", cards=["QS", "QH", "TH"])
    async with ben.screen() as screen:
        await screen.see("Menu")
        await screen.press("escape")
        await screen.click(t.tui.forced(on=False))
        await ada.move("play", card="AS")
        await cy.until(lambda update: [play["card"] for play in update["view"]["trick"]] == ["AS", "5S"])
        assert Profile.load(ben.profile.path).play_forced
        await cy.send("offer", turn=cy.update["view"]["turn"], kind="concede")
        await ada.send("answer", offer=cy.update["view"]["offer"]["id"], accept=True)
        await ada.client.get(f"/api/games/{ada.table}")
        await screen.see(t.prompt.over())
        await screen.press("l")
        await screen.see("Quit")

        ada.table = await ada.create({"name": "[b]Again", "private": True})
        reached, _ = await ada.send_invite(ada.table, ben.user)
        assert reached
        await screen.see("Ada invites you to “[b]Again”")
        await screen.press("j")
        await screen.see(t.lobby.invite_friends())
        await screen.press("v")
        await screen.click("Cy: on now, 1 game")
        assert "Ada: on now" not in screen.text
        await screen.see("Cy has been told")
    assert (await hear(cy.client, "invite"))["table"] == ada.table
