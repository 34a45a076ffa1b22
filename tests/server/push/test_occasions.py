"""The notices for an invite and a round."""

from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.tournaments.runtime import round_notices
from fivehundred_words import m
from tests.server.push.test_sending import another_process
from tests.server.sockets.test_partners import four_who_have_played
from tests.server.tournaments.evening import Evening, latest


async def until_gone(club, *guests):
    for guest in guests:
        await guest.close()
    while any(club.server.connections.count(guest.id) for guest in guests):
        await club.api("GET /api/server")


async def test_an_invite_is_pushed_once_to_a_partner_who_is_not_connected(club, push):
    north, east, south, west = await four_who_have_played(club)
    here, away = await push.subscribe(east), await push.subscribe(south, "fr")
    await until_gone(club, south, west)
    table = (await north.do("table.create", name="Again", seat=0))["table"]
    reached = [
        (await north.do("table.invite", table=table, user=each.id))["reached"]
        for each in (east, south, south, west)
    ]
    assert reached == [True, True, True, False]
    (notice,) = await away.received()
    assert (notice["title"], notice["body"]) == (m.invite.to_play(name="North").text("fr"), "Again")
    assert (notice["path"], await here.received()) == (f"/t/{table}", [])


async def test_a_round_is_pushed_to_whoever_watches_on_no_process(either_club, push, monkeypatch):
    club = either_club
    night = await Evening(club).open(4, name="Tuesday")
    here, there, away, _ = night.players
    phones = [await push.subscribe(each) for each in (here, there, away)]
    await until_gone(club, there, away)
    async with another_process(club) as other:
        there = await club.window(there, other.url, watch=False)
        await there.do("tournament.watch", tournament=night.id)
        (table,) = await night.start()
        await phones[2].asked.wait()
        await other.sender.until_idle()
        assert [await phone.received() for phone in phones[:2]] == [[], []]
    (notice,) = await phones[2].received()
    away = await club.window(away, watch=False)
    await away.do("tournament.watch", tournament=night.id)
    assert (notice["title"], notice["path"]) == ("Tuesday", f"/t/{table['table']}")
    assert notice["body"] == latest(away)["standing"]

    # With the archive down the round starts all the same, and its notice follows.
    async def down(_):
        raise Unavailable

    await away.do("tournament.unwatch", tournament=night.id)
    await night.direct("end_table", table=table["table"])
    await night.until(lambda whole: whole["status"] == "between")
    phones[2].asked.clear()
    monkeypatch.setattr(round_notices, "_RETRY_SECONDS", 0.01)
    monkeypatch.setattr(round_notices, "_MOST_ATTEMPTS", 10_000)
    with monkeypatch.context() as patch:
        patch.setattr(club.server.notices, "subscribers", down)
        (table,) = await night.start()
    await phones[2].asked.wait()
    assert [notice["path"] for notice in await phones[2].received()] == [f"/t/{table['table']}"]
