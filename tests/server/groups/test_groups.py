"""Groups, on a real server."""

import asyncio
import json

import pytest

from fivehundred_client import Client
from fivehundred_server.admin.console import console_of
from fivehundred_server.app import running
from fivehundred_server.backup import backups
from fivehundred_server.clock import DAY, HOUR, MINUTE
from fivehundred_server.protocol import limits
from tests.server.admin.test_backups import back_up
from tests.server.club import PASSWORD, concede
from tests.server.guests import http

CALL = "https://meet.example.org/smiths"
NOT_THE_OWNER = "group_refusal.not_the_owner"
on_redis_and_postgres = pytest.mark.parametrize("backend", ["networked"], indirect=True)


async def family(club, size=4, **settings):
    """A group's id, and its members. The first owns it."""
    people = [await club.guest(name) for name in ("Nan", "Pop", "Zoé", "Max", "Kit")[:size]]
    status, answer = await club.api("POST /api/groups", people[0], name="The Smiths")
    assert status == 201
    await people[0].do("group.configure", group=answer["group"], **settings)
    for each in people:
        await each.do("group.join", group=answer["group"])
    return answer["group"], people


async def sit(person, group, **fields):
    ack = await person.do("group.sit", group=group, **fields)
    person.table = ack["table"]
    return ack["table"], ack["seat"]


async def begin(people, group, **fields):
    (table,) = {(await sit(each, group, **fields))[0] for each in people}
    for each in people:
        await each.do("table.ready")
    for each in people:
        await each.sees(phase="auction")
    return table


async def page(person, group):
    assert (await person.do("group.watch", group=group))["member"]
    return person.messages("group")[-1]


async def record(club, person, group):
    await club.server.runtime.deliver()
    shown = await page(person, group)
    names = {member["id"]: member["name"] for member in shown["members"]}
    people = {member["name"]: (member["won"], member["games"]) for member in shown["members"]}
    pairs = {
        "+".join(sorted(map(names.get, each["users"]))): (each["won"], each["games"])
        for each in shown["partnerships"]
    }
    return {name: tally for name, tally in (people | pairs).items() if tally[1]}


async def ban(club, person, banned):
    async with console_of(club.config) as console:
        await console.set_banned(await console.find(person.id), banned)


async def test_the_link_still_seats_everyone_after_a_year(either_club):
    club = either_club
    group, people = await family(club, rules={"preset": "australian"}, call_link=CALL)
    first, _ = await sit(people[0], group)
    idle = await club.guest("Idle")
    await club.restart(heartbeat=DAY)
    await club.wait(15 * DAY)
    for _ in range(93):  # Retention counts no step of over a day.
        club.now += DAY
        await club.server.retention.prune()
    await club.restart(down_for=258 * DAY, heartbeat=1000)
    assert (await club.api("GET /api/me", idle))[0] == 403
    assert (await http("GET", f"{club.url}/f/{group}"))[0] == 200
    people = [await club.window(each, watch=False) for each in people]
    assert await begin(people, group) != first
    assert [(each.you["seat"], each.you["call_link"]) for each in people] == [(n, CALL) for n in range(4)]
    assert people[0].view["settings"]["rules"]["preset"] == "australian"
    assert (await page(people[3], group))["owner"] == people[0].id


@on_redis_and_postgres
async def test_people_who_press_at_once_fill_one_table_and_then_the_next(either_club):
    club = either_club
    async with running(club.config) as other:
        group, (nan,) = await family(club, 1)
        people = [await club.guest(f"Cousin {n}", (club.url, other.url)[n % 2]) for n in range(6)]
        twin = await club.window(people[0], other.url, watch=False)
        *seats, again = await asyncio.gather(*(sit(each, group) for each in (*people, twin)))
        tables = [table for table, _ in seats]
        assert len(set(seats)) == 6 and sorted(map(tables.count, set(tables))) == [2, 4]
        assert again == seats[0] and [await sit(each, group) for each in people] == seats

        def here():
            return {each["name"] for each in nan.messages("group")[-1]["members"] if each["here"]}

        assert len((await page(nan, group))["tables"]) == 2 and len(here()) == 7
        late = await club.guest("Late", other.url)
        await late.do("group.join", group=group)
        await page(late, group)
        await people[1].close()
        await nan.until(lambda: "Late" in here() and "Cousin 1" not in here())
        await late.close()
        await nan.until(lambda: "Late" not in here())


