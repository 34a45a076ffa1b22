import unicodedata
from contextlib import nullcontext

import pytest
import socketio
from sqlalchemy import text

from fivehundred import verify
from fivehundred_server.accounts.tokens import MOST_DEVICES
from fivehundred_server.app import running
from fivehundred_server.clock import HOUR
from tests.server.archive.test_database import connected
from tests.server.club import NAMES, PASSWORD, concede
from tests.server.guests import Guest


async def sign_in(club, username, password=PASSWORD):
    status, answer = await club.api("POST /api/sessions", username=username, password=password)
    return Guest(**answer) if status == 201 else answer["error"]["code"]


async def test_a_guest_registers_keeps_their_games_and_resumes_on_another_device(either_club):
    club = either_club
    players = [await club.guest(name) for name in NAMES]
    earlier = await club.finished(players)
    await club.record(earlier)
    table = await club.begun(players)
    await club.api("POST /api/me/account", players[0], username="Zoë B", password=PASSWORD)

    tablet = await sign_in(club, "  zoe  b", unicodedata.normalize("NFD", PASSWORD))
    tablet = await club.window(tablet, watch=False)
    assert [row["table"] for row in (await tablet.do("table.mine"))["tables"]] == [table]
    await tablet.do("table.watch", table=table)
    assert tablet.you["hand"] == players[0].you["hand"]
    await players[1].sees_seat(0, name="Zoë B", username="Zoë B")
    _, history = await club.api("GET /api/players/zoe b/games")
    assert [game["id"] for game in history["games"]] == [earlier]


async def test_a_password_is_stored_only_by_argon2(club):
    await club.member("Ada")
    async with connected(None, club.config.data_dir) as connection:
        assert (await connection.scalar(text("SELECT password_hash FROM accounts"))).startswith("$argon2id$")
    assert not any(PASSWORD.encode() in path.read_bytes() for path in club.config.data_dir.glob("*.db*"))


@pytest.mark.parametrize(
    "name", ["Alice", "ALICE", " a l i c e ", "Álice", "Аlicе", "A1ice", "AIice ✓", "Ａlice"]
)
async def test_nobody_can_pass_for_a_registered_name(club, name):
    await club.member("Alice")
    status, answer = await club.api("POST /api/guests", name=name)
    assert (status, answer["error"]["code"]) == (409, "name_taken")
    other = await club.guest("Alice B")
    assert (await club.api("POST /api/me/name", other, name=name))[0] == 409
    assert (await club.api("POST /api/me/account", other, username=name, password=PASSWORD))[0] in (400, 409)


async def test_a_guest_who_had_the_name_first_is_marked_as_a_guest(club):
    (namesake,) = await club.seated(1)
    await club.member("north")
    await club.server.connections.review()
    await namesake.do("chat", text="It is me")
    assert namesake.messages("chat")[0]["name"] == "North (guest)"


async def test_a_name_is_never_changed_into_another_or_taken_for_it(club, monkeypatch):
    monkeypatch.setattr("fivehundred_server.accounts.users._BATCH", 2)
    guests = [await club.guest(name) for name in ("Nell", "nell", "Nell", "NeiI", "néil")]
    await club.member("Neil")
    names = [(await club.api("GET /api/me", guest))[1]["user"]["name"] for guest in guests]
    assert names == ["Nell", "nell", "Nell", "NeiI (guest)", "néil (guest)"]
    assert (await club.guest("Nell")).user["name"] == "Nell"
    assert (await club.api("GET /api/players/Nell"))[0] == 404
    _, answer = await club.api("POST /api/guests", name="Nei1")
    assert answer["error"]["id"] == "refusal.name_is_registered" and "Neil" in answer["error"]["message"]


@pytest.mark.parametrize(
    ("username", "password"),
    [
        ("A", PASSWORD),
        ("<b>x</b>", PASSWORD),
        ("x" * 31, PASSWORD),
        ("deleted player", PASSWORD),
        ("Ada", "short"),
    ],
)
async def test_a_poor_username_or_password_is_refused(club, username, password):
    guest = await club.guest()
    status, _ = await club.api("POST /api/me/account", guest, username=username, password=password)
    assert status == 400
    assert (await club.api("GET /api/me", guest))[1]["user"]["username"] is None


