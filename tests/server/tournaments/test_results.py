"""Standings, corrections and seats on a night that is not tidy."""

import asyncio
import csv
from fractions import Fraction

import pytest

from fivehundred import verify
from fivehundred_server.clock import HOUR
from fivehundred_server.protocol import summaries
from fivehundred_server.protocol.rounding import rounded, to_a_tenth
from fivehundred_words import m
from tests.server.club import PASSWORD
from tests.server.guests import http
from tests.server.tournaments.evening import Evening, latest


def row_of(whole, guest):
    return next(row for row in whole["standings"] if guest.id in row["players"])


async def history(club, guest):
    await club.server.runtime.deliver()
    return (await club.api(f"GET /api/players/{guest.id}/games", guest))[1]["games"]


async def ladder(night):
    status, answer = await night.club.api(f"GET /api/tournaments/{night.id}/ladder")
    return {rung["player"]["id"]: rung["points"] for rung in answer["ladder"]} if status == 200 else status


@pytest.mark.parametrize("format", ["round_robin", "progressive", "duplicate"])
async def test_a_pair_that_never_came_missed_the_round_whatever_their_stand_ins_scored(club, format):
    night = await Evening(club).open(4, format, rounds=1)
    table, *_ = await night.start()
    came, absent = night.at(table)[::2], night.at(table)[1::2]
    for guest in came:
        await guest.do("table.watch", table=table["table"])
        await guest.do("table.ready")
    await club.wait(seconds=60)
    await asyncio.gather(*(guest.play_until("over") for guest in came))
    await night.until(lambda whole: whole["status"] == "over")
    won_by_stand_ins = {"scores": [-500, 500], "note": "A revoke"} | (
        {"hand": 1} if format == "duplicate" else {}
    )
    await night.direct("correct", table=table["table"], **won_by_stand_ins)

    whole = await night.whole()
    assert [(row_of(whole, guest)["rank"], row_of(whole, guest)["how"]) for guest in came] == [
        (1, ["played"])
    ] * 2
    assert all(
        row_of(whole, guest)["rank"] > 1 and row_of(whole, guest)["how"] == ["missed"] for guest in absent
    )
    assert await ladder(night) == {guest.id: 100 for guest in came}
    assert [game["result"] for game in await history(club, absent[0])] == ["missed"]
    assert [each["id"] for each in (await came[0].do("partner.list"))["partners"]] == [came[1].id]
    assert (await absent[0].do("partner.list"))["partners"] == []


async def test_someone_who_is_removed_before_they_come_takes_nothing_from_their_bot(club):
    night = await Evening(club).open(4, rounds=1)
    (table,) = await night.start()
    removed = night.at(table)[0]
    await night.direct("remove", user=removed.id)
    await night.play((await night.whole())["tables"][0])
    whole = await night.until(lambda whole: whole["status"] == "over")
    assert (row_of(whole, removed)["how"], row_of(whole, removed)["rank"]) == (["missed"], 4)


async def test_a_round_with_nothing_scored_does_not_count(club):
    night = await Evening(club).open(6, "swiss", rounds=3, byes=True)
    before = await night.enter_round((200, 40))
    await night.start()
    await night.direct("finish")
    after = await night.until(lambda whole: whole["status"] == "over")
    assert [
        row | {"how": row["how"][:1], "rounds": row["rounds"][:1]} for row in after["standings"]
    ] == before["standings"]
    assert {row["how"][1] for row in after["standings"]} == {"void"}


async def test_a_night_with_nothing_scored_has_no_standings_and_gives_no_points(club):
    night = await Evening(club).open(4)
    await night.sit((await night.start())[0])
    await night.direct("finish")
    assert (await night.until(lambda whole: whole["status"] == "over"))["standings"] == []
    assert await ladder(night) == 404
    assert (await club.api(f"GET /api/players/{night.players[0].id}/tournaments"))[1] == {"tournaments": []}


async def test_a_table_that_scored_nothing_in_a_round_that_counts_has_a_bye_and_not_a_tie(club):
    night = await Evening(club).open(8, "swiss", rounds=1)
    first, second = await night.start()
    await night.play(first)
    players = await night.sit(second)
    await night.direct("finish")
    whole = await night.until(lambda whole: whole["status"] == "over")
    assert [row_of(whole, guest)["how"] for guest in players] == [["bye"]] * 4


