import asyncio
import json
from dataclasses import replace

import pytest

from fivehundred import Bid
from fivehundred.bots.protocol_adapter import command_for
from fivehundred.records.verification import verify
from fivehundred_server.clock import DAY, HOUR, MINUTE
from fivehundred_server.daily import comparison, deals
from fivehundred_server.db.days import Calendar
from fivehundred_server.protocol.daily import DailyResult
from fivehundred_server.protocol.users import DELETED_NAME
from fivehundred_server.tables.model import daily
from fivehundred_server.tables.model.deadlines import Deadline, Due, next_deadline
from fivehundred_words import m, sentences
from tests.server.club import PASSWORD, Club, from_snapshot
from tests.server.guests import Guest

TODAY = "2027-01-15"


async def player(club, name, member=True):
    user = await (club.member if member else club.guest)(name)
    return await club.window(user, watch=False, protocol=2)


async def begin(club, user, url=None):
    status, shown = await club.api("POST /api/daily", user, url, pace="instant")
    assert status == 200, shown
    await user.do("table.watch", table=shown["you"]["table"])
    return user.table


async def finish(club, user, wildly=False):
    """As `expert` would, or else with a hopeless bid whenever one is open."""
    while True:
        await user.until(lambda: user.you["legal"] or user.view["phase"] == "over")
        if user.view["phase"] == "over":
            return await shown_to(club, user, user.view["daily"])
        command, fields = command_for(daily.bot_move((await club.state(user.table)).game))
        if wildly and "10NT" in user.you["legal"].get("bids", ()):
            fields = {"bid": "10NT"}
        await user.do(command, turn=user.view["turn"], **fields)


async def shown_to(club, user, day="today"):
    status, shown = await club.api(f"GET /api/daily/{day}", user)
    assert status == 200, shown
    return shown


async def sign_in(club, guest, username):
    _, answer = await club.api("POST /api/sessions", guest, username=username, password=PASSWORD)
    return await club.window(Guest(**answer), watch=False, protocol=2)


def ranks(shown):
    return [(row["rank"], row["name"], row["score"]) for row in shown["standings"]]


@pytest.fixture
def known_cards(monkeypatch):
    monkeypatch.setattr(deals, "new_secret", lambda: "a" * 64)


@pytest.fixture
def one_hand(monkeypatch, known_cards):
    monkeypatch.setattr(daily, "RULES", replace(daily.RULES, hands=1))


async def test_a_day_from_its_first_try_to_the_next_morning(either_club, one_hand):
    club = either_club
    ada, bob, gus = await player(club, "Ada"), await player(club, "Bob"), await player(club, "Gus", False)
    table = await begin(club, ada)
    await begin(club, bob)
    assert ada.you["hand"] == bob.you["hand"] and ada.table != bob.table
    first = await finish(club, ada)
    assert all(hand["yours"] == hand["expert"] for hand in first["hands"]) and first["hands"]
    assert first["standing"] == str(m.daily.alone(score=50, ranked=True))
    assert (await club.api("POST /api/daily", ada, pace="normal"))[1] == first

    game = f"/api/games/{table}"
    for outsider in (None, bob, gus):
        for route in (f"GET {game}", f"GET {game}/hands/1", f"GET {game}/review", f"POST {game}/review"):
            assert (await club.api(route, outsider))[0] == 403
        shown = await shown_to(club, outsider)
        assert (shown["finished"], shown["hands"], shown["standings"], shown["share"]) == (1, [], [], None)
        assert (await club.api("GET /api/players/Ada/games", outsider))[1]["games"] == []
    assert await gus.refused("table.watch", table=table) == "forbidden"
    assert [each["record"] for each in (await club.api("GET /api/me/export", bob))[1]["daily"]] == [None]
    profile = (await club.api("GET /api/players/Ada", ada))[1]
    assert (profile["games"], profile["ratings"]) == (0, [])

    second = await finish(club, bob, wildly=True)
    assert ranks(second) == [(None, "expert", 75), (1, "Ada", 75), (2, "Bob", 0)]
    assert second["share"] == (
        f"Five Hundred daily deal {TODAY}: 0%, 2nd of 2\n🟥 0 better than expert, 0 level, 1 worse"
    )
    status, record = await club.api(f"GET {game}", bob)
    assert (status, record["daily"]) == (200, TODAY) and verify(record).outcome
    assert (await club.api("GET /api/me/export", ada))[1]["daily"][0]["record"] == record

    await begin(club, gus)
    guests = await finish(club, gus)
    placed = m.daily.placed(
        score=next(row["score"] for row in guests["standings"] if row["you"]), ranked=False, place=1, out_of=3
    )
    assert guests["standing"] == str(sentences(placed, m.daily.unranked(why="guest", most=0)))
    assert [row for row in ranks(guests) if row[1] != "Gus"] == ranks(second)
    assert [(h["best"], h["average"]) for h in guests["hands"]] == [
        (h["best"], h["average"]) for h in second["hands"]
    ]
    assert ranks(await shown_to(club, bob)) == ranks(second)

    await club.restart(down_for=DAY)
    assert (await club.api(f"GET {game}"))[0] == 200
    assert ranks(await shown_to(club, None, "Yesterday")) == ranks(second)
    assert (await shown_to(club, bob, TODAY))["share"] == second["share"]
    morning = await shown_to(club, ada)
    assert (morning["you"], morning["previous"], morning["finished"]) == (None, TODAY, 0)

    await club.api("DELETE /api/me", ada, password=PASSWORD)
    assert "Ada" not in json.dumps([await club.api(f"GET {game}"), await shown_to(club, None, TODAY)])


