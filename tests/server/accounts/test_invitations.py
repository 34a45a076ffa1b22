import asyncio
import re
from types import SimpleNamespace

import pytest
import socketio

from fivehundred_server.admin.console import console_of
from tests.server.club import PASSWORD


async def test_a_newcomer_needs_the_code_however_it_is_typed_and_members_do_not(club):
    earlier = await club.member("Ada")
    assert not (await club.api("GET /api/server"))[1]["members_only"]
    await club.restart(invitation_code="Café-Friday")
    assert (await club.api("GET /api/server"))[1]["members_only"]
    for given in ({}, {"code": " "}, {"code": "cafe"}, {"code": "café-fridayy"}):
        status, answer = await club.api("POST /api/guests", name="Bo", **given)
        assert (status, answer["error"]["code"]) == (403, "invitation_needed")
    for code in ("Café-Friday", " cafe friday\r\n", "CAFÉFRIDAY)."):
        assert (await club.api("POST /api/guests", name="Bo", code=code))[0] == 201
    await club.window(earlier, watch=False)
    assert (await club.api("POST /api/sessions", username="Ada", password=PASSWORD))[0] == 201


OPEN = {
    *("POST /api/guests", "POST /api/sessions", "GET /api/server", "GET /api/openapi.json"),
    *("POST /api/devices", "POST /api/devices/check"),
    *("GET /api/about", "GET /api/rules", "GET /api/rulebook", "GET /api/tournament-formats"),
    *("GET /api/course", "GET /api/course/{step}", "POST /api/course/{step}"),
}


async def test_every_other_route_refuses_whoever_is_no_member(club):
    looked_in, banned = await club.guest("Guest"), SimpleNamespace(token="not a token")
    await club.restart(invitation_code="Café-Friday")
    _, described = await club.api("GET /api/openapi.json")
    lines = {f"{method.upper()} {path}" for path, methods in described["paths"].items() for method in methods}
    for caller in (None, banned, looked_in):
        answers = {line: await club.api(re.sub(r"{\w+}", "1", line), caller) for line in lines}
        assert {line for line, (status, _) in answers.items() if status != 403} == OPEN
    with pytest.raises(socketio.exceptions.ConnectionError):
        await club.window(looked_in, watch=False)


async def test_closing_a_server_turns_out_only_those_who_merely_opened_the_page(club):
    await club.restart(heartbeat=100)
    looked_in, seated, named = [await club.guest(name) for name in ("Guest", "Guest", "Bo")]
    await seated.do("table.create")
    async with console_of(club.config) as console:
        await console.require_code("Café-Friday")
        await console.members_link()
    await asyncio.wait_for(looked_in.socket.wait(), 10)
    invited = await club.guest("Guest", code="cafe friday")
    for member in (seated, named, invited):
        await member.do("lobby.watch")
        assert (await club.api("GET /api/leaderboard", member))[0] == 200


async def test_the_code_outlasts_its_flag_until_another_replaces_it_or_it_is_undone(club):
    async def admits(code):
        return (await club.api("POST /api/guests", name="Bo", code=code))[0] == 201

    await club.restart(invitation_code="first-code")
    await club.restart(invitation_code=None)
    assert [await admits(code) for code in ("", "first-code")] == [False, True]
    await club.restart(invitation_code="second-code")
    assert [await admits(code) for code in ("first-code", "second-code")] == [False, True]
    await club.restart(invitation_code=None)
    async with console_of(club.config) as console:
        await console.drop_code()
    assert await admits("")
