import asyncio

import pytest

from fivehundred_server.clock import MINUTE
from tests.server.club import LAYDOWN, concede


def names(guest):
    return [seat and seat["name"] for seat in guest.view["seats"]]


async def test_two_who_race_for_a_seat_get_one_seat_and_one_refusal(either_club):
    ada, bob = await either_club.guest("Ada"), await either_club.guest("Bob")
    table = (await ada.do("table.create"))["table"]
    acks = await asyncio.gather(*(guest.send("table.join", table=table, seat=2) for guest in (ada, bob)))
    assert sorted(ack.get("error", {}).get("code", "ok") for ack in acks) == ["ok", "seat_taken"]


async def test_a_second_window_shares_the_seat(either_club):
    north, east, *_ = await either_club.game()
    window = await either_club.window(north, watch=False)
    assert (await window.do("table.join", seat=3))["seat"] == 0
    assert window.you == north.you
    await window.do("bid", bid="7H")
    await north.sees(to_act=1)
    await north.close()
    await either_club.wait(seconds=1)
    assert east.view["seats"][0]["present"]


async def test_a_full_table_is_seat_taken_and_an_unknown_one_is_not_found(club):
    north, *_ = await club.seated()
    fifth = await club.guest()
    assert await fifth.refused("table.join", table=north.table) == "seat_taken"
    for command in ("table.join", "table.watch", "table.unwatch", "table.leave", "table.ready"):
        assert await fifth.refused(command, table="zzzzzzzzzz") == "not_found"
    assert await fifth.refused("chat", table="no such", text="Hello") == "not_found"


async def test_an_id_works_as_it_is_read_aloud(club):
    (north,) = await club.seated(1)
    typed = f" {north.table[:5]}-{north.table[5:]} ".upper()
    assert (await (await club.guest()).do("table.join", table=typed))["seat"] == 1


async def test_the_game_waits_for_every_seat_and_every_person(club):
    north, east = await club.seated(2)
    await north.do("table.ready")
    await north.do("table.fill")
    await club.wait(seconds=1)
    assert north.view["phase"] == "waiting"
    await east.do("table.ready")
    await north.sees(phase="auction", set=True)
    assert sorted(north.you["hand"]) == sorted(LAYDOWN["hands"][0])


async def test_repeating_a_command_changes_nothing(either_club):
    (north,) = await either_club.seated(1)
    first, again = [(await north.do("table.create", key="once"))["table"] for _ in range(2)]
    other = (await (await either_club.guest()).do("table.create", key="once"))["table"]
    assert first == again != other
    for command, fields in [
        ("table.ready", {}),
        ("table.add_bot", {"seat": 1}),
        ("table.change_seat", {"seat": 2}),
        ("table.remove", {"seat": 1}),
        ("table.configure", {"pace": "relaxed"}),
        ("table.leave", {}),
    ]:
        await north.do(command, **fields)
        seq = north.updates[-1]["seq"]
        await north.do(command, **fields)
        assert north.updates[-1]["seq"] == seq, command


async def test_players_change_seats_to_choose_partners(club):
    north, east = await club.seated(2)
    await north.do("table.add_bot", seat=2)
    assert await east.refused("table.change_seat", seat=0) == "seat_taken"
    await east.do("table.change_seat", seat=2)
    assert names(east) == ["North", "Magpie", "East", None]
    assert east.you["seat"] == 2


async def test_only_the_host_removes_someone_who_is_there(club):
    north, east, south = await club.seated(3)
    assert await east.refused("table.remove", seat=2) == "forbidden"
    await north.do("table.remove", seat=2)
    await south.until(lambda: south.you is None)
    assert await south.refused("table.join") == "forbidden"
    assert await south.refused("table.add_bot", seat=3) == "forbidden"


@pytest.mark.parametrize("private", [False, True])
async def test_a_host_who_steps_away_keeps_the_table_for_two_minutes(club, private):
    await club.restart(heartbeat=MINUTE)
    north, east = await club.seated(2, private=private)
    await north.close()
    await east.sees_seat(0, present=False)
    await club.wait(2 * MINUTE - 1)
    assert await east.refused("table.remove", seat=0) == "forbidden"
    await club.wait(1)
    assert {"command": "table.remove", "seat": 0, "user": north.id} in east.updates[-1]["actions"]
    await east.do("table.remove", seat=0)
    assert east.view["host"] == east.id


