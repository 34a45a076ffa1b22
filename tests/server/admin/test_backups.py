"""Backups and restores, on every mixture of stores."""

import asyncio
import io
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from zipfile import ZipFile

import psycopg
import pytest
import redis
from sqlalchemy import inspect, text

from fivehundred import InvalidRecord
from fivehundred.records.verification import verify
from fivehundred_client.fairness import Receipts
from fivehundred_server.app import running
from fivehundred_server.backup import backups
from fivehundred_server.backup.errors import BackupError, Interrupted
from fivehundred_server.backup.in_postgres import InPostgres
from fivehundred_server.backup.in_redis import InRedis
from fivehundred_server.clock import DAY
from fivehundred_server.db.database import Database
from fivehundred_server.tables import codec
from fivehundred_server.tables.model import daily
from fivehundred_server.tournaments.runtime.night import Night
from tests.released import dumps, fixtures
from tests.server.club import NAMES, Club, concede
from tests.server.test_startup import refusal
from tests.server.tournaments.evening import Evening
from tests.server.tournaments.hall import Hall, score
from tests.services import PgBouncer


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


async def back_up(config, file):
    with backups.new_backup_file(file) as output:
        await backups.back_up(config, output)


async def sql(backend, *statements):
    """Gives the archive's tables afterwards."""
    database = Database(backend.database_url, backend.data_dir)
    async with database.transaction() as connection:
        for statement in statements:
            await connection.execute(text(statement))
        names = await connection.run_sync(lambda sync: inspect(sync).get_table_names())
    await database.close()
    return set(names)


def contents(backend):
    """All that is stored, but for the time that keys have left."""
    dumped = dumps.dump(backend)
    return dumped | {"redis": {key: held["value"] for key, held in dumped.get("redis", {}).items()}}


def rewritten(file, name, change):
    with ZipFile(file) as package:
        members = {each: package.read(each) for each in package.namelist()}
    with ZipFile(output := io.BytesIO(), "w") as package:
        for each, data in members.items():
            package.writestr(each, change(data) if each == name else data)
    return output.getvalue()


def after(statement, scratch):
    def change(data):
        scratch.write_bytes(data)
        with closing(sqlite3.connect(scratch)) as db:
            db.executescript(statement)
        return scratch.read_bytes()

    return change


async def test_a_slow_game_goes_on_from_its_score_with_a_new_secret_and_says_so(either_club, file):
    club, receipts = either_club, Receipts()
    players = [await club.member(name) for name in NAMES]
    waiting = (await players[0].do("table.create", slow=True, seat=0))["table"]
    await players[0].do("table.ready", table=waiting)
    table = await club.begun(players, slow=True, rated=True, pace="instant", rules="hands=2")
    for _ in range(4):  # An auction, a discard and a claim make the first hand.
        await players[players[0].view["to_act"]].move()
        await players[0].hear_all()
    contractor = players[seat := players[0].view["to_act"]]
    await contractor.move()
    await contractor.do("offer", kind="claim")
    for other in (seat ^ 1, seat ^ 3):
        await players[other].do("answer", offer=contractor.view["offer"]["id"], accept=True)
    await players[0].until(lambda: len(players[0].events("dealt")) == 2)
    before = players[0].updates[-1]
    await back_up(club.config, file)
    await concede(players, 1)
    public = (await club.record(table))[1]["shuffle"]["secret"]
    for update in players[0].updates:
        receipts.see(update)
    await club.close()
    closed = (await backups.restore(club.config, file)).closed
    assert (closed.games, closed.slow_games) == (0, 2)

    club.now += 3 * DAY
    await club.open()
    players = [await club.window(player) for player in players]
    (first, *_), view = players[0].updates, players[0].view
    assert [event["type"] for event in first["history"]["missed"]] == ["restored", "dealt"]
    assert (view["scores"], view["dealer"]) == (before["view"]["scores"], before["view"]["dealer"])
    assert view["restored"] and view["commitment"] != before["view"]["commitment"]
    assert first["you"]["hand"] != before["you"]["hand"] and any(view["scores"])
    await players[0].sees(deadline=club.now + DAY)
    assert not (await club.state(waiting)).at(0).ready
    assert len((await players[0].do("table.mine"))["tables"]) == 2

    await concede(players, 1)
    _, record = await club.record(table)
    shuffle, (restore,) = record["shuffle"], record["shuffle"]["restores"]
    assert (shuffle["secret"], restore["from_hand"], restore["commitment"]) == (public, 2, view["commitment"])
    assert verify(record) and record["rated"] and receipts.check(table, record).fair
    for change in ({"from_hand": 1}, {"from_hand": 0}, {"from_hand": 3}, {"secret": public}):
        forged = record | {"shuffle": shuffle | {"restores": [restore | change]}}
        assert not receipts.check(table, forged).fair
        with pytest.raises(InvalidRecord):
            verify(forged)


