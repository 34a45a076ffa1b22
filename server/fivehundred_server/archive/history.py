"""Players' past games, their statistics and partners, and the leaderboard."""

import re
from collections.abc import AsyncIterator
from typing import Any, get_args

from sqlalchemy import ColumnElement, case, false, func, select, true, tuple_, union_all

from fivehundred.records.record import winners_of, with_sides
from fivehundred_words import m

from ..db.database import AnyRow, AnySelect, Database
from ..db.schema import PARTNER_COLUMNS, PEOPLE, accounts, games, ratings, results, users
from ..protocol.refusals import BadRequest
from ..protocol.updates import RecentPartner
from ..protocol.users import DELETED_NAME, UNNAMED, Person, shown_name
from ..tables.model.house_bots import house_bot, is_house_bot
from ..tables.model.names import told_apart, without_number
from . import ratings as rating
from . import shapes
from .descriptions import past_game
from .filing import summary_of

MOST_IN_A_PAGE = 100
_LEADERS, _PARTNERS, _GRAPH_POINTS, _RECORDS_AT_ONCE = 100, 20, 200, 20
_RECENT_GAMES, _RECENT_PARTNERS = 200, 12
_CURSOR = re.compile(r"([0-9]{1,15})-([a-z0-9]{1,20})")

NEWEST_FIRST = (results.c.finished_at.desc(), results.c.game_id.desc())
TOOK_PART = results.c.result != "missed"
_WON = case((results.c.result == "won", 1), else_=0)


async def stored_record(database: Database, table_id: str) -> dict[str, Any] | None:
    row = await database.first(select(games.c.record).where(games.c.id == table_id))
    return (await with_names(database, [with_sides(row.record)]))[0] if row else None