async def test_a_change_of_settings_clears_every_ready(club):
    north, east = await club.seated(2, deals=[])
    await east.do("table.ready")
    assert await east.refused("table.configure", rules="american") == "forbidden"
    await north.do("table.configure", rules={"preset": "american"}, turn_seconds=20)
    assert [seat["ready"] for seat in north.view["seats"][:2]] == [False, False]
    assert "five-card kitty" in north.view["settings"]["house_rules"]
    assert north.view["settings"]["turn_seconds"] == 20


async def test_rules_that_make_no_sense_are_refused_with_the_reason(club):
    (north,) = await club.seated(1)
    ack = await north.send("table.create", rules={"preset": "classic", "inkles": True})
    assert ack["error"]["code"] == "bad_request" and "one-round auction" in ack["error"]["message"]
    ack = await north.send("table.configure", rules={"kitty": 5})
    assert ack["error"]["message"] == "Set deal 1: The kitty must have 5 cards, not 3."


async def test_the_rules_are_fixed_once_the_game_begins(club):
    north, *_ = await club.game()
    assert await north.refused("table.configure", rules="australian") == "forbidden"
    assert await north.refused("table.change_seat", seat=1) == "forbidden"
    assert await north.refused("table.swap", seats=[0, 1]) == await north.refused("table.draw") == "forbidden"


async def test_the_host_can_bar_spectators(club):
    north, *_ = await club.game()
    watcher = await club.spectator(north.table)
    await north.do("table.configure", spectators=False)
    await north.move()
    await watcher.hear_all()
    assert [message["code"] for message in watcher.messages("dismissed")] == ["forbidden"]
    assert watcher.events("bid") == []
    assert await watcher.refused("table.watch") == "forbidden"


async def test_when_the_host_leaves_another_person_is_host(club):
    north, east = await club.seated(2)
    await north.do("table.leave")
    await east.sees(host=east.id)
    assert east.events("host") == [{"type": "host", "name": "East"}]
    await east.do("table.configure", name="Ours now")


async def test_a_rematch_has_the_same_seats_and_rules_and_a_tally(either_club):
    north, east = await either_club.game(2, rules="australian")
    old = north.table
    assert await north.refused("table.rematch") == "forbidden"
    await east.do("offer", kind="concede")
    await either_club.wait(seconds=1)
    acks = await asyncio.gather(north.do("table.rematch"), east.do("table.rematch"))
    assert acks[0]["table"] == acks[1]["table"] == north.updates[-1]["next_table"] != old
    north.table = acks[0]["table"]
    await north.sees(phase="auction", wins=[1, 0, 1, 0], set=False)
    assert names(north) == ["North", "East", "Magpie", "Galah"]
    assert north.view["settings"]["rules"]["preset"] == "australian"


async def test_a_private_table_leads_on_only_for_those_who_were_there(either_club):
    club = either_club
    north, east = await club.game(2, private=True)
    watcher = await club.spectator(north.table)
    await east.do("offer", kind="concede")
    await club.wait(seconds=1)
    early = await club.spectator(north.table)
    new = (await north.do("table.rematch"))["table"]
    await east.until(lambda: east.updates[-1].get("next_table") == new)
    await watcher.until(lambda: watcher.updates[-1].get("next_table") == new)
    late = await club.spectator(east.table)
    assert await late.refused("table.rematch") == "forbidden"
    await early.hear_all()
    assert new not in str([early.heard, late.heard, await club.record(east.table)])
    await club.restart()
    assert (await club.window(watcher)).updates[-1]["next_table"] == new