async def test_sitting_down_goes_back_to_a_game_unless_it_was_left_over(club):
    await club.restart(heartbeat=HOUR)
    group, (*four, kit) = await family(club, 5)
    nan, game = four[0], await begin(four, group)
    assert await sit(nan, group) == (game, 0) and (await page(nan, group))["you"]["table"] == game
    waiting, _ = await sit(kit, group)
    assert waiting != game and await sit(nan, group) == (game, 0)
    slow, _ = await sit(nan, group, slow=True)
    assert slow not in (game, waiting) and nan.view["settings"]["turn_seconds"] == 86_400
    assert await sit(four[1], group, another=True) == (waiting, 1)

    await club.go_home()
    await club.until_empty()
    await club.wait(13 * HOUR)
    nan = await club.window(nan, watch=False)
    assert await sit(nan, group) == (waiting, 0)
    assert nan.view["seats"][1:] == [None] * 3
    await nan.do("table.leave")
    assert [each["seat"] for each in (await page(nan, group))["tables"]].count(0) == 2


async def test_tables_follow_the_owners_settings_and_stay_private(club):
    group, (nan, pop, *_) = await family(club)
    await sit(pop, group)
    await nan.do("group.configure", group=group, name="Smiths", rules="players=3", call_link=CALL)
    await pop.until(lambda: pop.you.get("call_link") == CALL)
    assert len(pop.view["seats"]) == 3 and pop.view["settings"]["name"] != "Smiths"
    assert await pop.why_refused("table.configure", private=False) == "group_refusal.stays_private"
    assert await nan.refused("group.configure", group=group, private=False) == "bad_request"
    assert await nan.refused("group.configure", group=group, call_link="http://a.example") == "bad_request"
    await nan.do("group.configure", group=group, slow=True)
    shown = await page(pop, group)
    assert (shown["name"], shown["call_link"], shown["settings"]["turn_seconds"]) == ("Smiths", CALL, 86_400)
    assert (await sit(nan, group))[0] != pop.table and nan.view["settings"]["slow"]


async def test_the_record_counts_tables_rematches_and_corrected_pads_once(either_club, tmp_path):
    club = either_club
    group, people = await family(club)
    nan, pop, zoe, _ = people
    table = await begin(people, group)
    await concede(people, 1)
    await club.record(table)  # Which files it too.
    for each in people:
        each.table = (await each.do("table.rematch", partners="rotate"))["table"]
    for each in people:
        await each.sees(phase="auction")
    await concede(sorted(people, key=lambda each: each.you["seat"]), 0)
    played = {"Nan": (1, 2), "Pop": (0, 2), "Zoé": (2, 2), "Max": (1, 2)}
    played |= {"Nan+Zoé": (1, 1), "Max+Pop": (0, 1), "Nan+Pop": (0, 1), "Max+Zoé": (1, 1)}
    assert await record(club, nan, group) == played

    players = [{"user": nan.id}, {"user": pop.id}, {"user": zoe.id}, {"name": " The vicar "}]
    pad, again = [(await pop.do("group.pad", group=group, players=players, key="a"))["pad"] for _ in range(2)]
    assert pad == again and await pop.refused("group.pad", group=group, players=players * 2) == "bad_request"
    assert await pop.refused("pad.configure", pad=pad, names=list("ABCD")) == "forbidden"

    async def after(command, **fields):
        await pop.do(command, pad=pad, hand=1, **fields)
        await club.wait(2000)
        return {name: now for name, now in (await record(club, nan, group)).items() if now != played[name]}

    won = {"Nan": (2, 3), "Pop": (0, 3), "Zoé": (3, 3), "Nan+Zoé": (2, 2)}
    assert await after("pad.score", bid="OMIS", seat=0, tricks=[0, 10]) == won
    assert await after("pad.undo") == {}
    lost = {"Nan": (1, 3), "Pop": (1, 3), "Zoé": (2, 3), "Nan+Zoé": (1, 2)}
    assert await after("pad.score", bid="OMIS", seat=1, tricks=[10, 0]) == lost
    await pop.do("pad.next", pad=pad)
    assert await after("pad.score", game=1, bid="OMIS", seat=0, tricks=[0, 10], correct=True) == won
    for which in ({"pad": pad}, {"table": table}):
        assert [row["id"] for row in (await nan.do("group.mine", **which))["groups"]] == [group]

    await back_up(club.config, tmp_path / "backup.zip")
    await nan.do("group.replace_link", group=group)
    await club.close()
    await backups.restore(club.config, tmp_path / "backup.zip")
    await club.open()
    async with Client(club.url, pop.token) as client:
        await client.send("group.watch", group=group)
        assert (client.groups[group]["games"], client.groups[group]["pads"][0]["wins"]) == (3, [1, 0])


