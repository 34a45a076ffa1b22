"""An operator beside a running server: one process on SQLite, and two on Redis."""

from contextlib import AsyncExitStack

import pytest

from fivehundred_server.admin.console import AdminError, NotRunning, SeveralMatch, console_of
from fivehundred_server.app import running
from fivehundred_server.clock import MINUTE
from fivehundred_server.protocol.operating import ListedTables
from fivehundred_server.protocol.refusals import BadRequest, NotFound, Stale, Unavailable
from tests.server.club import Club
from tests.server.tournaments.evening import Evening

QUICK = {"heartbeat": 50}


@pytest.fixture
async def hosted(backend):
    """A club, with its `console` and the `urls` of its processes."""
    club = Club(backend)
    await club.open(**QUICK)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(club.close)
        other = await stack.enter_async_context(running(club.config)) if backend.redis_url else club.server
        club.urls = (club.url, other.url)
        club.console = await stack.enter_async_context(console_of(club.config))
        yield club


async def test_tables_and_people_are_listed_from_every_process_and_a_table_is_closed(hosted):
    north, east = await hosted.game(2, urls=hosted.urls, private=True)
    await hosted.window(north, hosted.urls[1], watch=False)
    await hosted.guest("Idler", hosted.urls[1])
    assert [table.id for table in (await hosted.console.tables()).tables] == [north.table]
    assert [(each.user.name, each.connections, each.tables) for each in await hosted.console.online()] == [
        ("East", 1, [north.table]),
        ("Idler", 1, []),
        ("North", 2, [north.table]),
    ]

    await hosted.console.close_table(f" {north.table.upper()} ")
    await east.sees(outcome="abandoned")
    assert len(east.events("closed")) == 1
    assert (await hosted.console.tables()).tables == []
    with pytest.raises(Stale, match="over already"):
        await hosted.console.close_table(north.table)
    with pytest.raises(NotFound, match="no such table"):
        await hosted.console.close_table("zzzzzzzzzz")


async def test_a_tournament_is_not_taken_for_a_damaged_table(club):
    await Evening(club).open(0)
    async with console_of(club.config) as console:
        assert await console.tables() == ListedTables([], [], more=False)


async def test_a_removed_user_is_told_and_may_come_back_and_a_banned_one_loses_their_seat(hosted):
    north, east = await hosted.seated(2, urls=hosted.urls)
    watcher = await hosted.spectator(north.table, hosted.urls[1])
    for name, guest in (("east", east), ("WATCHER", watcher)):
        await hosted.console.remove(await hosted.console.find(name))
        await guest.hear_all()
        assert guest.messages("dismissed")[0]["id"] == "refusal.removed_by_operator"
        assert await guest.refused("chat", text="Still here") == "forbidden"
    assert (await hosted.state(north.table)).seats[1] is None
    await east.do("table.join", seat=1)

    assert await hosted.console.set_banned(await hosted.console.find("East"), True)
    assert (await hosted.state(north.table)).seats[1] is None
    await east.socket.eio.read_loop_task
    await hosted.console.set_banned(await hosted.console.find("East", banned=True), False)
    await (await hosted.window(east)).do("table.join", seat=1)
    assert await hosted.server.tables.gone_from(await hosted.state(north.table)) == []


async def test_an_announcement_reaches_everyone_once_and_newcomers_while_it_stands(hosted):
    early = [await hosted.guest("Early", url) for url in hosted.urls]
    await hosted.console.announce("Tea at\n\x1bnine", 2)
    late = await hosted.guest("Late", hosted.urls[1])
    await late.until(lambda: late.messages("notice"))
    await hosted.console.withdraw_announcement()
    await hosted.console.online()  # By which every process has read the orders again.
    later = await hosted.guest("Later")
    await hosted.console.online()
    for guest in (*early, late, later):
        await guest.hear_all()
        assert guest.messages("notice") == ([] if guest is later else [{"text": "Tea at nine"}])


@pytest.mark.parametrize(("text", "down_for", "told"), [(None, 1, 0), ("Tea", 1, 1), ("Tea", 5 * MINUTE, 0)])
async def test_news_of_a_restart_ends_with_it_and_other_news_when_its_time_is_up(club, text, down_for, told):
    await club.restart(**QUICK)
    async with console_of(club.config) as console:
        assert (text or "restart within 5 minutes") in await console.announce(text, 5)
    await club.restart(down_for)
    guest = await club.guest()
    await club.server.agent.announce()
    await guest.hear_all()
    assert len(guest.messages("notice")) == told


async def test_a_code_is_needed_on_every_process_until_it_is_dropped(hosted):
    code = await hosted.console.require_code(None)
    assert await hosted.console.members_link() in [f"{url}/?code={code}" for url in hosted.urls]
    for url in hosted.urls:
        assert (await hosted.api("GET /api/server", url=url))[1]["members_only"]
        assert (await hosted.api("POST /api/guests", url=url, name="Bo"))[0] == 403
        await hosted.guest("Bo", url, code=code)
    with pytest.raises(BadRequest, match="6 to 40"):
        await hosted.console.require_code("a-b-c ")
    await hosted.console.drop_code()
    assert await hosted.console.members_link() is None
    await hosted.guest()


async def test_a_name_finds_one_user_or_its_candidates_and_never_a_lookalike(club):
    sams = [await club.guest(name) for name in ("Sam", "sam")]
    await sams[0].do("table.create")
    neil, marked = await club.member("Neil"), await club.guest("Zoë")
    await club.api("POST /api/me/account", await club.guest("Other"), username="Zoe", password="long enough")
    async with console_of(club.config) as console:
        for typed in ("SAM", "Sam (2)"):
            with pytest.raises(SeveralMatch) as several:
                await console.find(typed)
            assert [each.user.id for each in several.value.candidates] == [sam.id for sam in sams]
        for typed in ("Nell", "NELL", "", "\x00"):
            with pytest.raises(AdminError):
                await console.find(typed)
        for typed, meant in ((" NEIL", neil), (sams[1].id, sams[1]), ("zoe (guest)", marked)):
            assert (await console.find(typed)).id == meant.id


async def test_with_the_server_stopped_a_ban_and_a_code_wait_for_it_and_nothing_else_does(club):
    north, east = await club.seated(2)
    await club.close()
    club.now += MINUTE
    async with console_of(club.config) as console:
        with pytest.raises(NotRunning):
            await console.remove(await console.find("North"))
        assert not await console.set_banned(await console.find("East"), True)
        await console.require_code("barleycorn")
    await club.open()
    await (await club.window(north)).until(lambda: not club.server.rooms[east.table].state.seats[1])
    assert club.server.invitation_code == "barleycorn"


async def test_the_wait_for_a_server_that_does_not_answer_ends_and_the_order_is_withdrawn(club, monkeypatch):
    monkeypatch.setattr("fivehundred_server.admin.console._ANSWER_SECONDS", 0.1)
    await club.restart(heartbeat=MINUTE)
    (north,) = await club.seated(1)
    async with console_of(club.config) as console:
        with pytest.raises(Unavailable, match="did not answer"):
            await console.close_table(north.table)
    await club.server.agent.announce()
    assert not (await club.state(north.table)).over
