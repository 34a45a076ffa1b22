from fivehundred_server.clock import DAY, MINUTE
from fivehundred_server.protocol import limits
from tests.server.club import PASSWORD


async def reports(club, query=""):
    return (await club.operate(f"GET /reports{query}"))["reports"]


def lines(report):
    return [(line["name"], line["text"]) for line in report["chat"]]


async def test_a_report_follows_its_people_and_keeps_the_chat_until_it_lapses(club):
    north, east, south = await club.seated(3, name="Friday")
    for guest in (north, east, south):
        await guest.do("chat", text="Hello")
    for _ in range(2):
        assert (await north.do("report", user=east.id, text=" Rude\x1b\n"))["days"] == limits.REPORT_DAYS
    (report,) = await reports(club)
    assert (report["table"], report["table_name"], report["text"]) == (north.table, "Friday", "Rude")
    assert (report["reporter"]["id"], len(report["chat"])) == (north.id, 3)

    await club.api("POST /api/me/name", east, name="Angel")
    assert (await reports(club))[0]["about"]["user"]["name"] == "Angel"
    ada, ben = await club.member("Ada"), await club.member("Ben")
    for guest, username in ((east, "Ada"), (north, "Ben")):
        await club.api("POST /api/sessions", guest, username=username, password=PASSWORD)
    (report,) = await reports(club)
    assert (report["name"], report["about"]["user"]["id"], report["reporter"]["id"]) == (
        "East",
        ada.id,
        ben.id,
    )
    assert (await club.operate(f"PUT /users/{east.id}/silence"))["user"]["id"] == ada.id
    exported = [(await club.api("GET /api/me/export", each))[1]["reports"] for each in (ben, ada, south)]
    assert [[each["text"] for each in own] for own in exported] == [["Rude"], [], []]

    await club.api("DELETE /api/me", south)
    assert lines((await reports(club))[0]) == [("North", "Hello"), ("East", "Hello")]
    for account in (ada, ben):
        await club.api("DELETE /api/me", account, password=PASSWORD)
    (report,) = await reports(club)
    assert (report["about"], report["reporter"], lines(report)) == (None, None, [("East", "Hello")])

    await club.operate(f"PUT /reports/{report['id']}/closed")
    assert (len(await reports(club, "?status=open")), len(await reports(club, "?status=closed"))) == (0, 1)
    club.now += limits.REPORT_DAYS * DAY
    assert await reports(club) == []
    await club.console.reports.prune()
    club.now -= DAY
    assert await reports(club) == []


async def test_a_report_tells_nobody_what_they_could_not_see(club):
    north, east = await club.game(2, private=True)
    talker, lurker = await club.spectator(north.table), await club.spectator(north.table)
    await talker.do("chat", text="Psst")
    outsider = await club.guest()
    answers = [
        await outsider.send("report", table=table, user=user.id, text="Rude")
        for table, user in ((north.table, east), (north.table, outsider), ("zzzzzzzzzz", east))
    ]
    assert answers[0]["error"]["code"] == "not_found" and answers[0] == answers[1] == answers[2]
    for unseen in (talker.id, lurker.id, outsider.id, "nobody", "\0"):
        assert await east.why_refused("report", user=unseen, text="Rude") == "operator_refusal.not_at_table"
    for user, text in ((east.id, "Me"), ("bot:wren", "Slow"), (north.id, " "), (north.id, "x" * 501)):
        assert await east.refused("report", user=user, text=text) == "bad_request"
    assert await reports(club) == []

    await north.do("report", user=lurker.id, text="The host can list them")
    await north.do("table.remove", user=talker.id)
    await north.do("report", user=talker.id, text="Banned here, and still in the chat")
    await talker.do("report", user=outsider.id, text="Whoever has gone is not told who is here")
    assert [lines(each) for each in await reports(club)] == [[("Watcher", "Psst")]] * 3


async def test_reports_are_limited_and_an_open_one_never_gives_way(club, monkeypatch):
    await club.restart(rate_limits=True)
    north, east = await club.seated(2)
    for number in range(5):
        await north.do("report", user=east.id, text=str(number))
    assert await north.why_refused("report", user=east.id, text="More") == "quota.reports"
    await north.do("report", user=east.id, text="4")
    await east.do("chat", text="Again")
    club.now += 10 * MINUTE
    await north.do("report", user=east.id, text="4")

    monkeypatch.setattr(limits, "OPEN_REPORTS_PER_USER", 6)
    monkeypatch.setattr(limits, "REPORTS", 6)
    monkeypatch.setattr("fivehundred_server.moderation.reports.PAGE", 4)
    club.now += 10 * MINUTE
    assert await north.why_refused("report", user=east.id, text="More") == "quota.open_reports"
    assert await east.why_refused("report", user=north.id, text="Pest") == "quota.all_reports"
    await club.operate("PUT /reports/2/closed")
    await east.do("report", user=north.id, text="Pest")
    first = await club.operate("GET /reports")
    everything = first["reports"] + await reports(club, f"?before={first['next']}")
    assert [each["text"] for each in everything] == ["Pest", "4", "4", "3", "2", "0"]
