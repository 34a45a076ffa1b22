from textual import events

from fivehundred import Bid, Rules
from fivehundred_cli.plain.prompts import lines_due
from fivehundred_cli.session.profile import Profile
from fivehundred_cli.updates import TableState
from fivehundred_cli.words.language import t
from fivehundred_words import m
from tests.deals import deal

MARKUP = "[bold]x[/] [@click=app.quit]y[/"


async def focus_dial(screen, name):
    screen.app.screen.query_one(f"#dial-{name}").focus()
    await screen.pilot.pause()


async def test_a_table_is_made_with_house_rules_that_are_remembered(person):
    ada = await person("Ada")
    async with ada.screen() as screen:
        await screen.see("No tables yet")
        await screen.press("n")
        await screen.click("anyone")
        await screen.see("no clock")
        await screen.click("Classic ›")
        await screen.see("Misère only over a seven")
        await screen.press("enter")
        await screen.see("Waiting for 3 more players")
        assert "Private" in screen.text
        assert "House rules: misère only over a seven" in screen.text
        assert f"{ada.url}/t/" in screen.text
    assert Profile.load(ada.profile.path).rules["preset"] == "australian"


async def test_a_conflict_keeps_the_form_open_and_the_rule_can_be_put_back(person):
    ada = await person("Ada")
    await ada.choose_rules("new zealand")
    async with ada.screen() as screen:
        await screen.click("House rules")
        await screen.see(t.rule_sets.name())
        for name in ("last_raise", "target"):
            await focus_dial(screen, name)
            await screen.press("left")
        await screen.press("enter")
        await screen.see(str(m.error.target_and_hands())[:30])
        assert not screen.app.screen.query_one("#dial-raise_to").display
        await screen.press("0", "enter")
        await screen.until(lambda: not ada.profile.rules["last_raise"])
    assert ada.profile.rules == Rules.of("new_zealand", last_raise=False).to_dict()


async def test_a_kept_set_is_chosen_beside_the_presets_and_renamed(person):
    ada = await person("Ada")
    ada.profile.keep_rules("[b]Nan", "classic,misere_rank:by_points,misere_value:130")
    async with ada.screen() as screen:
        await screen.click("House rules")
        await screen.see(t.rule_sets.name())
        await focus_dial(screen, "preset")
        await screen.press("left")
        await screen.until(lambda: screen.text.count("[b]Nan") == 2)
        await focus_dial(screen, "misere_value")
        await screen.see(str(m.rulebook.ranks_between(bid=Bid.MISERE, lower=Bid("6NT"), higher=Bid("7S"))))
        screen.app.screen.query_one("Input").value = "Gran"
        await screen.press("enter")
        await screen.until(lambda: ada.profile.rules)
    assert ada.profile.rules["misere_value"] == 130
    assert list(Profile.load(ada.profile.path).rule_sets) == ["Gran"]


async def test_quick_play_with_bots_and_back_to_my_table_from_the_lobby(person):
    ada = await person("Ada")
    async with ada.screen() as screen:
        await screen.click("Quick play")
        await screen.click("Fill with bots")
        await screen.see("Auction")
        await screen.press("escape", "l")
        await screen.see("★ Ada's table")
        await screen.click("Go back to it")
        await screen.see("Auction")


async def test_a_link_seats_you_and_a_wrong_id_says_so(person):
    ada, ben = await person("Ada"), await person("Ben")
    table = (await ben.client.send("table.create", private=True))["table"]
    async with ada.screen() as screen:
        for typed, outcome in (
            ("zzzzzzzz", "no such table"),
            ("http://cards.test/t/zzzzzzzz", "another server"),
            (f" {ben.invite(table.upper())}/ ", "1 Ada"),
        ):
            await screen.click("Join by link")
            await screen.see("Join a table")
            screen.app.focused.value = typed
            await screen.press("enter")
            await screen.see(outcome)


async def test_markup_in_names_and_chat_is_shown_as_typed(person):
    ada, other = await person("Ada"), await person("[red]B[/]")
    async with ada.screen(size=(140, 30)) as screen:
        await screen.see("No tables yet")
        await other.join((await other.client.send("table.create", name=MARKUP))["table"])
        await screen.click(MARKUP)
        await screen.see("[red]B[/] and (empty)")
        await screen.click("Sit down")
        await screen.see("Waiting for 2")
        assert MARKUP in screen.lines[0]
        await other.send("chat", text="[b]hi[/b]")
        await screen.see("[red]B[/]: [b]hi[/b]")
        await screen.press("1")
        await screen.see("Mute [red]B[/]")
        await screen.click("Mute [red]B[/]")
        await screen.until(lambda: "Waiting for 2" in screen.text and "[b]hi" not in screen.text)
    assert Profile.load(ada.profile.path).muted == {other.user["id"]}


