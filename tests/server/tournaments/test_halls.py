"""Nights with real cards: their names, their results, their pads, and their members from week to week."""

import csv

import pytest

from fivehundred_server.clock import DAY, HOUR, MINUTE
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_server.protocol.users import DELETED_NAME, UNNAMED
from fivehundred_server.tournaments.runtime.night import Night
from fivehundred_words import m
from tests.server.club import PASSWORD
from tests.server.guests import http
from tests.server.tournaments.evening import Evening, latest
from tests.server.tournaments.hall import NAMES, Hall, score


def rows(whole):
    return {user: row for row in whole["standings"] for user in row["players"]}


async def test_settings_that_do_not_go_together_are_refused_and_both_named(club):
    director = await club.guest()
    for format, setting, value in [
        ("duplicate", "cards", "real"),
        ("swiss", "movement", "winners_move"),
        ("progressive", "scoring", "points"),
    ]:
        ack = await director.send("tournament.create", format=format, rounds=1, hands=1, **{setting: value})
        assert ack["error"]["message"] == m.hall.not_in_format(setting=setting, format=format).text("en")
    assert await (await Evening(club).open(0)).refused("add_names", names=["Ann"]) == "forbidden"


async def test_names_as_people_paste_them_and_all_or_none(club):
    pasted = [
        "  Rene\u0301e\u00a0 Roy ",
        "",
        "\u00a0\u200b",
        "Roy, Anne",
        "Margaret",
        ["margaret", " "],
        "=1+1",
    ]
    hall = await Hall(club).open([])
    ids = await hall.add(*pasted, key="list")
    assert await hall.add(*pasted, key="list") == ids
    names = ["Renée Roy", "Roy, Anne", "Margaret", "margaret (2)", "=1+1"]
    for bad, why in [
        (["Zed", "x" * 41], "hall.name_too_long"),
        (["", " "], "hall.no_names"),
        (["Zed", ["Ann", "Bob"]], "night.no_fixed_partners"),
        (["Zed", "member:0"], "hall.no_such_member"),
        (["Zed"] * (limits.ENTRANTS - 4), "hall.too_many"),
    ]:
        assert await hall.why_refused("add_names", names=bad) == why
    assert await hall.names() == dict(zip(ids, names, strict=True))
    assert set(await hall.members()) == set(names)
    assert await hall.refused("add_names", await club.guest(), names=["Zed"]) == "forbidden"
    assert await hall.refused("members", await club.guest()) == "forbidden"


async def test_members_keep_their_names_and_their_results_from_week_to_week(either_club):
    club = either_club
    first = await Hall(club).open(["Margaret", "Margaret", "Roy, Anne", "Berly Smith", "Noël"], rounds=1)
    one, two, anne, beryl, noel = first.ids
    await first.direct("remove", user=noel)
    await first.type_round()
    assert [
        each["id"] for each in (await first.director.do("tournament.list", finished=True))["finished"]
    ] == [first.id]

    second = await first.next_week(["Margaret (2)", "anne roy", "MARGARET", beryl, "Margaret"], rounds=1)
    assert second.ids[:4] == [two, anne, one, beryl]
    members = await second.members()
    assert members["Margaret (3)"]["id"] == second.ids[4]
    assert [(members[name]["nights"], "came_last" in members[name]) for name in ("Margaret", "Noël")] == [
        (1, True),
        (0, False),
    ]
    await second.direct("rename", user=beryl, name="Beryl Smith")
    for _ in range(2):  # She is not a third Margaret after all.
        await second.direct("rename", user=second.ids[4], name="Noel")
        assert (await second.names())[noel] == "Noël"
    await second.direct("remove", user=noel)
    await second.direct("drop_member", user=noel)
    await second.type_round()

    await club.restart(down_for=2 * DAY)
    await club.wait(seconds=2)
    await club.server.runtime.deliver()
    await second.direct_again("members")
    assert list(await second.members()) == ["Beryl Smith", "Margaret", "Margaret (2)", "Roy, Anne"]
    assert (await first.names())[beryl] == "Beryl Smith"
    ladder = await second.ladder()
    assert {name: rung["player"]["id"] for name, rung in ladder.items() if all(rung["nights"])} == {
        "Margaret": one, "Margaret (2)": two, "Roy, Anne": anne, "Beryl Smith": beryl,
    }  # fmt: skip


