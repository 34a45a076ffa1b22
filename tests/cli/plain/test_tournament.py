async def test_an_evening_is_directed_and_played_in_plain_mode(fivehundred, invoke, server, tmp_path):
    options = "--rounds 3 --hands 1 --pace instant --clock 0 --minutes 20 --name Dot --server"
    dot = await fivehundred("tournament", "new", "Friday", *options.split(), server.url)
    link = (await dot.expect(r"^Players enter at (\S+/n/\w{9})$"))[1]
    zoe = await fivehundred("join", link, "--name", "Zoë Ng")
    await zoe.expect("^You are in. Dot will start the first round")
    await dot.expect("^In: Zoë Ng. That makes 1 entrant")
    await zoe.answer("start", "^Only the director")

    # The round finds a player who has gone to the lobby.
    await zoe.answer("lobby", r"^1\. \w{9}  Friday \(yours; taking entries; 1 entrant\)")
    await dot.answer("start", "^Round 1 has begun, at 1 table")
    await zoe.expect(r"^Round 1: you are at table 1 with \w+, against")
    await zoe.expect("^Time left in the round: 20 minutes")
    await dot.answer("announce Tea at \x1b[31mnine", "^Announcement: Tea at")
    await zoe.expect("^Announcement: Tea at")
    await dot.answer("add time 5 minutes", "added time.* 25 minutes")
    await dot.answer("tables", r"^Table 1: .*Zoë Ng.*\. Not started\.$")
    zoe.type("ready")
    await zoe.play_to_the_end()
    await zoe.expect("^You are back at Friday")
    await zoe.expect("^You are 1st of 1")
    assert "rematch" not in zoe.output
    assert "\x1b" not in zoe.output

    await dot.expect("^Type start to begin round 2")
    await dot.answer("correct table 2 10 20 Oops", "^Round 1 has no table 2")
    await dot.answer(
        "correct table 1 -70 to -70: Both revoked", "is corrected to .* −70, .* −70: Both revoked"
    )
    await zoe.expect("^You are 1st of 1, on -70")
    await dot.answer("set minutes=0 rounds=two", "^rounds must be a whole number")
    await dot.answer(
        "set minutes=off, rounds: 4", "^The settings are now: Progressive, 4 rounds of 1 hand, c"
    )
    await zoe.answer("withdraw", "^You have withdrawn")
    await zoe.answer("enter", "^Round 1 is over")
    assert await zoe.finish() == (0, "")

    await dot.answer("start", "^Round 2 has begun")
    zoe = await fivehundred("--server", server.url, "--name", "Zoë Ng")
    await zoe.expect("^Round 2: you are at table 1")
    await dot.answer("pause", "has paused")
    await dot.answer("resume", "has resumed")
    await zoe.answer("ready", "^Your turn")
    await dot.answer("end table 1", "^Table 1 is ended")
    await zoe.expect("The director has ended this game")
    stopped = [line.split()[1].rstrip(":") for line in zoe.lines if line.startswith("Table ")][-1]
    await dot.expect("^Type start to begin round 3")
    await dot.answer("remove zoe", "^Zoë Ng is removed")
    await zoe.expect("^The director has removed you")
    await dot.answer("add nobody", "no such player")
    await dot.answer("add ZOE NG", "^In: Zoë Ng")
    await dot.answer("hand over to Zoë", "^Zoë Ng is now the director")
    await zoe.answer("finish", "Type finish now")
    await zoe.answer("finish now", "^Final standings. 1st: Zoë Ng, -70")
    await zoe.answer("again", "^Players enter at")
    await dot.expect("^The next night is open")
    await dot.answer("next night", "^You are in. Zoë Ng will start")

    async def printed(*arguments):
        result = await invoke("--server", server.url, "--name", "Zoë Ng", *arguments)
        return result.stdout + result.stderr

    csv, record = tmp_path / "standings.csv", tmp_path / "game.json"
    assert await printed("tournament", "standings", link, "--csv", csv) == ""
    assert csv.read_bytes().startswith(b"\xef\xbb\xbf")
    assert "Zoë Ng" in csv.read_text()
    assert "exists already" in await printed("tournament", "standings", link, "--csv", csv)
    assert "1st: Zoë Ng, 100 from 1 night" in await printed("tournament", "ladder", link)
    assert "Only a duplicate" in await printed("tournament", "hands", link)
    assert "ends in /n/" in await printed("tournament", "standings", stopped)
    assert "Friday: 1st of 1, scoring -70\n" in await printed("history")
    await printed("export", stopped, "--output", record)
    assert "Every move is legal" in await printed("verify", record)
    assert "Time or the director stopped play. The game was tied." in await printed("replay", record)
