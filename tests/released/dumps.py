"""Copy a stopped server's stores out as JSON, and back in, knowing nothing of what they hold."""

import re
import sqlite3
import subprocess
from contextlib import closing

import psycopg
import redis

# It maps each byte to one character, and back.
_ANY_BYTES = {"decode_responses": True, "encoding": "latin-1"}


def dump(backend):
    if backend.redis_url is None:
        return dump_sqlite(backend.data_dir)
    pg_dump = ["pg_dump", "--no-owner", "--no-privileges", "--inserts", backend.database_url]
    sql = re.sub(r"(?m)^\\(un)?restrict .*", "", subprocess.check_output(pg_dump, text=True))
    with redis.Redis.from_url(backend.redis_url, **_ANY_BYTES) as client:
        return {"postgresql": sql, "redis": {key: _read(client, key) for key in sorted(client.scan_iter())}}


async def restore(backend, dumped):
    if backend.redis_url is None:
        restore_sqlite(backend.data_dir, dumped)
        return
    async with await psycopg.AsyncConnection.connect(backend.database_url) as connection:
        await connection.execute(dumped["postgresql"])
    with redis.Redis.from_url(backend.redis_url, **_ANY_BYTES) as client, client.pipeline() as pipeline:
        for key, held in dumped["redis"].items():
            _write(pipeline, key, **held)
        pipeline.execute()


def logs(dumped):
    """The text of every stored entry."""
    if "redis" in dumped:
        return "".join(
            "".join(held["value"]) for key, held in dumped["redis"].items() if key.startswith("fh:log:")
        )
    return bytes.fromhex("".join(re.findall(r"X'(\w+)'", dumped["live.db"]))).decode()


def kinds_of_entry(logs):
    return set(re.findall(r'"change":\{"type":"(\w+)"', logs))


def store_flags(backend):
    """How `fivehundred admin` is told of these stores."""
    urls = ["--redis-url", backend.redis_url, "--database-url", backend.database_url]
    return ["--data-dir", str(backend.data_dir), *(urls if backend.redis_url else ())]


def dump_sqlite(directory):
    files = {}
    for path in sorted(directory.glob("*.db")):
        with closing(sqlite3.connect(path)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            files[path.name] = "\n".join([*db.iterdump(), f"PRAGMA user_version = {version};"])
    return files


def restore_sqlite(directory, files):
    directory.mkdir(parents=True)
    for name, sql in files.items():
        with closing(sqlite3.connect(directory / name)) as db:
            db.executescript(sql)


def _read(client, key):
    readers = {
        "string": lambda: client.get(key),
        "list": lambda: client.lrange(key, 0, -1),
        "set": lambda: sorted(client.smembers(key)),
        "hash": lambda: client.hgetall(key),
        "zset": lambda: dict(client.zrange(key, 0, -1, withscores=True)),
    }
    kind = client.type(key)
    return {"kind": kind, "value": readers[kind](), "expires_in": client.pttl(key)}


def _write(client, key, kind, value, expires_in):
    writers = {
        "string": lambda: client.set(key, value),
        "list": lambda: client.rpush(key, *value),
        "set": lambda: client.sadd(key, *value),
        "hash": lambda: client.hset(key, mapping=value),
        "zset": lambda: client.zadd(key, value),
    }
    writers[kind]()
    if expires_in > 0:
        client.pexpire(key, expires_in)
