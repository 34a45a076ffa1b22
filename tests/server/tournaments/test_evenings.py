"""Whole tournaments, on a real server."""

import asyncio
import csv
from collections import Counter

import pytest

from fivehundred import verify
from fivehundred_server.clock import DAY, HOUR
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.tournaments.runtime.night import Night
from tests.server.club import PASSWORD, Club
from tests.server.guests import http
from tests.server.tournaments.evening import Evening, latest


def scores(whole):
    return {user: row["score"] for row in whole["standings"] for user in row["players"]}


def commands(guest):
    return {action["command"].removeprefix("tournament.") for action in latest(guest)["actions"]}


async def test_a_progressive_adds_up_its_records_and_outlasts_the_live_store(either_club):
    club = either_club
    night = await Evening(club).open(5, name="Friday")
    ada = await night.arrive("=1+1")
    assert (latest(ada)["status"], latest(ada)["you"], commands(ada)) == ("entering", None, {"withdraw"})
    assert await night.refused("start_round", ada, round=1) == "forbidden"
    assert await night.refused("start_round", round=2) == "stale"

    first, second = await night.start()
    await night.direct("start_round", round=1)
    await ada.until(lambda: latest(ada)["you"])
    own = next(table for table in (first, second) if ada.id in table["seats"])
    assert latest(ada)["you"] == {"table": own["table"], "seat": own["seats"].index(ada.id)}
    assert [each["level"] for each in latest(ada)["entrants"] if each["bot"]] == ["steady"] * 2
    assert await night.refused("start_round", round=2) == "forbidden"
    await asyncio.gather(night.play(first), night.play(second))
    await night.until(lambda whole: whole["status"] == "between")
    whole = await night.play_round()

    totals = Counter()
    for record in await night.records(whole):
        assert (record["format"], record["tournament"]) == (2, night.id) and verify(record).outcome
        totals.update(
            {player["id"]: record["scores"][seat % 2] for seat, player in enumerate(record["players"])}
        )
    assert whole["status"] == "over" and scores(whole) == totals
    people = [row for row in whole["standings"] if not row.get("bot")]
    assert [row["rank"] for row in people] == [
        1 + sum(b["score"] > a["score"] for b in people) for a in people
    ]

    _, sheet = await http("GET", f"{club.url}/api/tournaments/{night.id}/standings.csv")
    heading, *rows = csv.reader(sheet.splitlines())
    assert sheet.startswith("\ufeff") and heading[1:] == ["Player", "Score", "Round 1", "Round 2", "Notes"]
    assert ["'=1+1", str(totals[ada.id])] in [row[1:3] for row in rows]

    await club.restart(down_for=DAY + HOUR)
    await club.wait(seconds=2)
    assert (await club.server.tournaments.load(night.id)).closed
    await club.server.runtime.deliver()
    await club.restart(down_for=2 * HOUR)
    await club.wait()
    assert await night.whole() == whole
    _, placings = await club.api(f"GET /api/players/{ada.id}/tournaments")
    assert [(each["name"], each["out_of"], each["score"]) for each in placings["tournaments"]] == [
        ("Friday", 6, totals[ada.id])
    ]


async def test_a_tournaments_table_allows_only_play_and_starts_without_those_who_do_not_come(club):
    night = await Evening(club).open(4, rounds=1)
    (table,) = await night.start()
    here, idle, leaver, _ = night.at(table)
    for guest in (here, idle, leaver):
        await guest.do("table.watch", table=table["table"])
    await here.do("table.ready")
    await leaver.do("table.leave")
    for command, fields in (("change_seat", {"seat": 1}), ("configure", {"hints": True}), ("pause", {})):
        assert await here.refused(f"table.{command}", **fields) == "forbidden"
    assert (await here.do("lobby.watch"))["tables"] == []

    await club.wait(seconds=59)
    assert here.view["phase"] == "waiting" and here.view["tournament"]["starts_by"] == club.now + 1000
    await club.wait(seconds=1)
    await here.until(lambda: here.you["legal"])
    assert [seat.get("stand_in", False) for seat in here.view["seats"]] == [False, True, True, True]
    assert await here.refused("offer", kind="concede") == "forbidden"
    assert await here.refused("hint", turn=here.view["turn"]) == "forbidden"
    await club.go_home()
    # With no clock chosen and nobody there, the one who was playing is still timed out in the end.
    while not (state := await club.state(table["table"])).over and not state.at(0).stand_in:
        await club.wait(seconds=100)
    assert (await night.until(lambda whole: whole["status"] == "over"))["tables"][0]["hands"] == 1


