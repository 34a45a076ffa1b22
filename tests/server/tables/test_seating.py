import asyncio

from tests.server.club import LAYDOWN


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


async def test_a_host_who_wandered_off_does_not_hold_up_a_public_table(club):
    north, east = await club.seated(2)
    await north.close()
    await east.sees_seat(0, present=False)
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
    assert await north.refused("table.remove", seat=1) == "forbidden"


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
    assert acks[0]["table"] == acks[1]["table"] == north.view["next_table"] != old
    north.table = acks[0]["table"]
    await north.sees(phase="auction", tally=[1, 0], set=False)
    assert names(north) == ["North", "East", "Magpie", "Galah"]
    assert north.view["settings"]["rules"]["preset"] == "australian"


async def test_a_private_table_leads_on_only_for_its_players(club):
    north, east = await club.game(2, private=True)
    watcher = await club.spectator(north.table)
    await east.do("offer", kind="concede")
    await club.wait(seconds=1)
    new = (await north.do("table.rematch"))["table"]
    await east.until(lambda: east.you.get("next_table") == new)
    late = await club.spectator(north.table)
    assert await late.refused("table.rematch") == "forbidden"
    await watcher.hear_all()
    assert new not in str([watcher.heard, late.heard, await club.record(north.table)])
