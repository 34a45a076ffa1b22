"""The host's ways of dealing with a nuisance, and the operator's."""

from fivehundred_server.protocol.users import Person
from fivehundred_words import m
from tests.server.club import NAMES, Club, concede


async def test_a_ban_is_told_stops_chat_follows_to_the_rematch_and_can_be_undone(club):
    north, east = await club.game(2)
    await north.do("table.remove", seat=1, user=east.id, ban=True)
    await east.until(lambda: east.messages("dismissed"))
    assert east.events("removed") == [
        {"type": "removed", "seat": 1, "name": "East", "by": "North", "user": east.id, "ban": True}
    ]
    assert east.messages("dismissed")[0]["id"] == "refusal.banned" and north.view["seats"][1]["open"]
    await north.do("offer", kind="concede")
    await club.wait(seconds=1)
    north.table = (await north.do("table.rematch", ready=False))["table"]
    for table in (east.table, north.table):
        for command, fields in (("table.watch", {}), ("table.join", {}), ("chat", {"text": "Boo"})):
            assert await east.refused(command, table=table, **fields) == "forbidden"
    assert north.view["removed"] == [{"id": east.id, "name": "East"}]
    await north.do("table.readmit", user=east.id)
    await east.do("table.watch")
    assert north.events("readmitted") and "removed" not in north.view


async def test_a_banned_spectators_words_never_reach_the_players(club):
    (north,) = await club.game(1)
    heckler, friend = await club.spectator(north.table), await club.spectator(north.table)
    await heckler.do("chat", text="Boo")
    await friend.do("chat", text="Well bid")
    await north.do("table.remove", user=heckler.id, ban=True)
    await north.do("offer", kind="concede")
    await club.wait(seconds=1)
    await north.until(lambda: north.messages("chat"))
    await north.do("table.watch")
    assert [line["text"] for line in north.messages("chat")] == ["Well bid"]
    assert [line["text"] for line in north.updates[-1]["history"]["chat"]] == ["Well bid"]


async def test_someone_removed_without_a_ban_watches_on_and_may_sit_again(club):
    north, east = await club.seated(2)
    await north.do("table.remove", seat=1, ban=False)
    assert (await east.do("table.join"))["seat"] == 1 and not east.messages("dismissed")


async def test_a_spectator_on_another_process_is_removed_from_a_rated_game_but_no_player_is(networked):
    club, other = Club(networked), Club(networked)
    await club.open()
    await other.open()
    players = [await club.member(name) for name in NAMES]
    table, host = await club.begun(players, rated=True), players[0]
    assert await host.refused("table.remove", seat=1) == "forbidden"
    heckler = await other.spectator(table)
    await heckler.do("chat", text="Boo")
    silent = await club.spectator(table)
    assert (await host.do("table.spectators"))["spectators"] == [
        {"id": heckler.id, "name": "Watcher"},
        {"id": silent.id, "name": "Watcher (2)"},
    ]
    assert await players[1].refused("table.spectators") == "forbidden"
    assert await players[1].refused("table.remove", user=heckler.id) == "forbidden"
    await host.do("table.remove", user=heckler.id, ban=False)
    await heckler.until(lambda: heckler.messages("dismissed"))
    assert [event["name"] for event in host.events("spectator_removed")] == ["Watcher"]
    await heckler.do("table.watch")
    await host.do("table.remove", user=heckler.id, ban=True)
    assert await heckler.refused("table.watch") == "forbidden"
    await club.close()
    await other.close()


async def test_the_operator_closes_a_table(club):
    (north,) = await club.game(1)
    await club.server.tables.close(north.table)
    await north.sees(outcome="abandoned", why_over=str(m.result.closed()))
    assert north.events("closed")
    assert await north.refused("table.rematch") == "forbidden"


async def test_a_guests_seat_passes_to_their_account_unless_it_has_another(club):
    account, (north, east) = await club.member("Ada"), await club.game(2)
    for guest in (north, east):
        await club.server.tables.transfer(Person(**guest.user), Person(**account.user))
    await account.do("table.watch", table=north.table)
    assert (account.you["seat"], account.view["host"]) == (0, account.id)
    assert [seat["name"] for seat in account.view["seats"][:2]] == ["Ada", "Wren"]
    await account.do("bid", bid="7H")
    assert (await club.state(north.table)).game.hand.auction.calls[0].by is None


async def test_a_rated_game_that_someone_has_left_stops_saying_so(club):
    players = [await club.member(name) for name in NAMES]
    await club.begun(players, rated=True)
    assert "rated" in players[0].view["settings"]["summary"]
    await players[0].do("table.leave")
    await concede(players, 1)
    view = players[1].view
    assert not view["settings"]["rated"] and "rated" not in view["settings"]["summary"]
    assert view["unrated"].startswith("North left")


async def test_a_silent_spectator_is_listed_and_removed_by_name(club):
    (north,) = await club.game(1)
    watcher = await club.spectator(north.table)
    assert (await north.do("table.spectators"))["spectators"] == [{"id": watcher.id, "name": "Watcher"}]
    await north.do("table.remove", user=watcher.id)
    assert north.view["removed"] == [{"id": watcher.id, "name": "Watcher"}]
