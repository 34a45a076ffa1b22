from fivehundred.bots.protocol_adapter import command_for
from fivehundred_cli.session.daily import open_daily, table_of
from fivehundred_server.tables.model.daily import bot_move
from fivehundred_words import m
from tests.server.test_daily import known_cards, one_hand  # noqa: F401


async def test_the_finished_table_leads_to_the_result_which_can_be_copied(server, person, one_hand):  # noqa: F811
    ada = await person("Ada")
    ada.table = table_of(await open_daily(ada, pace="instant"))
    while True:
        await ada.until(lambda update: update["you"]["legal"] or update["view"]["phase"] == "over")
        if ada.update["view"]["phase"] == "over":
            break
        command, fields = command_for(bot_move((await server.tables.load(ada.table)).game))
        await ada.move(command, **fields)
    await ada.send("table.watch")
    async with ada.screen() as screen:
        await screen.see(" · House rules  ")  # They are too long to spell out in the header.
        await screen.click("See how you compare")
        await screen.see(str(m.daily.alone(score=50, ranked=False)))
        await screen.press("c")
        assert screen.app.clipboard.endswith("50%, unranked\n🟨 0 better than expert, 1 level, 0 worse")