async def test_a_restore_undoes_a_migration_and_ends_games_whose_secrets_came_out(either_club, file):
    club, backend = either_club, either_club.backend
    players = [await club.member(name) for name in NAMES]
    finished = await club.finished(players, rated=True)
    record = await club.record(finished)
    waiting = (await (await club.guest()).do("table.create"))["table"]
    playing = await club.begun(players, rated=True)
    tables = await sql(backend, "CREATE TABLE neighbour (name TEXT)")
    await back_up(club.config, file)

    await concede(players, 1)
    public = (await club.record(playing))[1]["shuffle"]["secret"]
    latecomer, receipts = await club.guest("Latecomer"), Receipts()
    for update in players[0].messages("update"):
        receipts.see(update)
    with pytest.raises(BackupError, match="Stop it first"):
        await backups.restore(club.config, file)
    await club.close()
    await sql(
        backend,
        "CREATE TABLE newer (user_id TEXT REFERENCES users (id))",
        "UPDATE settings SET value = value || ' newer' WHERE name = 'tables'",
        "ALTER TABLE games ADD COLUMN newer INTEGER",
        "UPDATE alembic_version SET version_num = '9999'",
    )
    with pytest.raises(BackupError, match="while the server ran"):
        await backups.restore(club.config, file, keep_games=True)
    theirs = {"late_neighbour"} if backend.database_url else set()  # A SQLite file is replaced whole.
    await sql(backend, "CREATE TABLE late_neighbour (name TEXT)")
    restored = await backups.restore(club.config, file)
    assert restored.closed.games == 2
    assert await sql(backend) == tables | theirs
    with closing(sqlite3.connect(restored.kept_in[0] / "archive.db")) as kept:
        assert kept.execute("SELECT count(*), count(newer) FROM games").fetchone() == (2, 0)
        assert kept.execute("SELECT * FROM newer, alembic_version").fetchall() == []

    await club.open()
    assert await club.record(finished) == record
    assert (await club.api("GET /api/me", latecomer))[0] == 403
    assert (await club.signed_in("North")).id == players[0].id
    assert (await club.state(waiting)).over and await club.server.store.listed(None) == {}
    assert await club.server.store.logs_of(players[0].id) == []
    _, ended = await club.record(playing)
    assert (ended["outcome"], ended["leavers"], ended["shuffle"]["secret"]) == ("abandoned", [], public)
    assert verify(ended) and receipts.check(playing, ended).fair


