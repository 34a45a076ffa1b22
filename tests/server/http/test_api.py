import re

import pytest
from sqlalchemy import text

from fivehundred import Rules
from fivehundred_server.db.database import Database
from tests.server.guests import http


async def test_a_token_is_stored_only_as_a_hash(either_club):
    guest, config = await either_club.guest("Ada"), either_club.config
    database = Database(config.database_url, config.data_dir)
    async with database.transaction() as connection:
        stored = str((await connection.execute(text("SELECT * FROM tokens, users"))).all())
    await database.close()
    assert len(guest.token) >= 43 and "Ada" in stored and guest.token not in stored
    assert not any(guest.token.encode() in path.read_bytes() for path in config.data_dir.glob("*.db*"))


@pytest.mark.parametrize(
    ("body", "name"),
    [
        (b'{"name": "  Ada   Lovelace "}', "Ada Lovelace"),
        ('\ufeff{"name": "Zoe\u0308"}\r\n'.encode(), "Zoë"),
        (b'{"name": "[bold]x[/]\\u001b[31m\\u0000"}', "[bold]x[/][31m"),
        (b'{"name": "Robert\'); DROP TABLE users;--"}', "Robert'); DROP TABLE users;--"),
    ],
)
async def test_a_name_is_tidied_and_stays_text(club, body, name):
    status, answer = await http("POST", f"{club.url}/api/guests", data=body)
    assert (status, answer["user"]["name"]) == (201, name)


async def test_every_failure_has_one_shape(club):
    bodies = [
        b"",
        b"[]",
        b"{",
        b"\xff",
        b'{"name": 5}',
        b'{"name": " "}',
        b'{"name": "\\ud800"}',
        b"[" * 5000,
    ]
    bodies += [b'{"name": "%b"}' % (b"x" * length) for length in (41, 100_000)]
    answers = [await http("POST", f"{club.url}/api/guests", data=body) for body in bodies]
    answers += [
        await http("GET", f"{club.url}/api/guests"),
        await http("GET", f"{club.url}/socket.io/?EIO=4"),
    ]
    assert {(status // 100, body["error"]["code"]) for status, body in answers} == {(4, "bad_request")}
    for path in ("/nothing", "/api/games/zzzzzzzzzz", "/api/games/%00", "/t/zzzzzzzzzz", "/metrics"):
        status, body = await http("GET", club.url + path)
        assert (status, body["error"]["code"]) == (404, "not_found")


async def test_an_invite_link_says_how_to_join(club):
    (north,) = await club.seated(1)
    assert re.fullmatch("[2-9a-hjkmnp-z]{10}", north.table)
    status, page = await http("GET", f"{club.url}/t/{north.table}")
    assert status == 200 and f"fivehundred join {club.url}/t/{north.table}" in page
    assert "needs Node.js" in (await http("GET", club.url))[1]


async def test_every_published_choice_of_rules_can_be_described(club):
    guest, (_, published) = await club.guest(), await http("GET", f"{club.url}/api/rules")
    assert {option["name"] for option in published["options"]} | {"preset"} == set(Rules().to_dict())
    assert published["default"] == Rules().to_dict() == published["presets"][0]["rules"]
    assert sorted(name for group in published["groups"] for name in group["options"]) == sorted(
        option["name"] for option in published["options"]
    )
    needs = {"inkles": {"auction": "one_round"}, "teams": {"players": 6}, "raise_to": {"last_raise": True}}
    needs |= {"target": {"hands": 4}, "thrown_in": {"hands": 4}}
    for option in published["options"]:
        for choice in option["choices"][1:]:
            rules = needs.get(option["name"], {}) | {option["name"]: choice["value"]}
            assert choice["label"] in (await guest.do("rules.describe", rules=rules))["house_rules"]