async def test_quick_play_ignores_remembered_rules_and_a_game_is_left_from_the_lobby(person):
    ada, ben = await person("Ada"), await person("Ben")
    await ada.choose_rules("australian")
    ben.table = await ben.quick_play()
    async with ada.screen() as screen:
        await screen.see("With my rules")
        assert "classic, 45 s a move, normal pace" in screen.text
        await screen.press("a", "a", "a")
        await screen.click("Fill with bots")
        await screen.see("Auction")
        assert [row["table"] for row in await ada.own_tables()] == [ben.table]
        await screen.press("escape", "l")
        await screen.click("Leave…")
        await screen.click(t.lobby.leave_table())
        await screen.until(lambda: "★ Ben" not in screen.text and "F I V E" in screen.text)
        assert await ada.own_tables() == []


async def test_a_table_closed_to_spectators_offers_its_free_seat(person):
    ada, ben = await person("Ada"), await person("Ben")
    await ben.create({"spectators": False})
    async with ada.screen() as screen:
        await screen.see("Sit down")
        await screen.press("w")
        await screen.click(t.action.sit(seat="South"))
        await screen.see("3 Ada")


async def test_a_refused_table_keeps_the_form_open_and_three_presses_make_one(person):
    ada = await person("Ada")
    async with ada.screen() as screen:
        await screen.click("New table")
        await screen.see("Make the table")
        await screen.press(*["down"] * 5, "right", "enter")
        await screen.see("with an account")
        assert ada.profile.rules is None
        await screen.press("right")
        for _ in range(3):
            screen.app.post_message(events.Key("enter", None))
        await screen.see("Waiting for 3")
        assert len(await ada.own_tables()) == 1


async def test_a_chosen_language_holds_at_once_for_the_servers_words_too_and_is_remembered(person):
    ada = await person("Ada")
    async with ada.screen() as screen:
        await screen.click(t.lobby.language())
        await screen.click(m.language.name().text("fr"))
        await screen.click(m.lobby.join_by_link().text("fr"))
        await screen.press(*"zzzzzzzz", "enter")
        await screen.see(m.refusal.unknown_table().text("fr")[:20])
    assert Profile.load(ada.profile.path).language == "fr"


async def test_play_now_is_one_press_against_the_remembered_level(person):
    ada = await person("Ada")
    async with ada.screen() as screen:
        await screen.click("Opponents: steady")
        await screen.click("novice")
        await screen.see("Opponents: novice")
        await screen.press("p", "p")
        await screen.see("Auction")
    (update,) = ada.client.tables.values()
    assert [seat.get("level") for seat in update["view"]["seats"]] == ["expert", "novice", None, "novice"]
    assert len(await ada.own_tables()) == 1
    assert Profile.load(ada.profile.path).opponents == "novice"


async def test_a_full_table_shows_what_its_host_changed_and_w_watches_it(person, four):
    await four(deal(), private=False, rules="australian, misere=off")
    async with (await person("Eve")).screen() as screen:
        await screen.see(t.lobby.changed_rules(changes=Rules.parse("australian, misere=off").changes))
        await screen.press("w")
        await screen.see(t.tui.watching())


async def test_the_host_goes_on_without_someone_who_is_away(person, monkeypatch):
    monkeypatch.setattr("fivehundred_server.tables.views.prompts._BRIEF_ABSENCE", 0)
    ada, ben = await person("Ada"), await person("Ben")
    ada.table = await ada.create({"private": True})
    await ben.join(ada.table)
    await ben.send("table.unwatch")
    await ada.until(lambda update: update["prompts"][-1]["kind"] == "absent")
    said = [text for line in lines_due(TableState(ada.update), is_choosing=False) for text in line.values()]
    assert t.plain.answer(label=t.action.go_on_without(name="Ben"), words="remove east for now") in said
    await ada.send("table.watch")
    async with ada.screen() as screen:
        await screen.click(t.action.go_on_without(name="Ben"))
        await screen.until(lambda: ada.update["view"]["seats"].count(None) == 3)