async def test_when_time_is_up_the_hand_is_finished_and_a_pause_or_added_time_puts_that_off(club):
    night = await Evening(club).open(4, rounds=1, hands=9, minutes=1)
    (table,) = await night.start()
    players = await night.sit(table)
    ada, ends_at = players[0], club.now + 60_000
    await ada.sees(phase="auction")
    await night.direct("pause")
    await ada.sees(paused=True, paused_by="The director")
    await club.wait(seconds=5)
    await night.direct("resume")
    for _ in range(2):
        await night.direct("add_time", minutes=0.5, key="once")
    await ada.hear_all()
    assert ada.view["tournament"]["ends_at"] == (await night.whole())["ends_at"] == ends_at + 35_000
    await club.wait(seconds=91)
    await asyncio.gather(*(player.play_until("over") for player in players))
    whole = await night.until(lambda whole: whole["status"] == "over")
    (record,) = await night.records(whole)
    assert ada.view["why_over"] == "Time is up." and record["stopped"] and len(record["hands"]) == 1
    assert verify(record).winner == record["scores"].index(max(record["scores"]))


async def test_a_duplicate_shows_nobody_a_deal_early_and_is_scored_by_matchpoints(club):
    night = await Evening(club).open(8, "duplicate", rounds=1, hands=2)
    first, second = await night.start()
    late = await night.arrive()
    await night.play(first)
    done = night.at(first)[0]
    for snoop in (night.director, late, done):
        assert await snoop.refused("table.watch", table=second["table"]) == "forbidden"
    assert await late.refused("table.watch", table=first["table"]) == "forbidden"
    assert await night.refused("substitute", user=second["seats"][0], by=done.id) == "forbidden"
    assert (
        await night.refused("correct", table=first["table"], hand=1, scores=[0, 0], note="x") == "forbidden"
    )
    await club.server.runtime.deliver()
    for path in ("", "/hands/1", "/review"):
        assert (await club.api(f"GET /api/games/{first['table']}{path}"))[0] == 404
    assert (await club.api(f"GET /api/tournaments/{night.id}/rounds/1"))[0] == 404
    assert (await club.api(f"GET /api/players/{done.id}/games", done))[1]["games"] == []
    whole = await night.until(lambda whole: whole["tables"][0]["over"])
    assert "scores" not in whole["tables"][0] and not whole["standings"]

    await night.direct("substitute", user=second["seats"][0])
    replaced = night.at(second)[0]
    assert await replaced.refused("table.watch", table=second["table"]) == "forbidden"
    assert await night.refused("substitute", user=second["seats"][1], by=replaced.id) == "forbidden"
    await night.play((await night.whole())["tables"][1])
    whole = await night.until(lambda whole: whole["status"] == "over")
    one, other = await night.records(whole)
    assert verify(one) and verify(other) and one["shuffle"] == other["shuffle"]
    assert [hand["hands"] for hand in one["hands"]] == [hand["hands"] for hand in other["hands"]]
    nets = [[hand["points"][0] - hand["points"][1] for hand in record["hands"]] for record in (one, other)]
    won = [1 + (a > b) - (a < b) for a, b in zip(*nets, strict=True)]
    assert (scores(whole)[first["seats"][0]], scores(whole)[first["seats"][1]]) == (
        25 * sum(won),
        100 - 25 * sum(won),
    )
    _, boards = await club.api(f"GET /api/tournaments/{night.id}/rounds/1")
    assert [board["results"][0]["matchpoints"][0] for board in boards["boards"]] == won

    await night.direct("correct", table=first["table"], hand=1, scores=[9000, 0], note="A revoke")
    assert scores(await night.whole())[first["seats"][0]] == 25 * (2 + won[1])


async def test_four_friends_play_a_duplicate_together_against_a_table_of_bots(club):
    night = await Evening(club).open(4, "duplicate")
    for _ in range(2):
        whole = await night.play_round()
    assert [len(night.at(table)) for table in whole["tables"]] == [4, 0, 4, 0]
    assert [row["rank"] for row in whole["standings"] if not row.get("bot")] in ([1, 2], [1, 1])


