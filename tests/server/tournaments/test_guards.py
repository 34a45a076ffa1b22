"""What nobody can do to a night, or with one."""

import pytest

from fivehundred_server.admin.console import console_of
from fivehundred_server.clock import DAY
from fivehundred_server.protocol import limits
from fivehundred_words import m
from tests.server.club import PASSWORD
from tests.server.tournaments.evening import Evening, latest


async def listed(guest):
    return (await guest.do("tournament.list"))["tournaments"]


async def test_adding_a_stranger_only_invites_them(club):
    night = await Evening(club).open(3, private=True)
    stranger = await club.guest("Stranger", protocol=2)
    for _ in range(2):
        assert (await night.direct("add", user=stranger.id))["invited"]
    (table,) = await night.start()
    assert await night.refused("substitute", user=table["seats"][0], by=stranger.id) == "forbidden"
    assert await night.refused("hand_over", user=stranger.id) == "forbidden"
    assert "Stranger" not in str(await night.whole())
    assert (await stranger.do("table.mine"))["tables"] == []
    assert [(row["id"], row["yours"], row["invited"]) for row in await listed(stranger)] == [
        (night.id, False, True)
    ]
    await stranger.do("tournament.watch", tournament=night.id)
    assert latest(stranger)["standing"] == str(m.night.invited(director="Director"))
    await stranger.do("tournament.enter", tournament=night.id)
    assert [(row["yours"], row.get("invited")) for row in await listed(stranger)] == [(True, None)]


@pytest.mark.parametrize("has_entered", [False, True])
async def test_an_invitation_follows_a_guest_who_signs_in(club, has_entered):
    night = await Evening(club).open(0, private=True)
    account = await club.window(await club.member("Adelaide"), watch=False, protocol=2)
    if has_entered:
        await account.do("tournament.enter", tournament=night.id)
    guest = await club.guest("Addy", protocol=2)
    await night.direct("add", user=guest.id)
    await club.api("POST /api/sessions", guest, username="Adelaide", password=PASSWORD)

    (row,) = await listed(account)
    assert (row["id"], row["yours"], row.get("invited", False)) == (night.id, has_entered, not has_entered)
    assert [each["name"] for each in (await night.whole())["entrants"]] == ["Adelaide"] * has_entered


async def test_a_regular_is_added_at_once_but_only_to_so_many_nights(club, monkeypatch):
    night = await Evening(club).open(4, rounds=1)
    await night.enter_round()
    await club.restart(down_for=2 * DAY, rate_limits=True)
    await club.wait(seconds=2)
    monkeypatch.setattr(limits, "TOURNAMENTS_ENTERED", 1)
    night.id, regular = (await night.direct_again("repeat"))["tournament"], night.players[0]
    assert not (await night.direct("add", user=regular.id))["invited"]
    settings = {"format": "swiss", "rounds": 1, "hands": 1, "after": night.id}
    night.id = (await night.director.do("tournament.create", **settings))["tournament"]
    assert await night.refused("add", user=regular.id) == "rate_limited"


async def test_a_nights_tables_take_none_of_a_players_own(club, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_PER_USER", 1)
    await club.restart(rate_limits=True)
    night = await Evening(club).open(1)
    await night.start()
    await night.direct("pause")
    await night.players[0].do("table.create")
    assert await night.players[0].refused("table.create") == "rate_limited"


async def test_entrants_use_up_neither_each_others_changes_nor_the_directors(club, monkeypatch):
    monkeypatch.setattr(limits, "CHANGES_TO_A_TOURNAMENT", 30)
    night = await Evening(club).open(0)

    async def fidget():
        guest, count = await night.arrive(), 1
        await guest.do("tournament.withdraw", tournament=night.id)
        while (await guest.send("tournament.enter", tournament=night.id))["ok"]:
            await guest.do("tournament.withdraw", tournament=night.id)
            count += 1
        return guest, count

    assert (await fidget())[1] == limits.CHANGES_BY_AN_ENTRANT // 2
    guest, count = await fidget()
    assert count == 5
    await night.direct("add", user=guest.id)
    await guest.do("tournament.enter", tournament=night.id)


async def test_those_who_were_removed_keep_no_place(club, monkeypatch):
    monkeypatch.setattr(limits, "ENTRANTS", 2)
    night = await Evening(club).open(2)
    assert await night.refused("enter", await club.guest(protocol=2)) == "forbidden"
    await night.direct("remove", user=night.players[0].id)
    await night.arrive()
    assert await night.refused("add", user=night.players[0].id) == "forbidden"


@pytest.mark.parametrize(("pace", "seconds"), [("instant", 60), ("normal", 180)])
async def test_a_night_that_nobody_comes_to_deals_nothing_and_goes_no_further(club, pace, seconds):
    night = await Evening(club).open(8, rounds=30, hands=50, break_seconds=1, pace=pace)
    await night.start()
    await club.go_home()
    await club.wait(seconds=seconds - 1)
    assert (await night.whole())["status"] == "playing"
    await club.wait(seconds=10)
    whole = await night.until(lambda whole: whole["status"] == "between")
    assert (whole["round"], whole["starts_at"], whole["standings"]) == (1, None, [])
    assert [table["started"] for table in whole["tables"]] == [False, False]


async def test_a_ban_takes_a_player_out_and_leaves_somebody_directing(club):
    await club.restart(heartbeat=100)
    night = await Evening(club).open(4)
    heir, banned = night.players[:2]
    async with console_of(club.config) as console:
        for guest in (banned, night.director):
            await console.set_banned(await console.find(guest.id), True)
    whole = await night.whole()
    assert (whole["director"]["id"], whole["name"]) == (heir.id, str(m.night.default_name(director="P0")))
    assert banned.id not in [each["id"] for each in whole["entrants"]]
    night.director = heir
    for command in ("add", "hand_over"):
        assert await night.refused(command, user=banned.id) == "forbidden"


@pytest.mark.parametrize("ending", ["signs in", "signs out"])
async def test_a_guest_who_has_ended_cannot_be_made_the_director(club, ending):
    await club.member("Adelaide")
    night = await Evening(club).open(4)
    await night.enter_round()
    guest = night.players[0]
    if ending == "signs in":
        await club.api("POST /api/sessions", guest, username="Adelaide", password=PASSWORD)
    else:
        await club.api("DELETE /api/sessions/current", guest)
    assert await night.refused("hand_over", user=guest.id) == "forbidden"
    assert guest.id not in (await night.start())[0]["seats"]


async def test_tonights_night_is_listed_before_old_and_empty_ones(either_club):
    club = either_club
    old = await Evening(club).open(1)
    await club.restart(down_for=2 * DAY)
    tonight = await Evening(club).open(1)
    for _ in range(25):
        await club.wait(1)
        last = await Evening(club).open(0)
    ids = [row["id"] for row in await listed(await club.guest(protocol=2))]
    assert ids[:2] == [tonight.id, last.id] and len(ids) == 20 and old.id not in ids