async def test_rotating_gives_each_partner_in_turn_and_the_tally_follows_people(club):
    players, partners = await club.game(), []
    north = players[0]
    for _ in range(3):
        partners.append(names(north)[2])
        await concede(sorted(players, key=lambda player: player.you["seat"]), 1)
        for player in players:
            player.table = (await player.do("table.rematch", partners="rotate"))["table"]
        for player in players:
            await player.sees(phase="auction")
    assert partners == ["South", "East", "West"]
    assert dict(zip(names(north), north.view["wins"], strict=True)) == {
        "North": 3,
        "East": 1,
        "South": 1,
        "West": 1,
    }


async def test_a_draw_is_the_hosts_and_reaches_every_partnership(club):
    north, east, *_ = await club.seated()
    assert await east.refused("table.draw") == "forbidden"
    partners = set()
    for _ in range(60):
        await north.do("table.draw")
        partners.add(names(north)[north.you["seat"] ^ 2])
    assert partners == {"East", "South", "West"}
    assert north.events("drawn")[0] == {"type": "drawn", "by": "North"}


async def test_a_late_friend_takes_a_bots_seat_at_a_paused_table_closed_to_spectators(club):
    (north,) = await club.game(1, private=True, spectators=False, rules="hands=2")
    await north.do("table.pause")
    late = await club.guest("Late")
    error = (await late.send("table.watch", table=north.table))["error"]
    assert {"command": "table.join", "seat": 2} in error["actions"]
    await late.do("table.join", seat=2)
    assert (late.you, late.view["paused_by"]) == (None, "North")
    await north.do("table.resume")
    await north.do("bid", bid="9H")
    await club.wait(seconds=4)
    await north.do("discard", cards=LAYDOWN["kitty"])
    await north.do("offer", kind="claim")
    await club.wait(seconds=8)
    assert (late.you["seat"], len(late.you["hand"])) == (2, 10)


async def test_someone_who_readied_and_went_is_waited_for(club):
    north, east = await club.seated(2)
    await east.do("table.ready", entropy="abc")
    assert east.you["entropy"] == "abc"
    await east.close()
    await north.sees_seat(1, present=False)
    await north.do("table.fill")
    await north.do("table.ready")
    await club.wait(seconds=3)
    assert north.view["phase"] == "waiting"
    await (await club.window(east)).sees(phase="auction")


async def test_namesakes_are_told_apart_and_keep_their_numbers(club):
    first, second, watcher, magpie = [await club.guest(name) for name in ("Sam", "sam", "Sám", "Magpie")]
    table = (await first.do("table.create"))["table"]
    for guest in (second, first, magpie):
        await guest.do("table.join", table=table)
    await first.do("table.fill")
    await watcher.do("table.watch", table=table)
    assert names(watcher) == ["sam (2)", "Sam", "Magpie", "Magpie (2)"]
    await first.do("table.leave")
    await second.do("chat", text="Me")
    await watcher.do("chat", text="And me")
    assert names(await club.window(second))[0] == "sam (2)"
    assert [line["name"] for line in watcher.messages("chat")] == ["sam (2)", "Sám"]


async def test_a_host_who_is_not_seated_has_a_hosts_powers_and_keeps_them_in_the_rematch(club):
    host, player = await club.guest("Host"), await club.guest("Player")
    await host.do("table.watch", table=(await host.do("table.create", private=True))["table"])
    await player.do("table.join", table=host.table)
    await host.do("table.fill")
    await player.do("table.ready")
    await player.sees(phase="auction")
    await host.do("table.pause")
    await host.do("table.resume")
    await player.do("offer", kind="concede")
    await club.wait(seconds=1)
    assert player.events("host_paused") == [{"type": "host_paused", "name": "Host"}]
    player.table = (await player.do("table.rematch"))["table"]
    assert player.view["host"] == host.id


async def test_a_guest_is_told_why_a_rated_table_is_not_for_them_and_makes_none(club):
    member, guest = await club.member("Ada"), await club.guest()
    assert await guest.refused("table.create", rated=True, seat=0) == "forbidden"
    assert (await guest.do("table.mine"))["tables"] == []
    ack = await member.do("table.create", rated=True, seat=2, key="press")
    assert ack["seat"] == 2 and await member.do("table.create", rated=True, seat=2, key="press") == ack
    await guest.do("table.watch", table=ack["table"])
    assert "account" in guest.updates[-1]["cannot_sit"]
