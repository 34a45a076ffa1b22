import re

import pytest
from jsonschema import ValidationError
from openapi_spec_validator import validate

from fivehundred_server.practice.puzzle_book import book
from tests.server.club import NAMES, PASSWORD
from tests.server.described import check_against_description
from tests.server.tournaments.evening import Evening


async def test_the_description_is_valid_and_has_every_route_of_the_api(club, pytestconfig):
    _, described = await club.api("GET /api/openapi.json")
    validate(described)
    lines = {f"{method.upper()} {path}" for path, methods in described["paths"].items() for method in methods}
    served = {f"{route.method} {route.resource.canonical}" for route in club.server.app.router.routes()}
    assert lines == {line for line in served if " /api/" in line}
    manual = (pytestconfig.rootpath / "docs/api/http.md").read_text()
    assert lines == set(re.findall(r"^\| `([A-Z]+ /api/[^` ]+)`", manual, re.MULTILINE))


async def test_every_route_answers_as_described_and_wants_a_token_where_it_says(club, push):
    players = [await club.member(name) for name in NAMES]
    table = await club.finished(players, rated=True)
    await club.record(table)
    night = await Evening(club).open(4, "duplicate", rounds=1)
    await night.play_round()
    await night.direct("announce", text="It is filed by the time that this is answered.")
    _, described = await club.api("GET /api/openapi.json")
    pad = (await players[0].do("pad.create", names=NAMES))["pad"]
    link = {"code": (await club.api("POST /api/me/device-link", await club.guest()))[1]["code"]}
    puzzle = next(iter(book()))
    bodies = {
        f"POST /api/puzzles/{puzzle}/tries": {"move": None},
        "POST /api/course/tricks-1": {"move": None},
        f"POST /api/games/{table}/mistakes/1/1": {"move": None},
        "POST /api/advice": (question := {"hand": "JK JH JD AH KH 7H AS 8S 6C 5D"}),
        "POST /api/advice/draft": question,
        "POST /api/guests": {"name": "Ada"},
        "POST /api/me/name": {"name": "Ben"},
        "POST /api/sessions": {"username": "North", "password": PASSWORD},
        "POST /api/me/account": {"username": "North", "password": PASSWORD},
        "POST /api/me/password": {"password": PASSWORD, "new_password": PASSWORD},
        "DELETE /api/me": {"password": PASSWORD},
        "POST /api/groups": {"name": "Smiths"},
        "POST /api/devices/check": link,
        "POST /api/devices": link,
        "POST /api/me/push": (phone := push.phone("")).subscription,
        "DELETE /api/me/push": {"endpoint": phone.endpoint},
        "POST /api/daily": {"pace": "normal"},
    }
    leavers = iter(players[1:])
    for template, methods in described["paths"].items():
        if template.startswith("/api/operator/"):  # The operator's own tests walk these.
            continue
        if template.endswith("/progress"):  # It would wait for the coach. The reviews' tests follow it.
            continue
        for method, operation in methods.items():
            path = template.format(
                step=1 if "mistakes" in template else "tricks-1",
                puzzle=puzzle,
                table=table,
                day="today",
                hand=1,
                player="North",
                tournament=night.id,
                round=1,
                pad=pad,
            )
            line = f"{method.upper()} {path}"
            assert ("requestBody" in operation) == (line in bodies)
            if operation["security"] == [{"token": []}]:
                assert (await club.api(line, **bodies.get(line, {})))[0] == 403
            caller = operation["security"] and (next(leavers) if method == "delete" else players[0])
            caller = (
                await club.guest() if line in ("POST /api/me/name", "POST /api/me/device-link") else caller
            )
            status, answer = await club.api(line, caller, **bodies.get(line, {}))
            # Nobody made a mistake or failed in a contract in this game. The reviews' tests do.
            is_missing = "/mistakes/" in line or line.endswith("/line")
            assert status == 404 if is_missing else status < 300, (line, answer)


@pytest.mark.parametrize("answer", [{"version": "1"}, {"version": "1", "invite_url": None, "stray": 1}])
async def test_an_answer_that_strays_from_the_description_is_noticed(club, answer):
    with pytest.raises(ValidationError):
        await check_against_description(club.url, "GET", "/api/server", 200, answer)
