"""What the clients saw, against what the stores hold. Each finding begins with its kind."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

import redis
from sqlalchemy import select

from fivehundred import InvalidRecord, replay
from fivehundred_server.db.database import Database
from fivehundred_server.db.schema import games

from ..moves import Json
from .evidence import Evidence, Step, Witnessed


async def archived(database_url: str) -> list[Json]:
    database = Database(database_url, Path())
    try:
        async with database.transaction() as connection:
            return list(await connection.scalars(select(games.c.record)))
    finally:
        await database.close()


def audit_games(evidence: Evidence, records: list[Json]) -> Iterator[str]:
    yield from evidence.surprises
    times = Counter(record["id"] for record in records)
    for table in evidence.tables.keys() | times.keys():
        if table not in evidence.tables:
            yield f"archive: {table} is a game that no client made"
        elif not evidence.tables[table].final_scores:
            yield f"stuck: nobody saw {table} end"
        elif times[table] != 1:
            yield f"archive: {table} is there {times[table]} times"
    for record in records:
        if witnessed := evidence.tables.get(record["id"]):
            yield from _audit_game(witnessed, record)


def _audit_game(witnessed: Witnessed, record: Json) -> Iterator[str]:
    table = record["id"]
    try:
        game = replay(record)
    except InvalidRecord as error:
        yield f"lost or doubled: {table} does not replay: {error}"
        return
    steps: dict[int, Step] = {}
    dealt = set()
    for hand, line in zip(record["hands"], game.sheet, strict=True):
        dealt |= {(len(steps), seat, frozenset(cards)) for seat, cards in enumerate(hand["hands"])}
        found: list[Step] = [("deal", hand["dealer"], "")]
        found += [("bid", call["seat"], call["bid"]) for call in hand["bids"]]
        if line.hand.contract:
            found.append(("cards", line.hand.contract.seat, " ".join(sorted(hand["discards"]))))
        found += [("card", played["seat"], played["card"]) for played in hand["plays"]]
        steps.update(enumerate(found, len(steps)))
        yield from (f"timed out: seat {seat} at {table}" for seat, _, by in line.hand.moves if by)
    for turn, step in witnessed.steps:
        if steps.get(turn) != step:
            yield f"lost or doubled: {table}, turn {turn}: saw {step}, recorded {steps.get(turn)}"
    if witnessed.hands - dealt:
        yield f"lost or doubled: a client at {table} held cards that the record did not deal"
    if witnessed.final_scores - {tuple(record["scores"])}:
        yield f"lost or doubled: a client at {table} saw another final score"


def audit_redis(url: str, live: Collection[str] = ()) -> Iterator[str]:
    """Every game is over, so all that Redis still holds must expire.

    The servers' heartbeat and bus need not, nor the `live` tournaments and pads, whose deadlines end them.
    """
    with redis.Redis.from_url(url, decode_responses=True) as client:
        lasting = {"fh:processes", "fh:pulse", "fh:log:bus", "fh:dropped:bus"}
        if live and set(client.zrange("fh:deadlines", 0, -1)) == set(live):
            lasting |= {"fh:deadlines", *(f"fh:log:{log}" for log in live)}
            lasting |= {
                *client.scan_iter("fh:tables:tournaments:of:*"),
                *client.scan_iter("fh:tables:pads:of:*"),
            }
        for key in client.scan_iter(count=1000):
            if key not in lasting and client.ttl(key) == -1:
                yield f"no expiry: {key}"


def audit_log(log: str) -> Iterator[str]:
    return (f"traceback: {line}" for line in log.splitlines() if "traceback" in line.lower())
