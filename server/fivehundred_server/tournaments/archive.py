"""Finished tournaments in SQL.

A tournament is kept as its log, with the names taken out. They are in `tournament_players`, so that deleting
a user deletes their name, and signing in moves their results, with no log to rewrite.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Text, cast, delete, insert, select, update

from ..db.database import AnySelect, Database, upsert
from ..db.schema import accounts, series_people, tournament_players, tournaments, users
from ..logs.codec import Codec
from ..protocol import tournaments as wire
from ..protocol.refusals import UNREADABLE, DamagedTournament, UnknownTournament
from ..protocol.users import DELETED_NAME, Person
from ..store.interface import Stored
from ..tables.entries import Correction
from ..tables.model.house_bots import house_bot, is_house_bot
from .entries import FORMAT, Change
from .ladder import DIRECTOR, ladder_of
from .lists import Lists
from .model.apply import apply
from .model.creation import chosen, once_made_up, title
from .model.fixtures import correction_of
from .model.scoring import placings
from .model.tournament import Tournament

CODEC = Codec[Tournament, Change](format=FORMAT, changes=Change, apply=apply, damaged=DamagedTournament)
# Raised when a log would be placed differently, after which every filed tournament is placed again.
SCORING = 2
_MOST_PLACINGS = 100
_players = tournament_players
_SHOWN = [tournaments.c[name] for name in wire.FinishedNight.__struct_fields__]
_UNPLACED = dict.fromkeys(("rank", "out_of", "score"))

CorrectGame = Callable[[str, Correction], Awaitable[None]]


class TournamentArchive:
    def __init__(self, database: Database, correct_game: CorrectGame) -> None:
        self._database, self._correct_game = database, correct_game
        self.lists = Lists(database)

    async def file(self, t: Tournament, stored: Sequence[Stored]) -> None:
        """Store a tournament's corrections and people, and once it is over its latest version, whole."""
        await self._correct_games(t)
        await self.lists.record(t)
        if not t.over:
            return
        log = _without_names([msgspec.json.decode(each.data) for each in stored[: t.seq]])
        s, people = t.settings, {t.director.id: t.director} | {u: e.person for u, e in t.entrants.items()}
        row = {
            "seq": t.seq,
            "name": s.name,
            "director": t.director.id,
            "format": s.format,
            "private": s.private,
            "best": s.best,
            "log": log,
            "scoring": SCORING,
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
                | places.get(user, _UNPLACED)
                for user, account in await connection.execute(known.with_for_update())
            ]
            await connection.execute(delete(_players).where(_players.c.tournament_id == t.id))
            if rows:
                await connection.execute(insert(_players), rows)

    async def has(self, tournament_id: str) -> bool:
        filed = select(tournaments.c.id).where(tournaments.c.id == tournament_id)
        return await self._database.first(filed) is not None

    async def load(self, tournament_id: str) -> Tournament:
        named = select(
            _players.c.entrant, _players.c.user_id, _players.c.name, users.c.bot, accounts.c.username
        ).add_columns(series_people.c.name.label("given_name"))
        given = (series_people.c.series == tournaments.c.series) & series_people.c.named_by_director
        joined = _players.join(users).join(tournaments).outerjoin(accounts)
        named = named.select_from(
            joined.outerjoin(series_people, given & (series_people.c.user_id == users.c.id))
        )
        # As text, since a big night's log is many times the size as dicts.
        log = cast(tournaments.c.log, Text).label("log")
        filed = select(tournaments.c.name, log).where(tournaments.c.id == tournament_id)
        async with self._database.reading() as connection:
            found = (await connection.execute(filed)).first()
            rows = list(await connection.execute(named.where(_players.c.tournament_id == tournament_id)))
        entries = msgspec.json.decode(found.log, type=list[msgspec.Raw]) if found else ()
        t = await asyncio.to_thread(CODEC.load, tournament_id, [Stored("", bytes(each)) for each in entries])
        if t is None or found is None:
            raise UnknownTournament
        people = {
            row.entrant: Person(
                row.user_id, row.given_name or row.username or row.name, row.bot, row.username
            )
            for row in rows
        }
        # A guest's place keeps their name where their account has a place of its own.
        given_up = {
            row.entrant: Person(row.user_id, row.name, row.bot)
            for row in rows
            if row.user_id != row.entrant and row.user_id in t.entrants
        }

        def person(user: str) -> Person:
            return house_bot(user) if is_house_bot(user) else people.get(user, Person(user, DELETED_NAME))

        entrants = {
            user: replace(each, person=given_up.get(user) or person(user))
            for user, each in t.entrants.items()
        }
        director = person(t.director.id)
        settings = replace(t.settings, name=chosen(found.name, director.name))
        return replace(t, director=director, entrants=entrants, settings=settings, closed=True)

    async def rescore(self) -> None:
        """Place again the tournaments that an earlier version filed."""
        outdated = select(tournaments.c.id).where(tournaments.c.scoring < SCORING)
        for (tournament_id,) in await self._database.rows(outdated.order_by(tournaments.c.finished_at)):
            with suppress(*UNREADABLE):
                t = await self.load(tournament_id)
                await self._correct_games(t)
                await self.lists.record(t)
                places, theirs = _places(t), update(_players).where(_players.c.tournament_id == t.id)
                row = update(tournaments).where(tournaments.c.id == t.id, tournaments.c.scoring < SCORING)
                async with self._database.transaction() as connection:
                    log = _without_names(await connection.scalar(_log_of(t.id)) or [])
                    row = row.values(scoring=SCORING, name=t.settings.name, director=t.director.id, log=log)
                    if (await connection.execute(row)).rowcount:
                        for user in t.entrants:
                            place = places.get(user, _UNPLACED)
                            await connection.execute(theirs.where(_players.c.entrant == user).values(place))

    async def transfer(self, guest: str, account: Person, *, keeps_name: bool = False) -> None:
        if guest != account.id:
            await self.lists.transfer(guest, account.id, keeps_name=keeps_name)
        theirs = update(_players).where(_players.c.user_id == guest)
        async with self._database.transaction() as connection:
            change = {"name": account.name} if guest == account.id else {"user_id": account.id}
            await connection.execute(theirs.values(change))

    async def forget(self, person: Person) -> None:
        """Take a user's name off the nights that an earlier release called after them, whoever directs."""
        own = _players.c.user_id == person.id
        earlier = await self._database.rows(select(_players.c.name).where(own))
        names = {person.name, *(row.name for row in earlier)}
        series = select(tournaments.c.series).join(_players).where(own).correlate(None)
        called = tournaments.c.name.in_(map(once_made_up, names))
        found = select(tournaments.c.id).where(called, tournaments.c.series.in_(series))
        for (tournament_id,) in await self._database.rows(found):
            this = update(tournaments).where(tournaments.c.id == tournament_id)
            async with self._database.transaction() as connection:
                log = _without_names(await connection.scalar(_log_of(tournament_id)) or [])
                await connection.execute(this.values(name="", log=log))

    async def is_in_series(self, user: str, series: str) -> bool:
        theirs = select(tournaments.c.id).join(_players).where(_players.c.user_id == user)
        return bool(await self._database.rows(theirs.where(tournaments.c.series == series).limit(1)))

    async def of_user(self, user: str) -> list[str]:
        """The tournaments that a user entered or directed, oldest first."""
        theirs = select(_players.c.tournament_id).where(_players.c.user_id == user)
        ids = select(tournaments.c.id).where(tournaments.c.id.in_(theirs)).order_by(tournaments.c.finished_at)
        return [each for (each,) in await self._database.rows(ids)]

    async def directed_by(self, user: str) -> list[wire.FinishedNight]:
        """Their latest, newest first."""
        is_director = (_players.c.user_id == user) & (_players.c.entrant == tournaments.c.director)
        query = select(*_SHOWN, DIRECTOR).join_from(_players, tournaments).where(is_director)
        rows = await self._database.rows(
            query.order_by(tournaments.c.finished_at.desc()).limit(_MOST_PLACINGS)
        )
        return [wire.FinishedNight(**_titled(**row._asdict())) for row in rows]

    async def placings(self, user: str, own: bool) -> wire.Placings:
        query = select(*_SHOWN, DIRECTOR, _players.c.rank, _players.c.out_of, _players.c.score)
        query = query.join_from(_players, tournaments).order_by(tournaments.c.finished_at.desc())
        query = query.where(_players.c.user_id == user, _players.c.rank.is_not(None)).limit(_MOST_PLACINGS)
        rows = await self._database.rows(query if own else query.where(~tournaments.c.private))
        return wire.Placings(tournaments=[wire.Placing(**_titled(**row._asdict())) for row in rows])

    async def ladder(self, series: str) -> wire.Ladder:
        return await ladder_of(self._database, series)

    async def _correct_games(self, t: Tournament) -> None:
        for match in t.matches():
            if correction := correction_of(match):
                await self._correct_game(match.table, correction)


def _places(t: Tournament) -> dict[str, dict[str, Any]]:
    placed, out_of = placings(t)
    return {user: {"rank": row.rank, "out_of": out_of, "score": row.score} for user, row in placed.items()}


def _titled(name: str, director: str | None, **fields: Any) -> dict[str, Any]:
    return {"name": title(name, director), **fields}


def _log_of(tournament_id: str) -> AnySelect:
    return select(tournaments.c.log).where(tournaments.c.id == tournament_id).with_for_update()


def _without_names(log: list[Any]) -> list[Any]:
    changes = [entry["change"] for entry in log]
    changes += [entered for change in changes for entered in change.get("entrants", ())]
    for change in changes:
        for named in (change[field] for field in ("user", "settings") if field in change):
            named["name"] = ""
            named.pop("username", None)
    return log
