"""A guest's one-time link to a second device."""

import asyncio
import logging

from fivehundred_server.accounts.device_links import LIFE
from tests.server.club import NAMES
from tests.server.guests import Guest, http


async def code_of(club, guest):
    status, link = await club.api("POST /api/me/device-link", guest)
    assert (status, link["expires_at"]) == (201, club.now + LIFE)
    return link["code"]


async def test_a_link_works_once_and_looking_at_it_spends_nothing(either_club, caplog):
    caplog.set_level(logging.INFO)
    club = either_club
    await club.restart(invitation_code="fridays")
    nan = await club.guest("Nan", code="fridays")
    code = await code_of(club, nan)
    assert (await http("GET", f"{club.url}/d#{code}"))[0] == 200
    assert (await club.api("POST /api/devices/check", code=code))[1] == {"user": nan.user, "own": None}
    assert (await club.api("POST /api/devices", nan, code=code))[1]["token"] == nan.token
    typed = f"{club.url}/d#{code.upper()})."
    answers = await asyncio.gather(*(club.api("POST /api/devices", code=typed) for _ in range(5)))
    assert sorted(status for status, _ in answers) == [201, 404, 404, 404, 404]
    tablet = next(Guest(**answer) for status, answer in answers if status == 201)
    assert tablet.user == nan.user and code not in repr([vars(each) for each in caplog.records])

    await club.api("POST /api/groups", nan, name="Smiths")
    await club.api("DELETE /api/sessions/current", nan)
    assert len((await (await club.window(tablet, watch=False)).do("group.mine"))["groups"]) == 1


async def test_a_link_is_no_way_into_the_account_that_its_guest_then_makes(club):
    nan = await club.guest("Nan")
    code = await code_of(club, nan)
    assert (await club.api("POST /api/me/account", nan, username="nan", password="a long password"))[0] == 201
    assert (await club.api("POST /api/devices", code=code))[0] == 404


async def test_a_link_ends_with_time_another_link_or_a_sign_out_and_has_quotas(club):
    await club.restart(rate_limits=True)
    nan, pop = await club.guest("Nan"), await club.guest("Pop")

    async def status(code):
        return (await club.api("POST /api/devices/check", code=code))[0]

    replaced, code, signed_out = await code_of(club, nan), await code_of(club, nan), await code_of(club, pop)
    await club.api("DELETE /api/sessions/current", pop)
    club.now += LIFE - 1
    assert [await status(each) for each in (replaced, code, signed_out, "")] == [404, 200, 404, 404]
    club.now += 1
    assert await status(code) == 404
    made = [(await club.api("POST /api/me/device-link", nan))[0] for _ in range(11)]
    assert made == [201] * 10 + [429]
    assert (await club.api("POST /api/me/device-link", await club.member("Ada")))[0] == 403


async def test_a_devices_own_guest_is_merged_only_if_they_say_so(club):
    nan, visitor = await club.guest("Nan"), await club.guest("Guest")
    assert (await club.api("POST /api/devices", visitor, code=await code_of(club, nan)))[0] == 201
    north, east, *_ = players = [await club.guest(name) for name in NAMES]
    table = await club.finished(players)
    await club.record(table)
    await club.api("POST /api/groups", north, name="Smiths")

    code = await code_of(club, nan)
    assert (await club.api("POST /api/devices/check", north, code=code))[1]["own"] == north.user
    assert (await club.api("POST /api/devices", north, code=code))[1]["error"]["code"] == "stale"
    assert (await club.api("POST /api/devices", north, code=code, merge=True))[1]["user"] == nan.user
    await club.api("POST /api/devices", east, code=await code_of(club, nan), merge=False)
    assert [(await club.api("GET /api/me", each))[0] for each in (north, east)] == [403, 200]
    first, second, *_ = (await club.record(table))[1]["players"]
    assert (first, second["id"]) == ({"id": nan.id, "name": "Nan", "bot": False}, east.id)
    assert [row["owner"] for row in (await nan.do("group.mine"))["groups"]] == [nan.id]