async def test_nobody_outside_learns_anything_of_it(club):
    group, people = await family(club, call_link=CALL)
    nan, stranger = people[0], await club.guest("Stranger")
    await stranger.do("lobby.watch")
    table = await begin(people, group)
    secret = (await club.state(table)).group
    pad = (await nan.do("group.pad", group=group, players=[{"user": each.id} for each in people]))["pad"]
    await stranger.do("table.watch", table=table)
    await stranger.do("pad.watch", pad=pad)
    await concede(people, 1)
    await page(people[1], group)
    new = (await nan.do("group.replace_link", group=group, key="a"))["group"]
    assert (await nan.do("group.replace_link", group=group, key="a"))["group"] == new != group
    await people[1].hear_all()
    assert people[1].messages("group_moved") == [{"group": group, "to": new}]
    assert len(people[1].messages("group")[-1]["members"]) == 4

    for person in (stranger, nan):
        for command in ("sit", "watch", "join", "leave", "gather"):
            old, never = [await person.send(f"group.{command}", group=link) for link in (group, "2" * 14)]
            assert old == never and old["error"]["code"] == "not_found"
    assert (await http("GET", f"{club.url}/f/{group}"))[0] == 404
    paths = [f"/api/games/{table}", f"/api/games/{table}/result", f"/api/pads/{pad}", "/api/me/export"]
    paths += [f"/api/players/{nan.id}", f"/api/players/{nan.id}/games"]
    told = [await club.api(f"GET {path}", stranger) for path in paths]
    told += [await http("GET", f"{club.url}/f/{new}"), await stranger.do("group.mine", table=table)]
    told = json.dumps([told, stranger.heard]).lower()
    assert [each for each in (group, new, secret, "smiths") if each in told] == []
    assert await stranger.do("group.watch", group=new) == {"ok": True, "name": "The Smiths", "member": False}
    assert not stranger.messages("group")


async def test_someone_who_is_removed_stays_out_until_they_are_let_back(club):
    group, people = await family(club, call_link=CALL)
    nan, pop, zoe, _ = people
    table = await begin(people, group)
    await page(pop, group)
    for command in ("remove", "readmit", "hand_over"):
        assert await pop.why_refused(f"group.{command}", group=group, user=zoe.id) == NOT_THE_OWNER
    for command in ("configure", "replace_link"):
        assert await pop.why_refused(f"group.{command}", group=group) == NOT_THE_OWNER
    assert await nan.refused("group.remove", group=group, user=nan.id) == "forbidden"
    assert await nan.refused("group.hand_over", group=group, user="nobody") == "not_found"
    for _ in range(2):
        await nan.do("group.remove", group=group, user=pop.id)
    await pop.until(lambda: pop.messages("group_left") and pop.messages("dismissed"))
    assert await pop.refused("table.join", table=table) == "forbidden"
    assert (await page(nan, group))["removed"] == [{"id": pop.id, "name": "Pop"}]
    assert (await page(zoe, group))["removed"] == [] == (await pop.do("group.mine"))["groups"]

    account = await club.member("Grandad")
    await club.api("POST /api/sessions", pop, username="Grandad", password=PASSWORD)
    for command in ("sit", "join", "watch", "gather"):
        assert await account.why_refused(f"group.{command}", group=group) == "group_refusal.removed"
    await nan.do("group.readmit", group=group, user=account.id)
    await sit(account, group)