async def test_playing_four_hands_as_expert_would_gets_its_results(club, known_cards):
    ada = await player(club, "Ada", False)
    await begin(club, ada)
    hands = (await finish(club, ada))["hands"]
    assert len(hands) == 4 and all(hand["yours"] == hand["expert"] for hand in hands)


async def test_processes_that_race_deal_the_same_cards_and_the_next_day_has_others(either_club, monkeypatch):
    club = either_club
    monkeypatch.setattr(daily, "RULES", replace(daily.RULES, hands=1))
    other = Club(club.backend) if club.backend.redis_url else club
    if other is not club:
        await other.open()
    try:
        ada, bob = await player(club, "Ada", False), await player(other, "Bob", False)
        asked = [each.api("POST /api/daily", ada, pace="instant") for each in (club, other, club)]
        *answers, _ = await asyncio.gather(*asked, begin(other, bob))
        assert {answer["you"]["table"] for _, answer in answers} == {await begin(club, ada)}
        assert (ada.you["hand"], ada.view["commitment"]) == (bob.you["hand"], bob.view["commitment"])
    finally:
        if other is not club:
            await other.close()
    commitment = ada.view["commitment"]
    club.now += DAY
    await begin(club, ada)
    assert ada.view["commitment"] != commitment


async def test_the_table_is_fixed_and_private_and_waits_for_its_player(club, known_cards):
    ada, bob = await player(club, "Ada", False), await player(club, "Bob", False)
    table = await begin(club, ada)
    await ada.until(lambda: ada.you["legal"])
    assert ada.updates[-1]["actions"] == [] and "offers" not in ada.you
    for command, fields in [
        ("hint", {"turn": ada.view["turn"]}),
        ("offer", {"kind": "concede"}),
        ("offer", {"kind": "take_back"}),
        ("table.stand_in", {"seat": 2}),
        ("table.change_seat", {"seat": 0}),
        ("table.configure", {"spectators": True}),
        ("table.pause", {}),
        ("table.rematch", {}),
    ]:
        assert await ada.refused(command, **fields) == "forbidden", command
    assert await bob.refused("table.join", table=table, seat=0) == "seat_taken"
    assert await bob.refused("table.ask_seat", table=table, seat=0) == "forbidden"
    assert (await bob.do("lobby.watch"))["tables"] == [] and bob.updates == []

    state = await club.state(table)
    assert from_snapshot(state) == state
    await ada.do("table.leave")
    await club.restart(down_for=HOUR)
    back = await club.window(ada, watch=False, protocol=2)
    assert await begin(club, back) == table and back.you == ada.you


async def test_its_bots_never_wait_for_a_thinker(club, known_cards):
    await club.restart(think=5)
    ada = await player(club, "Ada", False)
    await ada.do(
        "table.watch", table=(await club.api("POST /api/daily", ada, pace="normal"))[1]["you"]["table"]
    )
    if ada.you["legal"]:
        await ada.do("bid", bid="PASS")
    state = await club.state(ada.table)
    assert next_deadline(state) == Deadline(Due.BOT_MOVE, club.server.rooms[ada.table].due_at)
    assert not club.server.workers.started


