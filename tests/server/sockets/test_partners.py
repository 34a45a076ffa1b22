"""Recent partners, and invites that cross from one process to another."""

from tests.server.club import NAMES, Club


async def four_who_have_played(club):
    players = [await club.guest(name, protocol=2) for name in NAMES]
    await club.record(await club.finished(players, private=True))
    return players


async def test_an_invite_reaches_a_partner_on_any_process(networked):
    here, there = Club(networked), Club(networked)
    await here.open()
    await there.open()
    north, east, south, west = await four_who_have_played(here)
    for player in (east, south, west):
        await player.close()
    east = await there.window(east, watch=False, protocol=2)

    listed = (await north.do("partner.list"))["partners"]
    assert [(each["name"], each["games"], each["online"]) for each in listed] == [
        ("East", 1, True),
        ("South", 1, False),
        ("West", 1, False),
    ]
    table = (await north.do("table.create", name="Again", private=True, seat=0))["table"]
    reached = [
        (await north.do("table.invite", table=table, user=each.id))["reached"]
        for each in (east, east, south, west)
    ]
    assert reached == [True, True, False, False]
    await east.hear_all()
    assert east.heard == [
        ("invite", {"table": table, "name": "Again", "inviter": {"id": north.id, "name": "North"}})
    ]
    await there.close()
    await here.close()


async def test_only_a_player_at_a_waiting_table_invites_only_a_partner_and_not_often(club):
    await club.restart(rate_limits=True)
    north, east, south, west = await four_who_have_played(club)
    stranger, over = await club.guest("Stranger", protocol=2), north.table
    assert (await stranger.do("partner.list"))["partners"] == []
    assert await north.refused("table.invite", table=over, user=east.id) == "forbidden"

    north.table = (await north.do("table.create", seat=0))["table"]
    assert {"command": "table.invite", "needs": ["user"]} in north.updates[-1]["actions"]
    assert await north.refused("table.invite", user=stranger.id) == "forbidden"
    assert await south.refused("table.invite", table=north.table, user=east.id) == "forbidden"
    await west.do("table.join", table=north.table)
    await north.do("table.remove", user=west.id, seat=west.you["seat"], ban=True)
    assert await north.refused("table.invite", user=west.id) == "forbidden"

    for _ in range(3):
        assert (await north.do("table.invite", user=east.id))["reached"]
        club.now += 61_000
    assert await north.refused("table.invite", user=east.id) == "rate_limited"
    assert (await north.do("table.invite", user=south.id))["reached"]
    for each in (east, stranger, west):
        await each.hear_all()
    assert [len(each.messages("invite")) for each in (east, stranger, west)] == [3, 0, 0]