async def test_a_correction_shows_at_the_table_in_the_replay_and_in_history(either_club):
    club = either_club
    night = await Evening(club).open(4)
    (table,) = (await night.play_round())["tables"]
    players = night.at(table)
    names, loser = [guest.user["name"] for guest in players], 1 - players[0].view["winner"]
    scores = [10, 10]
    scores[loser] = 300
    await night.direct("correct", table=table["table"], scores=scores, note="A revoke")

    said = {"result": summaries.of_result(names, scores), "note": "A revoke"}
    await players[0].sees(winner=loser, scores=scores, why_over=str(m.result.corrected(**said)))
    assert (await night.whole())["announcements"][-1]["text"] == str(
        m.night.corrected(round=1, table=1, **said)
    )
    (game,) = await history(club, players[loser])
    assert (game["result"], game["scores"], game["winner"], game["note"]) == (
        "won",
        scores,
        loser,
        "A revoke",
    )
    assert (await history(club, players[1 - loser]))[0]["result"] == "lost"
    _, record = await club.record(table["table"])
    assert record["correction"]["winners"] == [loser] and verify(record).winner == 1 - loser
    assert (await club.api(f"GET /api/games/{table['table']}/hands/{len(record['hands'])}"))[1][
        "winner"
    ] == loser

    await club.restart(down_for=2 * HOUR)
    await club.wait()
    await night.direct_again("correct", table=table["table"], scores=[5, 5], note="A tie after all")
    assert (await history(club, players[0]))[0]["result"] == "tied"


@pytest.mark.parametrize("format", ["progressive", "swiss"])
async def test_a_substitute_for_a_removed_player_gets_the_seat(club, format):
    night = await Evening(club).open(4, format)
    (table,) = await night.start()
    removed = (await night.sit(table))[2]
    await night.direct("remove", user=removed.id)
    late = await night.arrive()
    await night.direct("substitute", user=removed.id, by=late.id)
    await late.do("table.watch", table=table["table"])
    assert late.you["seat"] == 2 and (await night.whole())["tables"][0]["seats"][2] == late.id


@pytest.mark.parametrize("account_is", ["new", "waiting", "withdrawn", "seated"])
async def test_the_seat_follows_a_guest_who_signs_in_during_a_round(club, account_is):
    account = await club.window(await club.member("Adelaide"), watch=False, protocol=2)
    night = await Evening(club).open(7 if account_is == "seated" else 8, rounds=1)
    if account_is == "seated":
        await account.do("tournament.enter", tournament=night.id)
    table = next(each for each in await night.start() if account.id not in each["seats"])
    guest, *others = await night.sit(table)
    if account_is in ("waiting", "withdrawn"):
        await account.do("tournament.enter", tournament=night.id)
    if account_is == "withdrawn":
        await night.direct("remove", user=others[0].id)
        await night.direct("add", user=others.pop(0).id)
        await account.do("tournament.withdraw", tournament=night.id)
    await guest.sees(phase="auction")
    hand = guest.you["hand"]
    await club.api("POST /api/sessions", guest, username="Adelaide", password=PASSWORD)

    await account.do("tournament.watch", tournament=night.id)
    assert latest(account)["you"] == {"table": table["table"], "seat": 0}
    await account.do("table.watch", table=table["table"])
    assert account.you["hand"] == hand
    await asyncio.gather(*(each.play_until("over") for each in (account, *others)))
    _, record = await club.record(table["table"])
    assert record["players"][0] == account.user


async def test_a_deal_that_is_thrown_in_is_not_a_hand_played(club):
    night = await Evening(club).open(4, rounds=1)
    players = await night.sit((await night.start())[0])
    await players[0].sees(phase="auction")
    for _ in range(4):
        await players[0].hear_all()
        await players[players[0].view["to_act"]].do("bid", bid="PASS")
    await asyncio.gather(*(each.play_until("over") for each in players))
    assert (await night.until(lambda whole: whole["status"] == "over"))["tables"][0]["hands"] == 1


async def test_a_half_rounds_up(either_club):
    assert [rounded(Fraction(n, 2)) for n in (125, 175, -125)] == [63, 88, -63]
    assert [to_a_tenth(Fraction(n, 100)) for n in (625, 1875, 4000)] == [6.3, 18.8, 40]
    night = await Evening(either_club).open(16, "swiss", rounds=1)
    for number, table in enumerate((await night.skip_round())["tables"], 1):
        await night.direct("correct", table=table["table"], scores=[100 * number, 0], note="On paper")
    assert sorted(set((await ladder(night)).values())) == [13, 25, 38, 50, 63, 75, 88, 100]


@pytest.mark.parametrize("separator", ";,")
async def test_a_name_is_text_whatever_a_spreadsheet_splits_at(club, separator):
    night = await Evening(club).open(0, rounds=1)
    for name in ("Al;=1+1;", 'Bo;"@x', "Cy, -2", "+3"):
        await night.arrive(name)
    await night.enter_round((10, 20))
    _, sheet = await http("GET", f"{club.url}/api/tournaments/{night.id}/standings.csv")
    cells = [cell for row in csv.reader(sheet.splitlines(), delimiter=separator) for cell in row]
    assert "Al;'=1+1;" in sheet and not [
        cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))
    ]
