import asyncio

from fivehundred_cli.tui.tournament.sheets import SHEETS
from fivehundred_cli.words.language import t
from tests.client.players import hear

QUICK = {"rounds": 2, "hands": 1, "pace": "instant", "turn_seconds": 0, "minutes": 20, "name": "Friday"}


async def test_a_player_enters_from_the_lobby_and_is_taken_to_each_table_and_back(person):
    dot, ada, ben = [await person(name) for name in ("Dot", "Ada", "[b]Ben")]
    night = (await dot.client.send("tournament.create", format="duplicate", **QUICK))["tournament"]
    director = await dot.tournaments.open(night)
    async with ada.screen() as screen:
        await screen.see(t.night.progress(status="entering", round=0, rounds=2))
        await screen.press("enter")
        await screen.see(t.night.entered(director="Dot"))
        await ben.tournaments.open(night, partner="ada")
        await screen.see(t.night.pair_asked(names="[b]Ben", count=1)[:12])
        await screen.press("p", "down", "enter")
        await screen.see(t.night.pair_agreed(name="[b]Ben")[:14])

        await director.send("start_round", round=1)
        await screen.see("you are at table")
        await screen.see("with [b]Ben, against")
        await screen.see(" left")
        await director.send("announce", text="Tea [b]soon")
        await screen.see("Tea [b]soon")
        table = ada.client.tournaments[night]["you"]["table"]
        await screen.press("escape", "n")
        await screen.see(t.night.go_to_table())
        await screen.press("g")
        await screen.see("I’m ready")
        await director.send("end_table", table=table)
        await screen.see(t.night.between(round=1, next=2))

        await screen.press("escape", "h")
        await screen.see(t.night.board(round=1, hand=1, top=0))
        await screen.press("escape", "escape", "x", "y")
        await screen.see(t.night.withdrawn())
        await screen.press("e")
        await screen.see(t.night.between(round=1, next=2))
        await screen.press("escape", "l")
        await screen.see("★ Friday")
        await director.send("start_round", round=2)
        await screen.see("Round 2: you are at table")


async def test_the_lobby_shows_an_invitation(person):
    dot, ada = [await person(name) for name in ("Dot", "Ada")]
    night = (await dot.client.send("tournament.create", format="swiss", private=True, **QUICK))["tournament"]
    await dot.client.send("tournament.add", tournament=night, user=ada.user["id"])
    async with ada.screen() as screen:
        await screen.see("invites you")
        await screen.press("enter")
        await screen.see(t.night.entered(director="Dot"))


async def test_the_director_picks_players_by_name_and_a_refusal_keeps_the_form(person):
    dot, *people = [await person(name) for name in ("Dot", "Ada", "Ben", "Zoë")]
    dot.table = night = (await dot.client.send("tournament.create", format="progressive", **QUICK))[
        "tournament"
    ]
    await dot.tournaments.open(night)
    await asyncio.gather(*(each.tournaments.open(night, enter=True) for each in people[:2]))
    async with dot.screen() as screen:
        await screen.see(t.lobby.players(count=2))
        assert "▄▄▄▄▄" in screen.text
        await screen.press("s")
        await screen.see(t.night.tables_playing(playing=1, count=1))
        await people[2].tournaments.open(night, enter=True)
        await screen.until(lambda: len(screen.app.current.followed.state["entrants"]) == 5)
        await screen.press("d", "u", "b", "e", "n", "enter")
        await screen.see(t.director.substitute_for(name="Ben"))
        await screen.press("z", "o", "e", "enter")
        await hear(people[2].client, "tournament", lambda whole: whole["you"])

        await screen.press("d", "x", "down", "enter", "y")
        await screen.see(t.director.start_round(round=2))
        await screen.press("d", "c", "down", "enter", "7", "0", "enter")
        await screen.see("A note")
        await screen.press("down", "down", "O", "k", "enter")
        await screen.see(t.night.announcement(text=""))
        await screen.press("1")
        await screen.see(t.night.standings(status="between", round=1))
        await screen.press("2")
        await screen.see("70 to 0")
        await screen.press("d", "e", "down", "down", "down", "9", "0", "enter")
        await screen.see(t.night.header(progress="", state="break", time="1:"))


def test_every_list_fits_80_columns_with_60_long_names_and_30_rounds():
    users = [f"u{number}" for number in range(60)]
    state = {
        "format": "swiss", "status": "between", "round": 30, "byes": [],
        "announcements": [{"text": "a " * 250}],
        "director": {"id": "u0", "name": "Dot"},
        "settings": {"cards": "online", "hands": 4, "summary": ["Swiss"], "scoring": "Wins."},
        "entrants": [{"id": user, "name": user + "x" * 36, "bot": False} for user in users],
        "tables": [
            {"table": str(n), "round": 30, "number": n + 1, "seats": users[4 * n : 4 * n + 4], "over": True,
             "started": True, "hands": 4, "scores": [-1200, 1000]}
            for n in range(15)
        ],
        "standings": [
            {"rank": n + 1, "players": users[2 * n : 2 * n + 2], "score": 60, "difference": -900,
             "rounds": [2] * 30, "how": ["played"] * 29 + ["bye"]}
            for n in range(30)
        ],
    }  # fmt: skip
    sheets = {name: make(state, "u59", 78) for name, make in SHEETS.items()}
    for sheet in sheets.values():
        assert sum(column.width for column in sheet.columns) <= 78
    own = [text for text, _ in sheets["standings"].lines[sheets["standings"].own]()]
    assert own == ["30", "u58xxxxxxxxx… & u59xxxxxxxxx…", "2", "2", "2b", "−900", "60"]
    first = [text for text, _ in sheets["tables"].lines["0"]()]
    assert (first[2], first[5]) == ("u0xxxx… & u2xxxx…", "−1,200 to 1,000")