async def test_two_sams_online_keep_their_labels(club):
    first = await Evening(club).open(0, rounds=1)
    one, two = await first.arrive("Sam"), await first.arrive("Sam")
    await first.enter_round()
    first.id = (await first.direct("repeat"))["tournament"]
    third = await first.arrive(UNNAMED)
    await club.api("POST /api/me/name", third, name="Sam")
    for sam in (two, one):
        await sam.do("tournament.enter", tournament=first.id)
    labels = {one.id: "Sam", two.id: "Sam (2)"}
    assert {each["id"]: each["name"] for each in (await first.whole())["entrants"]} == labels | {
        third.id: "Sam (3)"
    }
    _, answer = await club.api(f"GET /api/tournaments/{first.id}/ladder")
    assert {rung["player"]["id"]: rung["player"]["name"] for rung in answer["ladder"]} == labels


async def test_a_member_is_linked_only_when_the_account_agrees_and_goes_with_the_last_director(either_club):
    club = either_club
    first, account = await Hall(club).open(NAMES[:4], rounds=1), await club.member("annie47")
    await first.type_round()
    assert await first.why_refused("accept_link", account) == "hall.no_offer"
    await first.direct("offer_link", user=first.ids[0], to="annie47")
    assert (await first.members())["Ann"]["offered_to"] == "annie47"
    assert (await first.ladder())["Ann"]["player"]["id"] == first.ids[0]
    assert [row["invited"] for row in (await account.do("tournament.list"))["tournaments"]] == [True]
    for _ in range(2):
        await account.do("tournament.accept_link", tournament=first.id)
    assert len((await club.api("GET /api/players/annie47/tournaments", account))[1]["tournaments"]) == 1

    second = await first.next_week(NAMES[:4], rounds=1)
    await account.do("tournament.enter", tournament=second.id)
    assert await second.names() == dict(zip([account.id, *first.ids[1:]], NAMES, strict=False))
    (table,) = await second.type_round()
    assert all((await second.ladder())["Ann"]["nights"])
    _, export = await club.api("GET /api/me/export", second.director)
    assert [len(each["entrants"]) for each in export["tournaments"]] == [4, 4]

    await second.direct("drop_member", user=first.ids[1], erase=True)
    assert set(await second.ladder()) == {"Ann", "Cy", "Dot"}
    assert (await club.api("DELETE /api/me", second.director))[0] == 200
    await club.wait(seconds=2)
    first.director = second.director = None
    for hall in (first, second):
        assert sorted((await hall.names()).values()) == ["Ann", *[DELETED_NAME] * 3]
    assert set(await second.ladder()) == {"Ann"}
    assert set((await club.api(f"GET /api/pads/{table['pad']}"))[1]["names"]) == {"Ann", DELETED_NAME}
    await club.api("DELETE /api/me", account, password=PASSWORD)
    assert await second.ladder() == {}