async def test_two_who_name_each_other_are_a_pair_and_a_latecomer_takes_a_bots_half(club):
    night = await Evening(club).open(3, "swiss", rounds=3)
    ada, ben, cal = night.players
    dee = await night.arrive(**{"with": ada.id})
    await night.arrive(**{"with": ben.id})
    await ada.do("tournament.enter", tournament=night.id, **{"with": dee.id})
    whole = await night.enter_round()
    pairs = [set(row["players"]) for row in whole["standings"]]
    assert {ada.id, dee.id} in pairs and len(pairs) == 4
    late = await night.arrive()
    await ada.do("tournament.withdraw", tournament=night.id)
    whole = await night.enter_round()
    assert len(whole["standings"]) == 4
    assert {row["score"] for row in whole["standings"] if late.id in row["players"]} == {2}
    seated = {user for table in whole["tables"] if table["round"] == 2 for user in table["seats"]}
    assert {dee.id, cal.id, late.id} <= seated and ada.id not in seated


async def test_a_bye_scores_the_average_and_a_missed_round_the_lowest(club):
    night = await Evening(club).open(5, rounds=3, byes=True)
    for number, result in enumerate(([100, -40], [300, 20], [50, 10])):
        late = await night.arrive() if number == 2 else None
        table = (await night.skip_round())["tables"][-1]
        await night.direct("correct", table=table["table"], scores=result, note="From the paper sheet")
    whole = await night.whole()
    rows = {row["players"][0]: row for row in whole["standings"]}
    assert (rows[late.id]["how"], rows[late.id]["rounds"][:2]) == (["missed", "missed", "played"], [-40, 20])
    assert sorted(row["how"].count("bye") for row in rows.values()) == [0, 0, 1, 1, 1, 1]
    for row in (row for row in rows.values() if "bye" in row["how"]):
        played = [score for score, how in zip(row["rounds"], row["how"], strict=True) if how == "played"]
        assert row["score"] == sum(played) * 3 / 2


async def test_the_director_removes_substitutes_announces_and_hands_over(club):
    night = await Evening(club).open(3, rounds=3, break_seconds=30)
    (table,) = await night.start()
    ada, ben, cal = await night.sit(table)
    late = await night.arrive("P0")
    bot = next(user for user in table["seats"] if user.startswith("bot:"))
    await night.direct("substitute", user=bot, by=late.id)
    await late.do("table.watch", table=table["table"])
    assert late.view["seats"][late.you["seat"]]["name"] == "P0 (2)"
    await night.direct("remove", user=ben.id)
    await ben.until(lambda: ben.you is None)
    assert await night.refused("enter", ben) == "forbidden"
    await cal.do("tournament.withdraw", tournament=night.id)
    await ada.sees_seat(cal.you["seat"], stand_in=True)
    await night.direct("announce", text="Supper <b>now</b>")
    await night.direct("hand_over", user=ada.id)
    assert await night.refused("pause") == "forbidden"
    await ada.until(lambda: "finish" in commands(ada))
    assert latest(ada)["announcements"][0]["text"] == "Supper <b>now</b>"

    night.director = ada
    await night.direct("add", user=ben.id)
    await night.direct("end_table", table=table["table"])
    await ada.sees(phase="over", why_over="The director has ended this game.")
    await night.until(lambda whole: whole["starts_at"])
    await club.wait(seconds=32)
    second = (await night.until(lambda whole: whole["round"] == 2))["tables"][-1]
    assert set(night.at(second)) == {ada, ben, late}
    await night.direct("finish")
    assert (await night.until(lambda whole: whole["status"] == "over"))["rounds"] == 2