async def test_games_go_on_after_a_move_through_every_mixture_of_stores(
    club, networked, postgres, file, tmp_path, monkeypatch
):
    monkeypatch.setattr(codec, "SNAPSHOT_EVERY", 60)
    north, *_ = players = await club.seated()
    for number in range(60):
        await north.do("table.configure", name=f"Name {number}")
    for player in players:
        await player.do("table.ready")
    await north.sees(phase="auction")
    await north.do("chat", text="Löng live the joker")
    night = await Evening(club).open(1)
    hand, log = north.you["hand"], await club.server.store.read(north.table, 0)
    await club.close()

    with PgBouncer(postgres) as pooler:
        pooled = pooler.before(networked.database_url)
        for number, stores in enumerate(
            [
                {},
                {"database_url": None},
                {"redis_url": None, "database_url": pooled},
                {"database_url": pooled},
            ]
        ):
            await back_up(club.config, file)
            club.backend = replace(networked, data_dir=tmp_path / str(number), **stores)
            club.config = club.backend.config(clock=lambda: club.now)
            assert (await backups.restore(club.config, file, keep_games=True)).closed.games == 0
        club.now -= DAY  # The new machine's clock is wrong.
        await club.open()
        await club.wait(seconds=1)
        assert (await club.state(north.table)).clock_from <= club.now
        store = club.server.store
        assert (await store.read(north.table, 0))[: len(log)] == log
        assert await store.logs_of(north.id) == [north.table] and north.table in await store.listed(None)
        assert await store.logs_of("tournaments:public") == [night.id]
        assert "Löng live" in (await store.read_chat(north.table, 0))[0][1].decode()
        north = await club.window(north)
        assert north.you["hand"] == hand
        await north.do("bid", bid="6S")
        await club.wait(seconds=7)
        assert [seat.present for seat in (await club.state(north.table)).seats] == [True, False, False, False]
        await club.close()


@pytest.mark.parametrize("made", [True, False], ids=["playing", "before its tables are made"])
async def test_a_duplicates_round_ends_as_it_stood_and_the_next_has_a_new_secret(
    club, file, monkeypatch, made
):
    night = await Evening(club).open(8, "duplicate")
    with monkeypatch.context() as patch:
        if made:
            players = await night.sit((await night.start())[0])
            await players[0].sees(phase="auction")
        else:
            patch.setattr(Night, "_step", lambda *_: asyncio.sleep(0, False))
            await night.direct("start_round", round=1)
        await back_up(club.config, file)
        await club.close()
    closed = (await backups.restore(club.config, file)).closed
    assert (closed.games, closed.paused) == (2, 1)

    await club.open()
    await club.wait(seconds=2)
    whole = await night.until(lambda whole: whole["status"] == "between")
    old = [await club.state(table["table"]) for table in whole["tables"]]
    assert whole["paused"] and [len(table.game.sheet) for table in old] == [made, 0]
    if made:
        assert verify((await night.records(whole | {"tables": whole["tables"][:1]}))[0])
    night.director = await club.window(night.director, watch=False, protocol=2)
    await night.direct("resume")
    assert (await club.state((await night.start())[0]["table"])).secret != old[0].secret


async def test_a_hall_goes_on_with_its_members_and_a_result_that_only_its_pad_had(
    either_club, file, monkeypatch
):
    club = either_club
    hall = await Hall(club).open()
    first, second = await hall.start()
    await hall.direct("result", table=first["table"], scores=[10, 20])
    with monkeypatch.context() as patch:  # As if the night had been copied just before the pad.
        patch.setattr(Night, "take", lambda *_: asyncio.sleep(0))
        for hand in (1, 2):
            await score(hall.director, second, hand)
        await back_up(club.config, file)
        await club.close()
    await backups.restore(club.config, file)
    await club.open()
    await club.wait(seconds=2)
    whole = await hall.until(lambda whole: whole["status"] == "between")
    assert [table["scores"] for table in whole["tables"]] == [[10, 20], [400, 60]] and not whole["paused"]
    await hall.direct_again("finish")
    assert (await hall.next_week(["Ann", "Bob"])).ids == hall.ids[:2]