async def test_signing_out_revokes_that_token_alone_and_closes_its_sockets_on_every_process(either_club):
    club = either_club
    ada = await club.member("Ada")
    tablet = await club.window(await sign_in(club, "Ada"), watch=False)
    async with running(club.config) if club.config.redis_url else nullcontext(club.server) as other:
        windows = [ada, await club.window(ada, other.url, watch=False)]
        assert (await club.api("DELETE /api/sessions/current", ada))[0] == 200
        for window in windows:
            await window.socket.eio.read_loop_task
        with pytest.raises(socketio.exceptions.ConnectionError):
            await club.window(ada, other.url, watch=False)
    assert (await club.api("GET /api/me", ada))[0] == 403
    await tablet.do("table.mine")


async def test_a_new_password_needs_the_old_and_signs_out_other_devices(club):
    ada, tablet = await club.member("Ada"), await sign_in(club, "Ada")
    assert (await club.api("POST /api/me/password", ada, password="wrong", new_password="a new secret"))[
        0
    ] == 403
    await club.api("POST /api/me/password", ada, password=PASSWORD, new_password="a new secret")
    assert [(await club.api("GET /api/me", each))[0] for each in (ada, tablet)] == [200, 403]
    assert await sign_in(club, "Ada") == "forbidden"
    assert (await sign_in(club, "Ada", "a new secret")).id == ada.id


async def test_attempts_are_limited_and_recover(club):
    await club.member("Ada")
    await club.restart(rate_limits=True)
    answers = [await sign_in(club, "ADA" if n % 2 else "ada", f"guess {n}") for n in range(11)]
    assert answers == ["forbidden"] * 10 + ["rate_limited"]
    assert await sign_in(club, "Ada") == "rate_limited"
    club.now += HOUR
    assert isinstance(await sign_in(club, "Ada"), Guest)


async def test_the_oldest_device_is_signed_out_past_the_limit(club):
    first = await club.member("Ada")
    for _ in range(MOST_DEVICES):
        assert (await club.api("GET /api/me", first))[0] == 200
        club.now += 1
        await sign_in(club, "Ada")
    assert (await club.api("GET /api/me", first))[0] == 403


async def test_a_user_exports_everything_and_deletion_leaves_others_games_whole(either_club):
    club = either_club
    players = [await club.member(name) for name in ("Zelda", *NAMES[1:])]
    zelda, _, south, _ = players
    tables = [await club.finished(players, rated=True), await club.finished(players, private=True)]
    records = [(await club.record(table))[1] for table in tables]
    _, export = await club.api("GET /api/me/export", zelda)
    assert sorted(export["games"], key=str) == sorted(records, key=str) and export["profile"]["games"] == 2

    tables.append(await club.begun(players))
    assert (await club.api("DELETE /api/me", zelda, password="wrong"))[0] == 403
    assert (await club.api("DELETE /api/me", zelda, password=PASSWORD))[0] == 200
    await players[1].sees_seat(0, open=True)
    await concede([south, *players[1:]], 1)
    await club.server.runtime.deliver()

    for table in tables:
        _, record = await club.record(table)
        left = {"absence": "left"} if table == tables[-1] else {}
        assert record["players"][0] == {"id": zelda.id, "name": "Deleted player", "bot": False, **left}
        assert verify(record).winner == 0
    _, profile = await club.api("GET /api/players/South", south)
    assert (profile["games"], profile["partners"][0]["partner"]["name"]) == (3, "Deleted player")
    assert await sign_in(club, "Zelda") == "forbidden"
    async with connected(club.config.database_url, club.config.data_dir) as connection:
        for name in ("users", "accounts", "games"):
            assert "Zelda" not in str((await connection.execute(text(f"SELECT * FROM {name}"))).all())
    await club.member("Zelda")