async def test_a_series_has_a_ladder_that_follows_a_guest_to_their_account(club):
    night = await Evening(club).open(4, rounds=1, best=1)
    first_id, (ada, ben, *_) = night.id, night.players
    for winner in (ada, ben):
        table = (await night.skip_round())["tables"][0]
        result = [100, 0] if table["seats"].index(winner.id) % 2 == 0 else [0, 100]
        await night.direct("correct", table=table["table"], scores=result, note="Played on paper")
        following = (await night.direct("repeat"))["tournament"]
        assert (await night.direct("repeat"))["tournament"] == (await night.whole())["next"] == following
        night.id = following
        for guest in night.players:
            await guest.do("tournament.enter", tournament=night.id)
    account = await club.member("Adelaide")
    await club.api("POST /api/sessions", ada, username="Adelaide", password=PASSWORD)
    await club.api("DELETE /api/me", night.players[3])
    _, ladder = await club.api(f"GET /api/tournaments/{night.id}/ladder")
    rungs = {rung["player"]["id"]: rung for rung in ladder["ladder"]}
    assert (ladder["id"], len(ladder["nights"]), len(rungs)) == (first_id, 2, 3)
    assert [(rungs[user]["rank"], rungs[user]["points"]) for user in (account.id, ben.id)] == [(1, 100)] * 2
    assert {each["name"] for each in (await night.whole())["entrants"]} == {"Adelaide", "P1", "P2"}
    night.id = first_id
    assert "Deleted player" in {each["name"] for each in (await night.whole())["entrants"]}


@pytest.mark.parametrize("step", ["_direct", "report"])
async def test_what_a_dead_process_left_undone_is_finished_once_by_the_next(either_club, monkeypatch, step):
    async def dying(self, t, match):
        if match.number > 1:
            raise Unavailable
        await original(self, t, match)

    club, original = either_club, Night._direct
    with monkeypatch.context() as patch:
        patch.setattr(Night, step, dying if step == "_direct" else lambda *_: None)
        await club.restart()
        night = await Evening(club).open(8, rounds=1)
        tables = await night.start()
        await asyncio.gather(*map(night.play, tables))
        assert (await night.whole())["status"] == ("entering" if step == "_direct" else "playing")
        await club.close()
    await club.open()
    await club.wait(seconds=2)
    if step == "_direct":
        night.players = [await club.window(guest, watch=False, protocol=2) for guest in night.players]
        for guest in night.players:
            assert len((await guest.do("table.mine"))["tables"]) == 1
        await asyncio.gather(*map(night.play, (await night.whole())["tables"]))
    whole = await night.until(lambda whole: whole["status"] == "over")
    assert sum(scores(whole).values()) == sum(2 * sum(each["scores"]) for each in await night.records(whole))


async def test_any_process_serves_it_and_a_watcher_is_sent_only_what_changed(networked):
    one, other = Club(networked), Club(networked)
    await one.open()
    await other.open()
    night = await Evening(one).open(7, rounds=1)
    far = await night.arrive(url=other.url, changes=True)
    first, second = await night.start()
    await far.until(lambda: latest(far)["you"])
    await night.play(second)
    await far.until(
        lambda: any(row["over"] for row in far.messages("tournament")[-1].get("changed_tables", ()))
    )
    last = far.messages("tournament")[-1]
    assert [row["table"] for row in last["changed_tables"]] == [second["table"]]
    assert not last.keys() & {"tables", "entrants", "standings", "settings"}
    await night.play(first)
    await far.until(lambda: latest(far)["status"] == "over")
    await one.close()
    await other.close()


async def test_bad_settings_and_too_many_tournaments_are_refused_at_once(club):
    await club.restart(rate_limits=True)
    ada, usual = await club.guest("Ada", protocol=2), {"format": "duplicate", "rounds": 2, "hands": 4}
    for wrong in ({"target": 500}, {"rules": "players=3"}, {"rounds": 0}, {"format": "swiss", "target": 7}):
        assert await ada.refused("tournament.create", **usual | wrong) == "bad_request"
    made = {(await ada.do("tournament.create", **usual, key=str(n // 2)))["tournament"] for n in range(10)}
    assert len(made) == 5 and await ada.refused("tournament.create", **usual) == "rate_limited"
    await ada.do("tournament.finish", tournament=made.pop())
    members = (await ada.do("tournament.create", **usual, accounts_only=True, private=True))["tournament"]
    assert await ada.refused("tournament.enter", tournament=members.upper()) == "forbidden"
    assert await ada.refused("tournament.watch", tournament="abcdefghj") == "not_found"
    stranger = await club.guest("Ben", protocol=2)
    assert {row["id"] for row in (await stranger.do("tournament.list"))["tournaments"]} == made
    assert len((await ada.do("tournament.list"))["tournaments"]) == 5