async def test_the_days_deal_is_closed_until_midnight(club, file, monkeypatch):
    monkeypatch.setattr(daily, "RULES", replace(daily.RULES, hands=1))
    await club.restart(down_for=DAY // 4, time_zone="Australia/Sydney")  # Where it is tomorrow by UTC.
    ann, bob = await club.guest("Ann"), await club.guest("Bob")
    table = (await club.api("POST /api/daily", ann, pace="instant"))[1]["you"]["table"]
    await back_up(club.config, file)
    await club.close()
    await backups.restore(club.config, file)
    await club.open()
    assert (await club.api("GET /api/daily", ann))[1]["you"] == {"table": table, "status": "abandoned"}
    _, shown = await club.api("GET /api/daily", bob)
    assert "restored from a backup" in shown["standing"] == shown["about"]
    assert (await club.api("POST /api/daily", bob, pace="instant"))[0] == 403
    await club.restart(down_for=DAY)
    assert (await club.api("POST /api/daily", bob, pace="instant"))[0] == 200


async def test_a_bad_file_or_a_failure_changes_nothing(either_club, file, tmp_path, monkeypatch):
    club, backend, scratch = either_club, either_club.backend, tmp_path / "scratch.db"
    await club.game(1)
    await back_up(club.config, file)
    await club.seated(1)
    await club.close()
    before, good, bad = contents(backend), file.read_bytes(), tmp_path / "bad.zip"
    middle, newer_entry = len(good) // 2, """UPDATE entries SET data = '{"format":99}'"""
    for data, cause in (
        (b"", "not a file from"),
        (good[:middle], "damaged"),
        (good[:middle] + bytes(20) + good[middle + 20 :], "damaged"),
        (rewritten(file, "live.db", lambda _: b""), "damaged"),
        (rewritten(file, "archive.db", lambda data: data[:4096]), "damaged"),
        (rewritten(file, "fivehundred-backup.json", lambda _: b'{"format": 2}'), "newer version"),
        (rewritten(file, "live.db", after(newer_entry, scratch)), "newer version"),
        (
            rewritten(file, "archive.db", after("UPDATE alembic_version SET version_num = 'x'", scratch)),
            "newer",
        ),
    ):
        bad.write_bytes(data)
        with pytest.raises(BackupError, match=cause):
            await backups.restore(club.config, bad)

    # The last step fails, when the live store has been replaced already.
    def spoil(stage):
        async def spoilt(self, copy):
            await stage(self, copy)
            if backend.database_url:
                with psycopg.connect(backend.database_url) as other:
                    other.execute(
                        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity "
                        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
                    )
            else:
                (backend.data_dir / "archive.db.restoring").unlink(missing_ok=True)

        return spoilt

    kind = InPostgres if backend.database_url else backups.InSqlite
    monkeypatch.setattr(kind, "stage", spoil(kind.stage))
    with pytest.raises(Interrupted):
        await backups.restore(club.config, file)
    assert contents(backend) == before
    assert len(list(backend.data_dir.glob("*restor*"))) == bool(backend.database_url)


async def test_a_full_redis_and_another_programs_database_are_left_alone(club, networked, file):
    await club.seated(1)
    await back_up(club.config, file)
    with redis.Redis.from_url(networked.redis_url) as client:
        client.set("fh:memo:kept", "yes")
        client.config_set("maxmemory", 1)
        try:
            with pytest.raises(BackupError, match=r"Redis: .*maxmemory"):
                await backups.restore(networked.config(), file)
        finally:
            client.config_set("maxmemory", 0)
        assert await sql(networked, "CREATE TABLE users (theirs TEXT)") == {"users"}
        with pytest.raises(BackupError, match='"users" already exists'):
            await backups.restore(networked.config(), file)
        lookalikes = [f"CREATE TABLE {name} (theirs TEXT)" for name in ("tokens", "games", "results")]
        theirs = await sql(
            networked, *lookalikes, "CREATE TABLE alembic_version AS SELECT 'a1' AS version_num"
        )
        with pytest.raises(BackupError, match="another program's"):
            await backups.restore(networked.config(), file)
        assert await sql(networked) == theirs
        assert client.keys() == [b"fh:memo:kept"]
        assert not list(networked.data_dir.glob("*restor*"))


async def test_a_restore_keeps_what_it_replaces_and_can_be_undone(either_club, file):
    club = either_club
    await back_up(club.config, file)
    (host,) = await club.seated(1)
    await club.close()
    (kept,) = (await backups.restore(club.config, file)).kept_in
    for path in (kept, *kept.iterdir(), *club.config.data_dir.glob("*.db")):
        assert path.stat().st_mode & 0o077 == 0, path
    await club.open()
    assert (await club.api("GET /api/me", host))[0] == 403
    await club.close()
    await backups.restore(club.config, kept, keep_games=True)
    await club.open()
    await (await club.window(host)).do("table.fill")


async def test_an_upgrade_first_keeps_a_backup_and_says_where(backend, caplog):
    data = fixtures.load("1", f"data_{'networked' if backend.redis_url else 'embedded'}.json.xz")
    await dumps.restore(backend, data["stores"])
    config = backend.config(clock=lambda: data["now"])
    before, copy = await sql(backend), backend.data_dir / "before-upgrade-from-0001.zip"
    copy.mkdir(parents=True)
    assert "Nothing was upgraded" in await refusal(config)
    assert await sql(backend) == before
    copy.rmdir()

    for _ in range(2):
        async with running(config):
            assert sum(str(copy) in message for message in caplog.messages) == 1
    assert copy.stat().st_mode & 0o077 == 0 and await sql(backend) > before
    await backups.restore(config, copy)
    assert await sql(backend) == before

    if backend.database_url:  # A later revision has a table of this name.
        await sql(backend, "CREATE TABLE settings (theirs TEXT)")
        await backups.restore(config, copy)
        assert await sql(backend, "DROP TABLE settings") == before
    async with running(config):
        assert await sql(backend) > before


async def test_damaged_files_are_replaced_and_kept_and_a_damaged_table_is_left_out(club, file, tmp_path):
    (host,) = await club.seated(1)
    await back_up(club.config, file)
    await club.close()
    file.write_bytes(rewritten(file, "live.db", after("UPDATE entries SET data = 'x'", tmp_path / "scratch")))
    (club.config.data_dir / "archive.db").write_text("rubbish")
    restored = await backups.restore(club.config, file)
    assert restored.closed.damaged == [host.table]
    assert (restored.kept_in[0] / "archive.db").read_text() == "rubbish"
    await club.open()
    assert (await club.api("GET /api/me", host))[0] == 200
    assert await club.server.store.read(host.table, 0) == []


async def test_a_backup_of_sqlite_finishes_under_ceaseless_writes(club, file):
    await club.close()
    done = threading.Event()

    def write():
        with closing(sqlite3.connect(club.config.data_dir / "live.db", isolation_level=None)) as db:
            while not done.is_set():
                db.execute("UPDATE pulse SET last = last + 1")

    with closing(sqlite3.connect(club.config.data_dir / "live.db")) as db, db:
        db.execute("INSERT INTO memos VALUES ('ballast', zeroblob(5000000), 0)")
    writer = asyncio.create_task(asyncio.to_thread(write))
    try:
        await back_up(club.config, file)
    finally:
        done.set()
        await writer
    assert (await backups.restore(club.config, file)).closed.games == 0


async def test_a_backup_of_redis_has_what_was_written_while_it_ran(networked, file, monkeypatch):
    club, save_logs, later = Club(networked), InRedis._save_logs, []
    await club.open()
    (first,) = await club.seated(1)

    async def busily(self, db, which, read):
        if which == "all" and not later:
            await first.do("table.configure", name="Renamed")
            later.extend(await club.seated(1))
        return await save_logs(self, db, which, read)

    monkeypatch.setattr(InRedis, "_save_logs", busily)
    await back_up(club.config, file)
    await club.close()
    assert (await backups.restore(club.config, file)).closed.games == 2
    await club.open()
    assert (await club.state(first.table)).settings.name == "Renamed"
    assert (await club.state(later[0].table)).host.id == later[0].id
    await club.close()
