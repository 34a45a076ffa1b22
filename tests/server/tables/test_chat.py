def texts(guest):
    return [line["text"] for line in guest.messages("chat")]


async def test_players_do_not_hear_spectators_while_the_game_is_on(either_club):
    (north,) = await either_club.game(1)
    watcher = await either_club.spectator(north.table)
    await watcher.do("chat", text="Lead a heart")
    await north.do("chat", text="Hello")
    await watcher.hear_all()
    assert (texts(north), texts(watcher)) == (["Hello"], ["Lead a heart", "Hello"])
    assert [line["text"] for line in (await either_club.window(north)).updates[0]["history"]["chat"]] == [
        "Hello"
    ]
    await north.do("offer", kind="concede")
    await either_club.wait(seconds=1)
    await watcher.do("chat", text="Bad luck")
    await north.until(lambda: texts(north) == ["Hello", "Lead a heart", "Bad luck"])


async def test_a_repeated_key_is_said_once(either_club):
    north, east = await either_club.seated(2)
    acks = [await guest.do("chat", text="Ready?", key="a b") for guest in (north, north, east)]
    assert [ack["id"] for ack in acks] == [1, 1, 2]
    assert [line["user"] for line in east.messages("chat")] == [north.id, east.id]


async def test_chat_stays_text_and_loses_its_escapes(club):
    (north,) = await club.seated(1)
    await north.do("chat", text="\ufeff[bold]x[/] \x1b[2J<b>\r\nmise\u0300re\u202e")
    assert texts(north) == ["[bold]x[/] [2J<b> misère"]
    assert await north.refused("chat", text=" \x00\u200b") == "bad_request"
    assert await north.refused("chat", text="x" * 501) == "bad_request"
    await north.do("chat", text="x" * 500)


async def test_a_stranger_cannot_chat_at_a_table(club):
    (north,) = await club.seated(1)
    assert await (await club.guest()).refused("chat", table=north.table, text="Psst") == "forbidden"
