"""Nobody who comes to play is left out, or left wondering."""

import pytest

from fivehundred_server.clock import MINUTE, SECOND
from fivehundred_words import m
from tests.server.club import win_the_auction


@pytest.fixture
async def club(club):
    await club.restart(heartbeat=10 * SECOND)
    club.auth = {"prompts": True}
    return club


async def prompt(guest, kind):
    await guest.hear_all()
    return next(each for each in guest.updates[-1]["prompts"] if each["kind"] == kind)


async def quick(club, name):
    guest = await club.guest(name)
    guest.table = (await guest.do("table.quick"))["table"]
    return guest


async def test_a_row_says_what_the_host_changed_apart_from_the_preset(club):
    (north,) = await club.seated(1, rules="australian, no misere, target=1000", deals=[])
    (row,) = (await north.do("lobby.watch"))["tables"]
    changed = [m.option.misere_label(value="off"), m.option.target_label(value="1000")]
    assert row["changes"] == north.view["settings"]["changes"] == list(map(str, changed))


async def test_the_deal_waits_a_while_for_the_answer_to_a_request_and_then_says_so(club):
    north, *_ = players = await club.seated(deals=[])
    fifth = await club.spectator(north.table)
    await fifth.do("table.knock")
    for player in players:
        await player.do("table.ready")
    await club.wait(20 * SECOND)
    assert north.view["phase"] == "waiting" and (await prompt(north, "knock"))["until"] == club.now + 10_000
    await club.wait(10 * SECOND)
    assert north.view["phase"] == "auction"
    assert fifth.news()[-1] == north.news()[-1] == str(m.news.knock_lapsed(name="Watcher"))


@pytest.mark.parametrize("private", [True, False])
async def test_a_friend_can_have_a_bots_seat_before_the_start(club, private):
    north, *_ = await club.seated(3, private=private)
    await north.do("table.fill")
    friend = await club.spectator(north.table)
    way = (await prompt(friend, "way_in"))["answers"][0]
    assert way["command"] == ("table.join" if private else "table.ask_seat")
    await friend.do(way["command"], seat=3)
    if not private:
        await north.do("table.answer_seat", seat=3, user=friend.id, accept=True)
    await north.sees_seat(3, id=friend.id, present=True)


@pytest.mark.parametrize("locked_for", [5 * SECOND, 5 * MINUTE])
async def test_strangers_meet_though_ones_phone_was_locked(club, locked_for):
    ada = await quick(club, "Ada")
    await ada.close()
    await club.wait(locked_for)
    ben = await quick(club, "Ben")
    await club.wait()
    ada = await club.window(ada)
    assert ben.table == ada.table and (ada.you is None) == (locked_for > MINUTE)
    assert (await ada.do("table.quick"))["table"] == ben.table


async def test_quick_play_seats_nobody_at_a_short_clock(club):
    (hurried,), (calm,) = [await club.seated(1, deals=[], turn_seconds=seconds) for seconds in (15, 90)]
    assert (await quick(club, "Ada")).table == calm.table != hurried.table


async def test_the_others_are_shown_a_way_on_without_the_host_who_is_told_on_coming_back(club):
    north, east = await club.seated(2, private=True)
    await north.close()
    await east.sees_seat(0, present=False)
    assert (await prompt(east, "absent"))["until"] == club.now + 2 * MINUTE
    await club.wait(2 * MINUTE)
    (answer,) = (await prompt(east, "absent"))["answers"]
    await east.do(answer["command"], seat=answer["seat"], user=answer["user"], ban=answer["ban"])
    assert east.view["host"] == east.id

    north, why = await club.window(north), str(m.prompt.unseated(by_time=False))
    assert (await prompt(north, "way_in"))["text"].startswith(why)
    await north.do("table.join")
    await north.do("table.leave")
    assert why not in (await prompt(north, "way_in"))["text"]


async def test_a_host_with_no_seat_and_the_players_can_each_go_on_without_someone(club):
    host, east, west = [await club.guest(name) for name in ("Host", "East", "West")]
    table = (await host.do("table.create", private=True))["table"]
    await host.do("table.watch", table=table)
    for player in (east, west):
        await player.do("table.join", table=table)
    await west.close()
    await east.sees_seat(1, present=False)
    assert (await prompt(host, "absent"))["answers"] == (await prompt(east, "absent"))["answers"]
    assert (await prompt(host, "absent"))["after"] == club.now + 30 * SECOND
    asides = [each["kind"] for each in host.updates[-1]["prompts"] if each["role"] == "aside"]
    assert asides == ["way_in", "absent"]


async def test_someone_who_has_asked_for_a_seat_is_offered_one_that_comes_free(club):
    north, east, *_ = await club.seated(deals=[])
    fifth = await club.spectator(north.table)
    await fifth.do("table.knock")
    await east.do("table.leave")
    assert (await prompt(fifth, "way_in"))["answers"][0]["command"] == "table.join"


async def test_a_table_closed_to_spectators_says_why_it_sends_someone_away(club):
    north, east, *_ = await club.seated(deals=[], spectators=False)
    fifth = await club.guest("Fifth")
    await fifth.do("table.knock", table=north.table)
    await north.do("table.answer_knock", user=fifth.id, accept=False)
    await north.do("table.remove", seat=1, ban=False)
    for guest, why, way in (
        (fifth, m.prompt.request_failed(lapsed=False), "table.knock"),
        (east, m.prompt.unseated(by_time=False), "table.join"),
    ):
        await guest.hear_all()
        (told,) = guest.messages("dismissed")
        assert told["message"].startswith(str(why)) and told["actions"][0]["command"] == way


async def test_someone_who_is_let_back_is_told(club):
    north, east = await club.seated(2)
    await north.do("table.remove", seat=1, ban=True)
    await north.do("table.readmit", user=east.id)
    await north.do("table.readmit", user=east.id)
    await east.hear_all()
    assert [(each["table"], each["readmitted"]) for each in east.messages("invite")] == [(north.table, True)]


async def test_games_with_bots_that_were_walked_away_from_do_not_pile_up(club):
    ada, tables = await club.guest("Ada"), []
    for number in range(6):
        club.now += SECOND
        tables.append((await ada.do("table.create", seat=0, private=True))["table"])
        await ada.do("table.fill", table=tables[-1])
        await ada.do("table.ready")
        await ada.sees(phase="auction")
        if number == 0:
            await ada.do("table.pause")
        await ada.do("table.unwatch")
        await club.wait()
    assert {row["table"] for row in (await ada.do("table.mine"))["tables"]} == {tables[0], *tables[3:]}


async def test_a_player_who_comes_back_is_told_which_cards_a_bot_played_for_them(club):
    north, east, *_ = players = await club.game()
    await win_the_auction(players)
    await east.do("table.stand_in", seat=1)
    await north.move()
    await club.wait(SECOND)
    played = [each["card"] for each in east.view["trick"] if each["seat"] == 1]
    histories = [(await club.window(each)).updates[-1]["history"] for each in (east, north)]
    assert played and [history.get("played_for_you") for history in histories] == [played, None]
