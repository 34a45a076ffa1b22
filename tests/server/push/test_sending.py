import asyncio
import logging
from contextlib import nullcontext
from email.utils import formatdate

from fivehundred_server.app import running
from fivehundred_server.clock import DAY, HOUR, MINUTE, SECOND
from fivehundred_server.db.database import Database
from fivehundred_server.protocol import limits
from fivehundred_server.protocol.push import PushNotice
from fivehundred_server.push import sender, services
from fivehundred_server.push.outbox import LEASE
from fivehundred_words import m
from tests.server.push_service import APPLE
from tests.server.simulation import simulated

TITLE = m.invite.to_play(name="Ada")


async def owe(club, key, *users, server=None, **fields):
    notice = PushNotice(**{"title": TITLE, "body": key, "path": "/t/x", "tag": key} | fields)
    await (server or club.server).notices.owe(key, [user.id for user in users], notice)


def another_process(club):
    """With SQLite it is the same one, since a data directory has one server."""
    return running(club.config) if club.config.redis_url else nullcontext(club.server)


async def bodies(phone):
    return sorted(notice["body"] for notice in await phone.received())


async def test_a_notice_is_signed_with_a_kept_key_and_is_in_each_readers_language(club, push):
    await club.restart(public_url="https://cards.example.org/500")
    ada = await club.guest()
    english, french = await push.subscribe(ada), await push.subscribe(ada, "fr-CA", APPLE)
    await club.restart()
    await owe(club, "a", ada, body="\0" * 5000, lasts=HOUR)
    (first,), (second,) = await english.received(), await french.received()
    assert (first["title"], first["path"], first["tag"]) == (TITLE.text("en"), "/t/x", "a")
    assert (second["title"], second["language"]) == (TITLE.text("fr"), "fr")
    assert (french.requests[0]["sub"], french.requests[0]["TTL"]) == ("https://cards.example.org", "3600")

    english.answers.append(500)
    await owe(club, "b", ada)
    assert await english.received() == []
    await push.subscribe(ada, "fr", phone=english)
    club.now += MINUTE
    assert [notice["title"] for notice in await english.received()] == [TITLE.text("fr")]
    assert len({each["Authorization"] for each in english.requests}) == 1


async def test_one_key_gives_one_notice_whichever_process_owes_it_or_dies(either_club, push, monkeypatch):
    club = either_club
    ada = await club.guest()
    phone = await push.subscribe(ada)
    async with another_process(club) as other:
        for key in "abc":
            await asyncio.gather(*(owe(club, key, ada, server=each) for each in [club.server, other] * 2))
        await other.sender.until_idle()
        assert await bodies(phone) == ["a", "b", "c"]

    # It stops with a request unanswered, and so cannot know whether the service has the notice.
    monkeypatch.setattr(sender, "_CLOSING_SECONDS", 0)
    phone.answering.clear()
    phone.asked.clear()
    await owe(club, "d", ada)
    await phone.asked.wait()
    await club.restart()
    phone.answering.set()
    for key in "abcd":
        await owe(club, key, ada)
    (first,) = await phone.received()
    club.now += LEASE
    assert await phone.received() == [first]
    club.now += HOUR
    assert await phone.received() == []


async def test_a_service_that_hangs_holds_up_no_other_and_is_tried_again(club, push, monkeypatch):
    ada, ben = await club.guest(), await club.guest()
    hung, working = await push.subscribe(ada), await push.subscribe(ben, host=APPLE)
    monkeypatch.setattr(sender, "AT_ONCE", 2)
    hung.answering.clear()
    for key in "abc":
        await owe(club, key, ada)
    await owe(club, "d", ben)
    await working.asked.wait()
    assert len(hung.requests) <= 2
    hung.answering.set()
    assert await bodies(hung) == ["a", "b", "c"]

    with monkeypatch.context() as patch:
        patch.setattr(services, "TIMEOUT_SECONDS", 0)
        hung.answering.clear()
        await owe(club, "e", ada)
        await hung.received()
    hung.answering.set()
    club.now += sender.FIRST_RETRY
    assert "e" in await bodies(hung)


async def test_each_answer_of_a_service_is_obeyed_and_no_endpoint_is_logged(club, push, caplog):
    caplog.set_level(logging.INFO, "fivehundred_server")
    ada = await club.guest()
    phone, elsewhere = await push.subscribe(ada), push.phone("")
    in_two_hours = formatdate((club.now + 2 * HOUR) / SECOND, usegmt=True)
    for key, answer in (("a", (429, {"Retry-After": "3600"})), ("b", (503, {"Retry-After": in_two_hours}))):
        phone.answers.append(answer)
        await owe(club, key, ada)
        assert await bodies(phone) == []
        club.now += HOUR - SECOND
        await owe(club, f"{key}2", ada)
        assert await bodies(phone) == []
        club.now += SECOND
        assert await bodies(phone) == [key, f"{key}2"]

    moved = {"Location": elsewhere.endpoint.partition(".com")[2]}
    for key, answer in (("c", 403), ("d", (307, moved))):
        phone.answers.append(answer)
        await owe(club, key, ada)
        await phone.received()
    club.now += HOUR
    assert (await bodies(phone), elsewhere.requests) == ([], [])

    for status in (404, 410):
        await push.subscribe(ada, phone=phone)
        phone.answers.append(status)
        await owe(club, str(status), ada)
        await phone.received()
        assert await club.server.notices.subscribers([ada.id]) == set()
    assert [each.cause for each in caplog.records if hasattr(each, "cause")] == ["429", "503", "403", "307"]
    assert not any("/send/" in str(vars(each)) for each in caplog.records)


async def test_what_waits_is_bounded_and_is_dropped_once_it_is_stale(either_club, push, monkeypatch):
    club = either_club
    monkeypatch.setattr(limits, "NOTICES_PER_SUBSCRIPTION", 4)
    ada = await club.guest()
    phone = await push.subscribe(ada)
    phone.answers.append((429, {"Retry-After": "3600"}))
    for key, fields in (
        ("crowded out", {}),
        ("replaced", {"tag": "t"}),
        ("newer", {"tag": "t"}),
        ("expired", {"lasts": MINUTE}),
        *((key, {}) for key in ("withdrawn", "x", "y")),
    ):
        club.now += 1
        await owe(club, key, ada, **fields)
        assert await phone.received() == []
    await club.server.notices.withdraw("withdrawn", [ada.id])
    club.now += DAY - HOUR
    assert await bodies(phone) == ["newer", "x", "y"]


def test_with_no_subscription_nothing_is_asked_and_a_ban_ends_one(embedded, monkeypatch):
    asked, rows = [], Database.rows
    monkeypatch.setattr(Database, "rows", lambda self, query: asked.append(str(query)) or rows(self, query))

    def asks_of_notices():
        asked.clear()
        world.wait(130)
        return any("push_" in query for query in asked)

    with simulated(embedded, 0) as world:
        ada = world.user("Ada")
        assert not asks_of_notices()
        world.subscribe(ada)
        assert asks_of_notices()
        world.ban(ada)
        world.ban(ada, False)
        assert world.get("/api/me/export", ada)["subscriptions"] == []
        world.wait(60)
        assert not asks_of_notices()
