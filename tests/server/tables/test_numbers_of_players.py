"""Choosing how many play, and the offers of games that are not for four."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from fivehundred import Deal, Rules
from fivehundred.bots import Steady
from fivehundred.bots.fast.translation import as_known
from fivehundred.bots.protocol_adapter import KnowledgeTracker, command_for
from tests.deals import as_json
from tests.server.club import PASSWORD
from tests.server.guests import play_until


async def seated(club, people, **settings):
    guests = [await club.guest(f"P{number}", protocol=2) for number in range(people)]
    table = (await guests[0].do("table.create", **settings))["table"]
    for guest in guests:
        await guest.do("table.join", table=table)
    return guests


async def begun(club, people, **settings):
    guests = await seated(club, people, **settings)
    await guests[0].do("table.fill")
    for guest in guests:
        await guest.do("table.ready")
    for guest in guests:
        await guest.until(lambda guest=guest: guest.events("dealt"))
    return guests


def names(guest):
    return [seat and seat["name"] for seat in guest.view["seats"]]


async def test_the_host_changes_the_number_and_those_who_are_seated_stay(club):
    host, _, third = await seated(club, 3, rules="players=6")
    await third.do("table.change_seat", seat=5)
    await host.do("table.add_bot", seat=2)
    await host.do("table.configure", rules="players=3")
    assert (names(host), host.view["scores"]) == (["P0", "P1", "P2"], [0] * 3)
    assert await host.why_refused("table.configure", rules="players=2") == "refusal.too_many_people"
    assert await host.refused("table.add_bot", seat=3) == "bad_request"


async def test_a_fifth_friend_asks_for_a_game_of_five(club):
    host, *_ = await seated(club, 4, rules="quebec", private=True, spectators=False)
    fifth = await club.guest("Fifth", protocol=2)
    assert (await fifth.send("table.watch", table=host.table))["error"]["actions"] == [
        {"command": "table.knock"}
    ]
    await fifth.do("table.knock")
    for _ in range(2):
        await host.do("table.answer_knock", user=fifth.id, accept=True)
    await host.sees_seat(4, name="Fifth", present=True)
    assert [host.view["settings"]["rules"][name] for name in ("preset", "players", "kitty")] == [
        "quebec",
        5,
        3,
    ]


async def test_a_friend_given_a_seat_while_away_has_the_table_and_holds_up_no_change_of_rules(club):
    host, *_ = await seated(club, 2, rules="players=2", private=True)
    third = await club.guest("Third", protocol=2)
    await third.do("table.knock", table=host.table)
    await third.close()
    await host.do("table.answer_knock", user=third.id, accept=True)
    await host.do("table.configure", rules="players=3, hands=4")
    again = await club.window(third, watch=False, protocol=2)
    assert [row["table"] for row in (await again.do("table.mine"))["tables"]] == [host.table]


async def test_a_guest_with_a_seat_who_signs_in_drops_the_accounts_request_for_one(club):
    host, guest = await seated(club, 2, rules="players=2", private=True)
    ada = await club.window(await club.member("Ada"), watch=False, protocol=2)
    await ada.do("table.knock", table=host.table)
    await club.api("POST /api/sessions", guest, username="Ada", password=PASSWORD)
    table = await club.state(host.table)
    assert (table.seat_of(ada.id), table.knocking) == (1, None)


async def test_with_two_a_concession_needs_no_answer_and_with_three_there_is_none(club):
    _, other = await begun(club, 2, rules="players=2")
    await other.do("offer", kind="concede")
    assert (other.view["outcome"], other.view["winners"]) == ("conceded", [0])
    one, *_ = await begun(club, 3, rules="players=3")
    assert await one.refused("offer", kind="concede") == "illegal_move" and "offers" not in one.you


async def test_each_other_side_answers_a_take_back_whether_a_person_or_a_bot(club):
    deal = as_json(Deal.shuffled(Random(0), Rules(players=3), dealer=2))
    mover, other = await begun(club, 2, rules="players=3", private=True, deals=[deal])
    await mover.do("bid", bid="7H")
    await mover.do("offer", kind="take_back")
    await club.wait(seconds=1)
    await other.until(lambda: other.view.get("offer", {}).get("waiting_for") == [other.you["seat"]])
    await other.do("answer", offer=other.view["offer"]["id"], accept=True)
    assert len(other.events("offer_answered")) == 2 and other.view["to_act"] == mover.you["seat"]


@pytest.mark.parametrize("rules", ["players=2", "players=5", "players=6, teams=3", "quebec"])
async def test_a_person_and_bots_play_a_game_that_reloads_and_is_filed(club, rules):
    (host,) = await begun(club, 1, rules=f"{rules}, hands=1", pace="instant")
    await play_until([host], "over")
    await club.restart()
    assert (await club.window(host, protocol=2)).view["summary"] == host.view["summary"]
    status, record = await club.record(host.table)
    assert (status, record["format"], record["winners"]) == (200, 2, host.view["winners"])


@pytest.mark.parametrize("rules", ["players=2", "players=3", "players=5", "players=6, teams=3", "quebec"])
async def test_a_bot_that_follows_the_updates_knows_what_its_seat_knows(club, rules):
    (guest,) = await begun(club, 1, rules=f"{rules}, hands=1, all_pass=dealer_bids", pace="instant")
    tracker, seen, turns = KnowledgeTracker(), 0, 0
    while True:
        await guest.until(lambda: guest.you.get("legal") or guest.view["phase"] == "over")
        if guest.view["phase"] == "over":
            break
        for update in guest.updates[seen:]:
            tracker.see(update)
        seen, turns = len(guest.updates), turns + 1
        assert tracker.knowledge == replace(
            known := (await club.state(guest.table)).game.knowledge(0),
            auction=tracker.knowledge.auction,
            tricks=tracker.knowledge.tricks,
        )
        assert np.array_equal(as_known(tracker.knowledge), as_known(known))
        command, fields = command_for(Steady().choose(tracker.knowledge))
        await guest.do(command, **fields)
    assert turns
