"""The tournaments, daily deals and puzzle tries that a release leaves. Only `record.py` runs this.

Everyone plays in each finished round, and no score falls on a half, so later releases add them up alike.
"""

import asyncio

from tests.server.club import PASSWORD
from tests.server.guests import Guest, play_until
from tests.server.tournaments.evening import Evening

DAY = 24 * 60 * 60 * 1000


async def first_day(club):
    """A series' first night, with a correction, and a daily deal. Gives the evening and that try."""
    night = await Evening(club).open(5, name="Friday", byes=True, best=2)
    await night.play_round()
    table = (await night.play_round())["tables"][0]
    scores = [score + 70 if score == max(table["scores"]) else score - 70 for score in table["scores"]]
    await night.direct("correct", table=table["table"], scores=scores, note="From the paper sheet")
    night.next = (await night.direct("repeat"))["tournament"]
    return night, await _daily(club, await club.member("Early"))


async def second_day(club, series):
    """Gives each tournament's id and users by name, with its director first."""
    nights = {"corrected": _described(series)}
    series.id = series.next
    series.director, *series.players = [
        await club.window(guest, watch=False) for guest in (series.director, *series.players)
    ]
    for guest in series.players:
        await guest.do("tournament.enter", tournament=series.id)
    await series.direct("configure", name="Friday again", byes=False)
    await series.play_round()
    await series.direct("finish")
    nights["finished_early"] = _described(series)
    for make in (_out_of_time, _duplicate, _untidy, _between_rounds, _entering):
        nights[make.__name__[1:]] = _described(await make(club))
    return nights


async def daily_tries(club):
    """One is finished and ranked, and a guest's is in its last hand."""
    return {
        "daily_finished": await _daily(club, await club.member("Prompt")),
        "daily_unfinished": await _daily(club, await club.guest("Slow"), hands=3),
    }


async def puzzle_tries(club):
    """Gives the user, who has solved a puzzle that a guest was shown the answer to, and failed others."""
    solver, cheat = await club.member("Puzzler"), await club.guest("Peeker")
    for solves in (True, False, True):
        path = f"/api/puzzles/{(await club.api('GET /api/puzzles/next?theme=duck', solver))[1]['id']}"
        legal = (await club.api(f"GET {path}"))[1]["position"]["you"]["legal"]["cards"]
        for card in legal:
            _, tried = await club.api(f"POST {path}/tries", cheat, move={"command": "play", "card": card})
            if tried["verdict"]["result"] == ("right" if solves else "wrong"):
                await club.api(f"POST {path}/tries", solver, move={"command": "play", "card": card})
                break
    return solver


def _described(night):
    return {"id": night.id, "users": [guest.id for guest in (night.director, *night.players)]}


async def _daily(club, user, hands=4):
    _, shown = await club.api("POST /api/daily", user, pace="instant")
    await user.do("table.watch", table=shown["you"]["table"])
    while True:
        await user.until(lambda: user.you["legal"] or user.view["phase"] == "over")
        if len(user.events("hand_scored")) >= hands:
            await club.api("GET /api/daily", user)
            return {"id": user.table, "users": [user.id]}
        await user.move()


async def _moves(night, table, count):
    players = await night.sit(table)
    await players[0].sees(phase="auction")
    for _ in range(count):
        await players[0].hear_all()
        await players[players[0].view["to_act"]].move()


async def _out_of_time(club):
    night = await Evening(club).open(4, name="Timed", rounds=1, hands=9, minutes=1)
    (table,) = await night.start()
    await _moves(night, table, 4)
    await club.wait(seconds=61)
    await play_until(night.players, "over")
    await night.until(lambda whole: whole["status"] == "over")
    return night


async def _duplicate(club):
    """In its second round, with one table's result sealed."""
    night = await Evening(club).open(8, "duplicate", name="Duplicate")
    await night.play_round()
    done, playing = await night.start()
    await night.play(done)
    await _moves(night, playing, 9)
    return night


async def _untidy(club):
    """Paused in its first round, after all that a director can do and all that can befall an entrant."""
    night = await Evening(club).open(8, name="Untidy", minutes=20, private=True)
    ended, playing = await night.start()
    await asyncio.gather(_moves(night, ended, 6), _moves(night, playing, 6))
    await night.direct("end_table", table=ended["table"])
    replaced, removed, guest, _ = night.at(playing)
    withdrawn, deleted, heir, _ = night.at(ended)
    await night.direct("substitute", user=replaced.id, by=(await night.arrive("Late")).id)
    await night.direct("remove", user=removed.id)
    await withdrawn.do("tournament.withdraw", tournament=night.id)
    await club.api("DELETE /api/me", deleted)
    await club.member("Regular")
    _, answer = await club.api("POST /api/sessions", guest, username="Regular", password=PASSWORD)
    night.players.append(await club.window(Guest(**answer), watch=False))
    night.players = [each for each in night.players if each not in (replaced, removed, deleted, guest)]
    await night.direct("add_time", minutes=5, key="once")
    await night.direct("announce", text="Supper at nine", key="supper")
    await night.direct("pause")
    await night.direct("hand_over", user=heir.id)
    night.director = heir
    return night


async def _between_rounds(club):
    night = await Evening(club).open(4, "round_robin", name="Round robin")
    await night.play_round()
    return night


async def _entering(club):
    """Two have chosen each other."""
    night = await Evening(club).open(1, "swiss", name="Swiss", rounds=1)
    partner = await night.arrive(**{"with": night.players[0].id})
    await night.players[0].do("tournament.enter", tournament=night.id, **{"with": partner.id})
    return night
