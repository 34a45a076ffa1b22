"""A whole club night in real browsers and terminals. It is too heavy for every run, so name it to run it:

scripts/test tests/web/evening_of_fourteen.py
"""

import asyncio
from collections import Counter

import pytest

from fivehundred import verify
from tests.processes import ServerProcess
from tests.server.guests import http
from tests.web.browsing import PHONE


class InBrowser:
    def __init__(self, visitor):
        self.visitor = visitor

    async def play(self, number):
        await self.visitor.sees(f"round {number}, table")
        await self.visitor.page.keyboard.press("Shift")  # Any sign of life does for being ready.
        await self.visitor.play_to_the_end()


class InTerminal:
    def __init__(self, terminal):
        self.terminal = terminal

    async def play(self, number):
        await self.terminal.expect(f"^Round {number}: you are at table")
        self.terminal.type("ready")
        await self.terminal.play_to_the_end()


@pytest.mark.timeout(900)
async def test_fourteen_play_three_rounds_with_a_latecomer_a_leaver_and_a_killed_server(
    networked, visit, fivehundred
):
    with ServerProcess([*networked.flags, "--think", 0]) as server:
        options = "--rounds 3 --hands 1 --pace instant --clock 0 --name Dot --rules all_pass=no_trumps"
        director = await fivehundred("tournament", "new", "Friday", *options.split(), "--server", server.url)
        link, path, night = (await director.expect(r"^Players enter at (\S+(/n/(\w{9})))$")).groups()

        async def arrive(number):
            if number % 2:
                terminal = await fivehundred("join", link, "--name", f"Terminal {number}")
                await terminal.expect("^You are in")
                return InTerminal(terminal)
            visitor = await visit(path, url=server.url, size=PHONE)
            await visitor.page.get_by_label("Your name").fill(f"Phone {number}")
            await visitor.press("Enter")
            await visitor.sees("You are in")
            return InBrowser(visitor)

        async def play_round(number, players, meanwhile=None):
            await director.answer("start", f"^Round {number} has begun")
            found, *_ = await asyncio.gather(
                meanwhile or asyncio.sleep(0), *(p.play(number) for p in players)
            )
            await director.expect("^Type start to begin" if number < 3 else "^Final standings")
            return found

        async def kill_in_mid_hand():
            lines, seen = players[1].terminal.lines, len(players[1].terminal.lines)
            while not any(" plays the " in line for line in lines[seen:]):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            server.kill()
            await asyncio.to_thread(server.start)

        players = [await arrive(number) for number in range(13)]
        players.append(await play_round(1, players, arrive(13)))
        await play_round(2, players, kill_in_mid_hand())
        leaver = players.pop(0).visitor
        await leaver.follow("Standings")
        await leaver.press("Withdraw…", "Withdraw now")
        await leaver.sees("You have withdrawn")
        await play_round(3, players)

        _, whole = await http("GET", f"{server.url}/api/tournaments/{night}")
        rounds = [Counter(), Counter(), Counter()]
        for table in whole["tables"]:
            _, record = await http("GET", f"{server.url}/api/games/{table['table']}")
            game = verify(record)
            assert not any(by for line in game.sheet for *_, by in line.hand.moves)
            rounds[table["round"] - 1].update(
                {p["id"]: game.scores[n % 2] for n, p in enumerate(record["players"])}
            )
    people = [each["id"] for each in whole["entrants"] if not each["bot"]]
    expected = {user: sum(each.get(user, min(each.values())) for each in rounds) for user in people}
    assert len(people) == 14 and [sum(user in each for user in people) for each in rounds] == [13, 14, 13]
    assert {row["players"][0]: row["score"] for row in whole["standings"] if not row.get("bot")} == expected
    assert "traceback" not in server.log.lower()