async def test_signing_in_brings_a_try_to_an_account_but_never_displaces_its_own(either_club, one_hand):
    club = either_club
    ada, _ = await player(club, "Ada"), await player(club, "Bob")
    own = await begin(club, ada)
    scout, second = await player(club, "Scout", False), await player(club, "Second", False)
    scouted, unfinished = await begin(club, scout), await begin(club, second)
    await finish(club, scout)
    for guest in (scout, second):
        await sign_in(club, guest, "Ada")
    assert (await shown_to(club, ada))["you"] == {"table": own, "status": "playing"}
    assert (await club.api(f"GET /api/games/{scouted}", ada))[0] == 403
    assert (await club.state(unfinished)).game.outcome == "abandoned"
    assert ranks(await finish(club, ada, wildly=True)) == [(None, "expert", 100), (1, "Ada", 0)]

    guest = await player(club, "Guest", False)
    table = await begin(club, guest)
    bob = await sign_in(club, guest, "Bob")
    assert await begin(club, bob) == table
    assert (await finish(club, bob))["standing"] == str(
        m.daily.placed(score=75, ranked=True, place=1, out_of=2)
    )

    await club.server.runtime.deliver()
    await club.api("DELETE /api/me", ada, password=PASSWORD)
    for each in (own, scouted, unfinished):
        record = (await club.api(f"GET /api/games/{each}", bob))[1]
        assert record["players"][2]["name"] == DELETED_NAME


async def test_a_guests_finished_try_is_ranked_once_it_is_an_accounts(club, one_hand):
    await player(club, "Ada")
    for name in ("One", "Two"):
        guest = await player(club, name, False)
        table = await begin(club, guest)
        await finish(club, guest)
        if name == "One":
            ada = await sign_in(club, guest, "Ada")
            assert (await club.api(f"GET /api/games/{table}", ada))[1]["players"][2]["name"] == "Ada"
    await club.api("POST /api/me/account", guest, username="Two", password=PASSWORD)
    assert sorted(ranks(await shown_to(club, ada))[1:]) == [(1, "Ada", 50), (1, "Two", 50)]


async def test_a_try_may_end_after_midnight_unranked_and_an_idle_one_is_closed(club, one_hand):
    await club.restart(down_for=Calendar().end_of(TODAY) - MINUTE - club.now, heartbeat=5 * MINUTE)
    ada, bob = await player(club, "Ada"), await player(club, "Bob")
    for user in (ada, bob):
        await begin(club, user)
        await user.until(lambda user=user: user.you["legal"])
    club.now += 2 * MINUTE
    late = await finish(club, ada)
    assert str(m.daily.unranked(why="late", most=0)) in late["standing"] and [
        row["rank"] for row in late["standings"]
    ] == [None, None]
    assert (await shown_to(club, bob, TODAY))["you"]["status"] == "playing"
    await club.wait(HOUR + 5 * MINUTE)
    await club.server.daily.close_idle_tries()
    assert (await shown_to(club, bob, TODAY))["you"]["status"] == "abandoned"
    assert (await shown_to(club, bob))["you"] is None


@pytest.mark.parametrize(("day", "status"), [("2027-01-16", 404), ("2020-01-01", 404), ("soon", 400)])
async def test_a_day_that_has_no_deal_is_refused(club, day, status):
    assert (await club.api(f"GET /api/daily/{day}"))[0] == status


@pytest.mark.parametrize(
    ("seat", "bid", "tricks", "ours", "made"),
    [
        (0, "6S", 6, True, True),
        (1, "7H", 6, False, False),
        (2, "MIS", 1, True, False),
        (3, "MIS", 0, False, True),
    ],
)
def test_a_hand_says_whose_contract_it_was_and_how_it_went(seat, bid, tricks, ours, made):
    (hand,) = comparison.compare([DailyResult(0, Bid(bid), seat, tricks)], [], None).hands
    assert hand.expert_text == m.daily.contract(ours=ours, bid=bid, made=made, tricks=tricks)


def test_the_standings_are_the_leaders_with_expert_and_the_viewer():
    def entry(points):
        return comparison.Entry(
            f"P{points}", None, f"t{points}", [DailyResult(points, None, None, None)], True
        )

    ranked = [entry(n) for n in range(112)]
    compared = comparison.compare(entry(-1).hands, ranked, ranked[0])
    assert [row.rank for row in compared.standings] == [*range(1, 51), 112, None]
    assert comparison.standing(compared, None) == m.daily.placed(
        score=0.9, ranked=True, place=112, out_of=112
    )