@on_redis_and_postgres
async def test_it_always_has_an_owner_follows_a_sign_in_and_goes_with_its_last_member(either_club):
    club = either_club
    group, (*four, kit) = await family(club, 5)
    nan, pop, zoe, mac = four
    await begin(four, group)
    await concede(four, 1)
    for _ in range(2):
        await nan.do("group.hand_over", group=group, user=zoe.id)
    account = await club.member("Ada")
    await club.api("POST /api/sessions", zoe, username="Ada", password=PASSWORD)
    assert (await record(club, kit, group))["Ada+Nan"] == (1, 1)
    (exported,) = (await club.api("GET /api/me/export", account))[1]["groups"]
    assert (exported["name"], exported["owner"]) == ("The Smiths", account.id)

    async def owner():
        return (await page(kit, group))["owner"]

    await club.api("DELETE /api/me", account, password=PASSWORD)
    assert await owner() == nan.id and (await record(club, kit, group)).keys() == {
        "Nan",
        "Pop",
        "Max",
        "Max+Pop",
    }
    await ban(club, nan, True)
    assert await owner() == pop.id
    await pop.do("group.leave", group=group)
    assert await owner() == mac.id
    await club.api("DELETE /api/sessions/current", mac)
    assert await owner() == kit.id
    await ban(club, nan, False)
    await club.api("DELETE /api/me", nan)
    await kit.do("group.leave", group=group)
    assert await kit.refused("group.sit", group=group) == "not_found"


async def test_a_gathering_reaches_those_who_are_not_here_and_has_a_quota(club, monkeypatch):
    await club.restart(rate_limits=True, heartbeat=HOUR)
    group, (nan, pop, zoe, mac) = await family(club)
    owed, owe = {}, club.server.notices.owe

    async def noted(key, users, notice):
        owed[key] = set(users), notice.title, notice.path
        await owe(key, users, notice)

    monkeypatch.setattr(club.server.notices, "owe", noted)
    await page(pop, group)
    await sit(zoe, group)
    for _ in range(2):
        await nan.do("group.gather", group=group)
    await mac.until(lambda: mac.messages("gathering"))
    await club.wait(2 * MINUTE)
    assert list(owed.values()) == [({mac.id}, "The Smiths", f"/f/{group}")]
    assert [len(each.messages("gathering")) for each in (nan, pop, zoe, mac)] == [0, 0, 0, 1]
    assert await nan.why_refused("group.gather", group=group) == "quota.gathered"
    await club.wait((await page(nan, group))["you"]["gather_at"] - club.now)
    await nan.do("group.gather", group=group)
    assert len(owed) == 2


async def test_limits_and_bad_input_on_a_members_only_server(club, monkeypatch):
    for name in ("GROUPS_PER_USER", "MEMBERS_OF_A_GROUP", "TABLES_OF_A_GROUP"):
        monkeypatch.setattr(limits, name, 2)
    await club.restart(rate_limits=True, invitation_code="fridays")
    nan, pop, zoe = [await club.guest(name, code="fridays") for name in ("Nan", "Pop", "Zoé")]
    assert (await club.api("POST /api/groups", name="Smiths"))[1]["error"]["code"] == "invitation_needed"
    for name in (" ", "x" * 41, 7):
        assert (await club.api("POST /api/groups", nan, name=name))[0] == 400
    made = [await club.api("POST /api/groups", nan, name="Smiths", key=key) for key in "abac"]
    assert [status for status, _ in made] == [201, 201, 201, 429] and made[0] == made[2] != made[1]
    group = made[0][1]["group"]
    await sit(pop, f" {group[:7].upper()}-{group[7:]}")
    assert await zoe.why_refused("group.sit", group=group) == "quota.group_members"
    assert await zoe.refused("group.sit", group="\x00") == "not_found"
    assert [row["members"] for row in (await pop.do("group.mine"))["groups"]] == [2]
    await pop.do("table.fill")
    await pop.do("table.ready")
    await pop.sees(phase="auction")
    await sit(pop, group, slow=True)
    assert await nan.why_refused("group.sit", group=group) == "quota.group_tables"
    assert (await http("GET", f"{club.url}/F/{group.upper()}).", allow_redirects=True))[0] == 200