async def with_names(database: Database, records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Records or summaries, in which whoever has since registered, or given a first name, goes by that."""
    tables = [[*record["players"], *record["substitutes"]] for record in records]
    guests = {p["id"] for table in tables for p in table if "username" not in p and not is_house_bot(p["id"])}
    named = PEOPLE.where(users.c.id.in_(guests), users.c.name != UNNAMED)
    now = {row.id: row for row in await database.rows(named)} if guests else {}
    for table in tables:
        for player in table:
            user = now.get(player["id"])
            if user and user.username:
                player.update(name=user.username, username=user.username)
            elif user and without_number(player["name"]) == UNNAMED:
                others = (Person(other["id"], other["name"]) for other in table)
                player["name"] = told_apart(Person(user.id, user.name), others).name
    return records


class History:
    """Queries of past games. `own` says that the player is asking: nobody else is shown private results."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def games(self, user: str, own: bool, before: str | None, limit: int) -> shapes.PastGames:
        rows = await self._database.rows(page_query(user, own, before, limit + 1))
        summaries = {row.id: row.summary for row in rows[:limit]}
        # The first release's summaries say less.
        if old := [game for game, summary in summaries.items() if "sides" not in summary]:
            stored = await self._database.rows(select(games.c.id, games.c.record).where(games.c.id.in_(old)))
            summaries |= {row.id: summary_of(row.record) for row in stored}
        await with_names(self._database, list(summaries.values()))
        page = [_past_game(row, summaries[row.id]) for row in rows[:limit]]
        return shapes.PastGames(page, f"{page[-1].finished_at}-{page[-1].id}" if rows[limit:] else None)

    async def records(self, user: str) -> AsyncIterator[dict[str, Any]]:
        before = None
        while rows := await self._database.rows(
            _page_of(results.c.user_id == user, before, _RECORDS_AT_ONCE).add_columns(games.c.record)
        ):
            for record in await with_names(self._database, [with_sides(row.record) for row in rows]):
                yield record
            before = f"{rows[-1].finished_at}-{rows[-1].id}"

    async def profile(self, player: shapes.Player, own: bool) -> shapes.Profile:
        tallies = [
            results.c[f"{kind}_{count}"] for kind in get_args(shapes.Kind) for count in ("bid", "made")
        ]
        sums = (func.coalesce(func.sum(column), 0) for column in (results.c.slams, *tallies))
        totals = select(func.count(), func.coalesce(func.sum(_WON), 0), *sums).where(
            counted_for(player.id, own), TOOK_PART
        )
        ((played, won, slams, *counts),) = await self._database.rows(totals)
        rated = await self._ratings(player.id)
        usual = next((each for each in rated if each.players == rating.USUAL_PLAYERS), None)
        return shapes.Profile(
            player=player,
            games=played,
            won=won,
            slams=slams,
            contracts=list(map(shapes.Contracts, get_args(shapes.Kind), counts[::2], counts[1::2])),
            partners=await self._partners(player.id, own),
            rating=shapes.Rating(usual.rating, usual.games, usual.provisional) if usual else None,
            graph=usual.graph if usual else [],
            ratings=rated,
        )

    async def rating_changes(self, game: str) -> dict[str, shapes.RatingChange]:
        query = select(results.c.user_id, results.c.rating, results.c.rating_change)
        rows = await self._database.rows(
            query.where(results.c.game_id == game, results.c.rating.is_not(None))
        )
        return {row.user_id: shapes.RatingChange(row.rating, row.rating_change) for row in rows}

    async def leaderboard(self, players: int) -> shapes.Leaderboard:
        rows = await self._database.rows(leaders_query(players))
        return shapes.Leaderboard([shapes.Leader(*_rating(row), shapes.Player(*row[:4])) for row in rows])

    async def _ratings(self, user: str) -> list[shapes.RatingForPlayers]:
        skills = select(ratings).where(ratings.c.user_id == user).order_by(ratings.c.players)
        latest = select(results.c.finished_at, results.c.rating).order_by(*NEWEST_FIRST).limit(_GRAPH_POINTS)
        theirs = latest.where(results.c.user_id == user, results.c.rating.is_not(None))
        found = []
        for skill in await self._database.rows(skills):
            points = await self._database.rows(theirs.where(results.c.players == skill.players))
            graph = [shapes.RatingPoint(*point) for point in reversed(points)]
            found.append(shapes.RatingForPlayers(*_rating(skill), skill.players, graph))
        return found

    async def _partners(self, user: str, own: bool) -> list[shapes.Partnership]:
        each = (
            select(c.label("id"), _WON.label("won")).where(counted_for(user, own), TOOK_PART, c != "")
            for c in PARTNER_COLUMNS
        )
        shared = union_all(*each).subquery()
        grouped = select(shared.c.id, func.count(), func.sum(shared.c.won)).group_by(shared.c.id)
        rows = await self._database.rows(grouped.order_by(func.count().desc(), shared.c.id).limit(_PARTNERS))
        named = PEOPLE.where(users.c.id.in_([row[0] for row in rows]))
        players = {
            bot: shapes.Player(bot, house_bot(bot).name, True) for bot, *_ in rows if is_house_bot(bot)
        }
        players |= {row.id: player_of(Person(*row)) for row in await self._database.rows(named)}
        return [
            shapes.Partnership(players.get(partner) or player_of(Person(partner, DELETED_NAME)), played, won)
            for partner, played, won in rows
        ]


async def recent_partners(database: Database, user: str) -> list[RecentPartner]:
    """The people in a user's last games, on either side, the latest first. No program or banned user."""
    own = select(results.c.game_id).where(results.c.user_id == user, TOOK_PART)
    latest = own.order_by(results.c.finished_at.desc()).limit(_RECENT_GAMES).subquery()
    person, last = (users.c.id, users.c.name, accounts.c.username), func.max(results.c.finished_at)
    shared = latest.join(results, results.c.game_id == latest.c.game_id).join(users).outerjoin(accounts)
    query = (
        select(*person, func.count(), last, false().label("online"))
        .select_from(shared)
        .where(users.c.id != user, TOOK_PART, ~users.c.bot, ~users.c.banned)
        .group_by(*person)
        .order_by(last.desc(), func.count().desc(), users.c.name, users.c.id)
    )
    return [RecentPartner(*row) for row in await database.rows(query.limit(_RECENT_PARTNERS))]


def page_query(user: str, own: bool, before: str | None, limit: int) -> AnySelect:
    return _page_of(counted_for(user, own), before, limit)


def _page_of(wanted: ColumnElement[bool], before: str | None, limit: int) -> AnySelect:
    theirs = (results.c.finished_at, results.c.seat, results.c.result, results.c.rating_change)
    query = select(games.c.id, games.c.summary, *theirs).join_from(results, games).where(wanted)
    if before is not None:
        if not (found := _CURSOR.fullmatch(before)):
            raise BadRequest(m.history.bad_cursor())
        place = tuple_(results.c.finished_at, results.c.game_id)
        query = query.where(place < (int(found[1]), found[2]))
    return query.order_by(*NEWEST_FIRST).limit(limit)


def leaders_query(players: int) -> AnySelect:
    rated = ratings.join(users).join(accounts)
    query = select(*PEOPLE.selected_columns, ratings.c.mu, ratings.c.games).select_from(rated)
    query = query.where(ratings.c.players == players, ~users.c.banned)
    return query.order_by(ratings.c.mu.desc()).limit(_LEADERS)


def _past_game(row: AnyRow, summary: dict[str, Any]) -> shapes.PastGame:
    theirs = {str(name): value for name, value in row._mapping.items()}
    derived = {"rated": row.rating_change is not None, "winners": winners_of(summary)}
    return past_game(theirs | summary | derived)


def player_of(person: Person) -> shapes.Player:
    return shapes.Player(person.id, shown_name(person.name), person.bot, person.username)


def counted_for(user: str, own: bool) -> ColumnElement[bool]:
    """The results that make up a player's history and statistics, as they or others may see them."""
    return (results.c.user_id == user) & ~results.c.practice & (true() if own else ~results.c.private)


def _rating(row: AnyRow) -> tuple[int, int, bool]:
    return rating.shown(row.mu), row.games, row.games < rating.PROVISIONAL_GAMES