async def test_a_round_started_by_mistake_is_made_up_for_and_the_last_can_be_mended(club):
    hall = await Hall(club).open(NAMES[:7])
    await hall.start()
    for _ in range(2):
        await hall.direct("void_round", round=1)
    await hall.direct("remove", user=hall.ids[0])
    (late,) = await hall.add("Zed")
    assert [(await hall.whole())[name] for name in ("status", "round", "rounds")] == ["between", 1, 3]

    (table,) = await hall.start()
    await hall.direct("add_table", round=2)  # Three sit out, and the director is the fourth.
    _, _, added = (whole := await hall.whole())["tables"]
    assert hall.director.id in added["seats"] and not whole["byes"] and "scores" not in added
    for each in (table, added):
        await hall.direct("result", table=each["table"], scores=[300, 100])
    await hall.direct("withdraw")
    (last,) = await hall.type_round((50, -20))
    await hall.direct("result", table=last["table"], scores=[500, -20])
    whole = await hall.whole()
    assert whole["status"] == "over" and hall.ids[0] not in rows(whole) and late in rows(whole)
    assert rows(whole)[last["seats"][0]]["rounds"][2] == 500
    assert not any(each["bot"] for each in whole["entrants"])

    _, sheet = await http("GET", f"{club.url}/api/tournaments/{hall.id}/standings.csv")
    notes = {row[-1] for row in csv.reader(sheet.splitlines()[1:])}
    void = m.hall.csv_note(how="void", round=1).text("en")
    assert notes == {
        void,
        *(f"{void}, {m.hall.csv_note(how=h, round=3).text('en')}" for h in ("bye", "missed")),
    }

    await hall.direct("void_round", round=3)
    assert {row["score"] for row in (await hall.whole())["standings"]} == {300, 100}
    assert {rung["points"] for rung in (await hall.ladder()).values()} == {100, 50}
    hall.id = (await hall.direct("repeat"))["tournament"]
    assert (await hall.whole())["rounds"] == 2


@pytest.mark.parametrize(("scoring", "totals"), [("wins", [2, 2, 0, 0]), ("points", [500, 400, 60, 50])])
async def test_pairs_are_ranked_by_wins_or_by_points(club, scoring, totals):
    pairs = list(zip(NAMES[::2], NAMES[1::2], strict=True))
    hall = await Hall(club).open(pairs, "round_robin", rounds=1, scoring=scoring)
    for table, scores in zip(await hall.start(), ([500, 400], [60, 50]), strict=True):
        await hall.direct("result", table=table["table"], scores=scores)
    standings, names = (await hall.whole())["standings"], await hall.names()
    assert [row["score"] for row in standings] == totals
    assert {tuple(map(names.get, row["players"])) for row in standings} == set(pairs)


async def test_a_pads_result_comes_in_and_follows_its_corrections_until_the_director_speaks(either_club):
    club = either_club
    hall, phone = await Hall(club).open(rounds=1), await club.guest()
    for watcher in (hall.director, phone):
        await watcher.do("tournament.watch", tournament=hall.id)
    first, second = await hall.start()
    await score(phone, first, 1)
    await score(phone, first, 2)
    await score(phone, second, 1)
    await phone.do("pad.stop", pad=second["pad"])
    whole = await hall.until(lambda whole: whole["status"] == "over")
    assert [(each["scores"], each["result_by"]) for each in whole["tables"]] == [
        ([400, 60], "pad"),
        ([200, 30], "pad"),
    ]

    await phone.do("pad.undo", pad=first["pad"], hand=2)
    await score(phone, first, 2, tricks=6)
    await hall.until(lambda whole: whole["tables"][0]["scores"] == [0, 70])
    await hall.direct("result", table=first["table"], scores=[10, 70])
    await score(phone, first, 2, tricks=8, correct=True)
    whole = await hall.until(lambda whole: whole["tables"][0].get("pad_scores") == [400, 50])
    assert whole["tables"][0]["scores"] == [10, 70] and first["pad"] not in str(whole)
    _, pad = await club.api(f"GET /api/pads/{first['pad']}")
    assert pad["night"]["note"] == m.hall.pad_note(by="director", over=True).text("en")
    assert pad["names"] == list(map((await hall.names()).get, first["seats"]))

    for watcher in (hall.director, phone):
        await watcher.until(lambda watcher=watcher: latest(watcher)["status"] == "over")
    assert latest(hall.director)["tables"][0]["pad"] == first["pad"]
    assert first["pad"] not in str(phone.messages("tournament"))
    assert (await phone.send("table.watch", table=first["table"]))["error"]["code"] == "not_found"

    await club.restart(down_for=DAY + HOUR)
    await club.wait(seconds=2)
    assert (await club.api(f"GET /api/pads/{first['pad']}"))[0] == 404


