"""A game over days, with a terminal that is opened for each move."""

from functools import partial

from fivehundred_cli.words.language import t
from tests.server.club import LAYDOWN
from tests.server.conftest import club  # noqa: F401

LINK = "https://meet.example.org/Ours"


async def test_a_player_is_told_where_it_is_their_turn_and_what_they_missed(club, invoke, fivehundred):  # noqa: F811
    as_ada = ("--server", club.url, "--name", "Ada")
    ada = partial(invoke, *as_ada)

    async def visit(*arguments, typed):
        terminal = await fivehundred(*as_ada, *arguments)
        terminal.type(*typed)
        assert await terminal.finish() == (0, "")

    made = await ada("create", "Pair", "--clock", "3 days", "--call-link", LINK, "--players", 2)
    assert t.call.line(link=LINK) in made.output and t.slow.before_the_start(ready=False) in made.output
    east, south, west = others = [await club.guest(name) for name in ("Eli", "Sam", "Wes")]
    table = (await east.do("table.create", name="Cousins", slow=True, deals=[LAYDOWN]))["table"]
    for seat, guest in enumerate(others, 1):
        await guest.do("table.join", table=table, seat=seat)
        await guest.do("table.ready")
    await visit("join", table, typed=["ready", "7h"])
    for guest in others:
        await guest.do("bid", bid="PASS")
    await visit(typed=["5s 5c 4d", "joker"])
    for guest in (east, south, west):
        await guest.move()

    first, second = (await ada("tables")).output.splitlines()
    assert table in first and t.slow.your_turn() in first and "3 days" in second
    back = (await ada()).output
    assert t.slow.since_you_left() in back and t.slow.trick_line(plays="", name="Ada") in back
    assert t.plain.time_left(left=t.form.days(value=1)) in back
