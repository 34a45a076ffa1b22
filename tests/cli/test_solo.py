async def test_solo_picks_up_an_unfinished_game_until_told_otherwise(fivehundred):
    async def open_solo(*arguments):
        terminal = await fivehundred("solo", "--pace", "instant", *arguments)
        table = (await terminal.expect(r"^Table (\w+)"))[1]
        await terminal.expect("Your turn to bid")
        return terminal, (table, terminal.lines[-2:])

    first, position = await open_solo("--name", "Ada")
    status, errors = await (await fivehundred("solo")).finish()
    assert (status, len(errors.splitlines())) == (1, 1)
    assert "already open" in errors
    await first.kill()

    second, resumed = await open_solo()
    assert resumed == position
    assert await second.finish() == (0, "")

    third, (table, _) = await open_solo("--new", "--rules", "hands=1")
    assert table != position[0]
    third.type("pass")
    await third.play_to_the_end()
    assert await third.finish() == (0, "")