async def test_a_result_that_a_crash_kept_from_the_night_comes_in_afterwards(either_club, monkeypatch):
    async def crash(*_):
        raise Unavailable

    hall, phone = await Hall(either_club).open(NAMES[:4]), await either_club.guest()
    (table,) = await hall.start()
    with monkeypatch.context() as patch:
        patch.setattr(Night, "take", crash)
        await score(phone, table, 1)
        await score(phone, table, 2)
        await either_club.close()
    await either_club.restart(down_for=MINUTE)
    await either_club.wait(seconds=2)
    whole = await hall.until(lambda whole: whole["status"] == "between")
    assert sorted(row["score"] for row in whole["standings"]) == [60, 60, 400, 400]


async def test_online_the_director_can_give_a_result_or_void_a_round(club):
    night = await Evening(club).open(4)
    (table,) = await night.start()
    players = await night.sit(table)
    await night.direct("void_round", round=1)
    await players[0].sees(phase="over")
    (table,) = await night.start()
    players = await night.sit(table)
    for scores in ([10, 20], [250, 40]):
        await night.direct("result", table=table["table"], scores=scores)
    whole = await night.whole()
    assert [rows(whole)[user]["rounds"] for user in table["seats"]] == [[0, 250], [0, 40]] * 2
    assert (whole["status"], whole["rounds"]) == ("between", 3)
    assert (await night.records(whole))[1]["correction"]["scores"] == [250, 40]


async def test_time_that_is_added_shows_during_a_pause_and_never_ends_a_halls_table(club):
    hall = await Hall(club).open(minutes=10)
    await hall.start()
    await hall.direct("pause")
    await hall.direct("add_time", minutes=5)
    assert (await hall.whole())["time_left"] == 15 * MINUTE
    await hall.direct("resume")
    await club.restart(down_for=DAY)
    await club.wait(seconds=5)
    assert not any(table["over"] for table in (await hall.whole())["tables"])


async def test_the_absent_only_go_on_the_list_and_a_repeat_lists_them_once(club):
    hall = await Hall(club).open(names=())
    for _ in range(2):
        await hall.add("Ann", "Margaret", absent=["Margaret", "Bob"], key="first")
    assert await hall.add(absent=["Cy", "bob"]) == await hall.add(absent=[" "]) == []
    await hall.why_refused("add_names", names=["Dot"], absent=["x" * 41])
    assert list(await hall.members()) == ["Ann", "Bob", "Cy", "Margaret", "Margaret (2)"]
    assert list((await hall.names()).values()) == ["Ann", "Margaret"]


async def test_an_odd_person_among_pairs_has_a_bye_until_someone_plays_with_them(club):
    hall = await Hall(club).open([NAMES[:2], NAMES[2:4], NAMES[4:6]], "round_robin", rounds=4)
    odd = await hall.arrive("Odd")
    await hall.director.do("tournament.watch", tournament=hall.id)
    (start,) = (
        each for each in latest(hall.director)["actions"] if each["command"] == "tournament.start_round"
    )
    assert m.hall.one_has_no_partner().text("en") in start["note"]
    assert m.hall.round_robin_needs(rounds=3, planned=4).text("en") in start["note"]

    await hall.type_round()
    await odd.do("tournament.watch", tournament=hall.id)
    assert latest(odd)["pairing"] == m.hall.no_partner().text("en")
    assert [rows(await hall.whole())[odd.id][field] for field in ("how", "rank")] == [["bye"], 4]

    await hall.start()
    assert odd.id in (await hall.whole())["byes"]
    await hall.direct("add_table", round=2)
    whole = await hall.whole()
    assert rows(whole)[odd.id]["players"] == [odd.id, hall.director.id]
    assert not whole["byes"] and whole["rounds_needed"] == 4
