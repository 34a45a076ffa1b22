"""The operator's routes: whom they refuse, what they show, and the log of what was done."""

import json
import logging
import re

import aiohttp
import pytest

from fivehundred import Card
from fivehundred_server.admin.console import AdminError, console_of
from fivehundred_server.admin.routes import OperatorRoutes
from fivehundred_server.app import running
from fivehundred_server.clock import DAY
from fivehundred_server.db.database import Database
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.operating import BackupHealth, CertificateHealth
from fivehundred_server.protocol.refusals import Unavailable
from fivehundred_words import m
from tests.server.club import Club


def served_lines(club):
    served = {f"{route.method} {route.resource.canonical}" for route in club.server.app.router.routes()}
    return {line for line in served if " /api/operator" in line}


async def logged(club):
    return [(each["by"], each["action"]) for each in (await club.operate("GET /log"))["actions"]][::-1]


async def test_every_operators_route_refuses_everyone_else_and_does_nothing(club):
    lines = served_lines(club)
    assert lines == {route.line for route in OperatorRoutes(None, None, None).routes()}
    (guest,), account = await club.seated(1), await club.member("Ada")
    former, banned, signed_out = (
        await club.member("Fay"),
        await club.member("Ben"),
        await club.signed_in("Olga"),
    )
    for each in (former, banned):
        await club.console.set_operator(await club.console.find(each.id), True)
        assert (await club.api("GET /api/me", each))[1]["operator"]
        assert (await club.api("GET /api/operator/log", each))[0] == 200
    await club.console.set_operator(await club.console.find("Fay"), False)
    await club.console.set_banned(await club.console.find("Ben"), True)
    await club.api("DELETE /api/sessions/current", signed_out)
    with pytest.raises(AdminError, match="needs an account"):
        await club.console.set_operator(await club.console.find(guest.id), True)
    before = await logged(club)

    def bearing(user):
        return {"Authorization": f"Bearer {user.token}"}

    async with aiohttp.ClientSession(club.url, cookie_jar=aiohttp.DummyCookieJar()) as http:
        async with http.put("/token-cookie", headers=bearing(club.olga), json={}) as reply:
            cookies = {"Cookie": "; ".join(f"{each.key}={each.value}" for each in reply.cookies.values())}
        assert club.olga.token in cookies["Cookie"]
        other_site = {"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}
        strangers = [
            {},
            cookies,
            cookies | other_site,
            *map(bearing, (guest, account, former, banned, signed_out)),
        ]
        for line in lines:
            method, path = line.format(user=account.id, table=guest.table, report=1).split()
            for headers in strangers:
                async with http.request(method, path, headers=headers, json={}) as reply:
                    assert (reply.status, list(await reply.json())) == (403, ["error"]), (line, headers)
            async with http.options(path, headers=other_site) as reply:
                assert "Access-Control-Allow-Origin" not in reply.headers
    assert await logged(club) == before
    assert "operator" not in (await club.api("GET /api/me", former))[1]


async def test_no_route_shows_a_card_and_each_order_is_logged_with_who_gave_it(club, caplog):
    caplog.set_level(logging.INFO, "fivehundred_server")
    north, east = await club.game(2, private=True)
    await north.do("report", user=east.id, text="Rude")
    table = await club.state(north.table)
    bodies = {
        "POST /settings": {"contact": "olga@example.org"},
        "PUT /announcement": {"text": "Tea"},
        "PUT /invitation-code": {"code": "barleycorn"},
    }
    lines = [line.replace("/api/operator", "") for line in served_lines(club)]
    answers = {}
    for line in sorted(
        lines, key=lambda line: (["GET", "PUT", "DELETE", "POST"].index(line.split()[0]), line)
    ):
        filled = line.format(user=east.id, table=north.table, report=1)
        answers[line] = await club.operate(filled, **bodies.get(line, {}))
    everything = json.dumps(answers)
    assert table.secret not in everything
    assert not set(re.findall(r"\w+", everything)) & {card.value for card in Card}

    (listed,) = answers["GET /tables"]["tables"]
    assert (listed["id"], listed["status"], listed["private"]) == (north.table, "playing", True)
    assert [each["user"]["name"] for each in answers["GET /people"]["people"]] == ["East", "North", "Olga"]
    assert answers["PUT /users/{user}/ban"]["banned"] and not answers["DELETE /users/{user}/ban"]["banned"]
    assert answers["PUT /announcement"]["announcement"]["text"] == "Tea"
    assert answers["PUT /invitation-code"]["invitation_link"].endswith("?code=barleycorn")
    assert answers["POST /settings"]["announcement"] is answers["POST /settings"]["invitation_code"] is None
    await north.sees(outcome="abandoned")

    by_command, *on_the_page = await logged(club)
    assert by_command == (club.console.actor.name, "make_operator")
    orders = [line for line in lines if not line.startswith("GET")]
    assert {by for by, _ in on_the_page} == {"Olga"} and len(set(on_the_page)) == len(orders)
    assert len([each for each in caplog.records if each.msg == "operator action"]) == len(orders)
    assert "barleycorn" not in str(await club.operate("GET /log"))


async def test_an_order_that_is_refused_is_not_logged_and_the_log_is_bounded(club, monkeypatch):
    for line, body, status in (
        (f"PUT /users/{club.olga.id}/ban", {}, 403),
        ("PUT /users/Olga/silence", {}, 404),
        ("PUT /users/%00/silence", {}, 404),
        ("POST /tables/zzzzzzzzzz/close", {}, 404),
        ("PUT /reports/7/closed", {}, 404),
        ("PUT /reports/x/closed", {}, 400),
        ("GET /reports?status=new", {}, 400),
        ("PUT /announcement", {"text": " "}, 400),
        ("PUT /invitation-code", {"code": "abc"}, 400),
        ("POST /settings", {"contact": "ok", "house_rules": "x" * (limits.HOUSE_RULES_LENGTH + 1)}, 400),
        ("POST /settings", {"operators": ["Ada"]}, 400),
    ):
        assert (await club.api(line.replace(" ", " /api/operator"), club.olga, **body))[0] == status, line
    assert len(await logged(club)) == 1

    monkeypatch.setattr(limits, "ACTIONS_LOGGED", 3)
    for number in range(4):
        await club.console.actions.record(club.console.actor, "announce", detail=f"\x1b{number}\n")
    first = await club.console.actions.page(size=2)
    rest = await club.operate(f"GET /log?before={first.next}")
    assert [each.detail for each in first.actions] == ["3", "2"]
    assert ([each["detail"] for each in rest["actions"]], rest["next"]) == (["1"], None)
    club.now += limits.ACTION_DAYS * DAY
    await club.console.actions.prune()
    club.now -= DAY
    assert await logged(club) == []


async def test_players_are_given_the_contact_the_house_rules_and_what_is_kept(club):
    rules = "Be kind.\r\n\n\n\n<b>No</b> \x1b[2Jspam\u202e "
    await club.operate("POST /settings", contact=" olga@example.org\n", house_rules=rules)
    await club.operate("PUT /invitation-code", code=None)
    _, about = await club.api("GET /api/about")
    assert about["policy"]["contact"] == "olga@example.org"
    assert about["policy"]["house_rules"] == "Be kind.\n\n<b>No</b> [2Jspam"
    assert str(m.kept.reports(days=limits.REPORT_DAYS)) in [each["text"] for each in about["kept"]]
    assert (await club.operate("POST /settings", contact=""))["policy"] == about["policy"] | {"contact": ""}


async def test_an_operator_can_see_that_the_archive_is_down_but_gives_no_order_unlogged(club, monkeypatch):
    ada = await club.member("Ada")

    def refuse(*_):
        raise Unavailable

    monkeypatch.setattr(Database, "_begin", refuse)
    health = await club.operate("GET /health")
    assert (health["archive"]["up"], health["live"]["up"], health["people"]) == (False, True, 2)
    assert health["problems"] == [str(m.health.store_down(live=False, kind="SQLite"))]
    assert (await club.api("GET /api/operator/health", ada))[0] == 403
    assert (await club.api("PUT /api/operator/announcement", club.olga, text="Tea"))[0] == 503


async def test_health_silence_and_reports_span_servers_on_redis_and_postgresql(networked):
    club = Club(networked)
    await club.open(heartbeat=50)
    async with running(club.config) as other, console_of(club.config) as console:
        north, east = await club.seated(2, urls=(club.url, other.url))
        await club.window(north, other.url)
        soon = CertificateHealth(domain="cards.example", expires_at=club.now + 1, error="Port 80 is closed.")
        later = CertificateHealth(domain="cards.example", expires_at=club.now + 60 * DAY)
        for server, parts in (
            (club.server, [later, BackupHealth(at=1)]),
            (other, [soon, BackupHealth(at=2), None]),
        ):
            server.agent.checks += [lambda part=part: _giving(part) for part in parts]
        health = await console.health()
        assert (health.people, health.tables, len(health.processes)) == (2, 1, 2)
        assert (health.certificate, health.backup.at) == (soon, 2)
        assert [each.id for each in health.problems] == [
            "health.certificate_failed",
            "health.certificate_ends",
        ]

        await east.do("chat", text="Rude")
        await north.do("report", user=east.id, text="Rude")
        await console.set_silenced(await console.find("East"), True)
        assert await east.why_refused("chat", text="Ruder") == "operator_refusal.silenced"
        assert [each.user.id for each in await console.search("")] == [east.id]
        for user in (north, east):
            await club.api("DELETE /api/me", user)
        (report,) = (await console.reports.page()).reports
        assert (report.reporter, report.about, len(report.chat)) == (None, None, 1)
    await club.close()


async def _giving(value):
    return value
