"""Finished tournaments in SQL, and the ladders of their series.

A tournament is kept as its log, with the names taken out. They are in `tournament_players`, so that deleting
a user deletes their name, and signing in moves their results, with no log to rewrite.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import delete, exists, insert, select, true, update

from ..db.database import Database, upsert
from ..db.schema import accounts, tournament_players, tournaments, users
from ..protocol import tournaments as wire
from ..protocol.refusals import NotFound, UnknownTournament
from ..protocol.updates import Named
from ..protocol.users import DELETED_NAME, Person
from ..store.interface import Stored
from ..tables.model.house_bots import house_bot, is_house_bot
from . import codec
from .model.scoring import standings
from .model.tournament import Tournament

_MOST_NIGHTS, _MOST_PLACINGS, _MOST_RUNGS = 100, 100, 1000
_players = tournament_players


class TournamentArchive:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def file(self, t: Tournament, stored: Sequence[Stored]) -> None:
        """Store a finished tournament, or a later version of one."""
        log = [msgspec.json.decode(each.data) for each in stored[: t.seq]]
        for user in _users_in(log):
            user["name"] = ""
            user.pop("username", None)
        s, people = t.settings, {t.director.id: t.director} | {u: e.person for u, e in t.entrants.items()}
        row = {
            "seq": t.seq,
            "name": s.name,
            "format": s.format,
            "private": s.private,
            "best": s.best,
            "log": log,
        }
        places = _places(t)
        async with self._database.transaction() as connection:
            new = upsert(connection, tournaments).values(
                id=t.id, series=t.series, finished_at=t.finished_at, **row
            )
            later = new.on_conflict_do_update(
                index_elements=["id"], set_=row, where=tournaments.c.seq < t.seq
            )
            if not (await connection.execute(later)).rowcount:
                return
            known = select(users.c.id, users.c.merged_into).where(users.c.id.in_(people)).order_by(users.c.id)
            rows = [
                {
                    "tournament_id": t.id,
                    "entrant": user,
                    "user_id": account or user,
                    "name": people[user].name,
                }
                | places.get(user, dict.fromkeys(("rank", "out_of", "score")))
                for user, account in await connection.execute(known.with_for_update())
            ]
            await connection.execute(delete(_players).where(_players.c.tournament_id == t.id))
            if rows:
                await connection.execute(insert(_players), rows)

    async def has(self, tournament_id: str) -> bool:
        async with self._database.reading() as connection:
            return bool(await connection.scalar(select(exists().where(tournaments.c.id == tournament_id))))

    async def load(self, tournament_id: str) -> Tournament:
        named = select(
            _players.c.entrant, _players.c.user_id, _players.c.name, users.c.bot, accounts.c.username
        )
        named = named.select_from(_players.join(users).outerjoin(accounts))
        async with self._database.reading() as connection:
            log = await connection.scalar(select(tournaments.c.log).where(tournaments.c.id == tournament_id))
            rows = list(await connection.execute(named.where(_players.c.tournament_id == tournament_id)))
        t = codec.replay(tournament_id, None, (Stored("", msgspec.json.encode(entry)) for entry in log or ()))
        if t is None:
            raise UnknownTournament
        people = {row.entrant: Person(*row[1:]) for row in rows}

        def person(user: str) -> Person:
            return house_bot(user) if is_house_bot(user) else people.get(user, Person(user, DELETED_NAME))

        entrants = {user: replace(each, person=person(user)) for user, each in t.entrants.items()}
        return replace(t, director=person(t.director.id), entrants=entrants, closed=True)

    async def transfer(self, guest: str, account: Person) -> None:
        theirs = update(_players).where(_players.c.user_id == guest)
        async with self._database.transaction() as connection:
            await connection.execute(theirs.values(user_id=account.id, name=account.name))

    async def placings(self, user: str, own: bool) -> wire.Placings:
        shown = (tournaments.c[name] for name in ("id", "name", "finished_at", "format", "series"))
        query = select(*shown, _players.c.rank, _players.c.out_of, _players.c.score).join_from(
            _players, tournaments
        )
        query = query.where(_players.c.user_id == user, _players.c.rank.is_not(None))
        query = query.where(true() if own else ~tournaments.c.private).order_by(
            tournaments.c.finished_at.desc()
        )
        async with self._database.reading() as connection:
            rows = await connection.execute(query.limit(_MOST_PLACINGS))
            return wire.Placings(tournaments=[wire.Placing(**row._asdict()) for row in rows])

    async def ladder(self, series: str) -> wire.Ladder:
        played = exists().where(_players.c.tournament_id == tournaments.c.id, _players.c.rank.is_not(None))
        latest = select(tournaments.c.id, tournaments.c.name, tournaments.c.finished_at, tournaments.c.best)
        latest = latest.where(tournaments.c.series == series, played).order_by(
            tournaments.c.finished_at.desc()
        )
        async with self._database.reading() as connection:
            nights = list(await connection.execute(latest.limit(_MOST_NIGHTS)))[::-1]
            placed = select(_players).where(_players.c.tournament_id.in_([night.id for night in nights]))
            rows = list(await connection.execute(placed.where(_players.c.rank.is_not(None))))
        if not nights:
            raise NotFound("No night of that series has finished yet.")
        index = {night.id: place for place, night in enumerate(nights)}
        points: dict[str, list[int | None]] = defaultdict(lambda: [None] * len(nights))
        names = {}
        for row in sorted(rows, key=lambda row: (index[row.tournament_id], -row.rank)):
            points[row.user_id][index[row.tournament_id]] = night_points(row.rank, row.out_of)
            names[row.user_id] = row.name
        return wire.Ladder(
            id=series,
            name=nights[-1].name,
            best=nights[-1].best,
            nights=[
                wire.Night(id=night.id, name=night.name, finished_at=night.finished_at) for night in nights
            ],
            ladder=_rungs(points, names, nights[-1].best),
        )


def night_points(rank: int, out_of: int) -> int:
    """100 for first, and down in even steps, so that nights of any size and format compare."""
    return round(100 * (out_of - rank + 1) / out_of)


def _rungs(points: dict[str, list[int | None]], names: dict[str, str], best: int) -> list[wire.LadderRow]:
    totals = {user: sum(sorted(filter(None, each), reverse=True)[:best]) for user, each in points.items()}
    order = sorted(totals, key=lambda user: (-totals[user], names[user]))[:_MOST_RUNGS]
    ranks = {totals[user]: place for place, user in reversed(list(enumerate(order, 1)))}
    return [
        wire.LadderRow(
            rank=ranks[totals[user]],
            player=Named(user, names[user]),
            points=totals[user],
            nights=points[user],
        )
        for user in order
    ]


def _places(t: Tournament) -> dict[str, dict[str, Any]]:
    rows = [row for _, row in standings(t) if not row.bot]
    return {
        user: {"rank": row.rank, "out_of": len(rows), "score": row.score}
        for row in rows
        for user in row.players
    }


def _users_in(log: list[Any]) -> Iterator[dict[str, Any]]:
    return (entry["change"]["user"] for entry in log if "user" in entry["change"])
