import json
import re

from fivehundred_words import m


async def test_solo_picks_up_an_unfinished_game_until_told_otherwise(fivehundred, invoke):
    async def open_solo(*arguments):
        terminal = await fivehundred("solo", "--pace", "instant", *arguments)
        table = (await terminal.expect(r"^Table (\w+)"))[1]
        await terminal.expect("Your turn to bid")
        return terminal, (table, terminal.lines[-2:])

    first, position = await open_solo("--name", "Ada")
    assert "your partner, expert bot" in first.output
    assert first.output.count("steady bot") == 2
    await first.answer("repeat", "Your turn to bid")
    assert first.lines[-2:] == position[1]
    hint = (await first.answer("hint", r"^Hint: [\w ]+\. \w")).string
    for again in ("Repeat.", "r"):
        assert (await first.answer(again, ".")).string == hint
    await first.answer("repeat 2", "^Hint")
    assert first.lines[-2:] == [position[1][-1], hint]
    await first.answer("repeat 0", "from 1 to 200")
    for only in (["--solo"], []):
        assert (await invoke("history", *only)).output == "No solo game has been finished yet.\n"
    status, errors = await (await fivehundred("solo")).finish()
    assert (status, len(errors.splitlines())) == (1, 1)
    assert "already open" in errors
    await first.kill()

    second, resumed = await open_solo()
    assert resumed == position
    assert await second.finish() == (0, "")

    status, errors = await (await fivehundred("solo", "--new", "--partner", "wizard")).finish()
    assert (status, errors) == (
        1,
        "There is no level of bot “wizard”. Choose novice, steady, seasoned or expert.\n",
    )

    third, (table, _) = await open_solo(
        "--new", "--rules", "hands=1", "--partner", " Steady", "--opponents=novice"
    )
    assert re.findall(r"(\w+) bot\b", third.output) == ["steady", "novice", "novice"]
    assert table != position[0]
    third.type("pass")
    await third.play_to_the_end()
    assert await third.finish() == (0, "")

    listed = await invoke("history")
    assert listed.exit_code == 0 and listed.output.startswith("Solo games\nAda: won ")
    assert f"{table}  " in listed.output
    assert str(m.replay.hand_number(hand=1)) in (await invoke("replay", table.upper())).output
    assert "Every move is legal" in (await invoke("verify", table)).output
    assert json.loads((await invoke("export", table)).output)["id"] == table


async def test_players_is_checked_with_the_rules_and_is_not_remembered(invoke):
    six = await invoke("solo", "--players", 6, "--rules", "teams=3, no slam")
    assert six.output.count(" bot") == 5
    assert six.output.count("your partner") == 1
    four = await invoke("solo", "--new")
    assert four.output.count(" bot") == 3
    assert "slam" in four.output
