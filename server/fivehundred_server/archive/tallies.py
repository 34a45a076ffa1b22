"""Counting something in each of a player's latest reviewed games. The counts are cached in `results`."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import exists, select, update

from fivehundred.records.review import VERSION, HandReview

from ..db.database import Database
from ..db.schema import games, results, reviews
from .history import NEWEST_FIRST, counted_for
from .reviews import is_empty, of_game

_GAMES_SEARCHED, _GAMES_COUNTED, _HANDS_IN_A_GAME = 500, 30, 40

Json = dict[str, Any]
# From a record, its hands' reviews as they are stored, and a user. Those of different counts share no key.
Count = Callable[[Json, Sequence[HandReview], str], Json]


class Tallied(NamedTuple):
    game: str
    finished_at: int
    tally: Json


async def tallies_of(database: Database, user: str, own: bool, key: str, count: Count) -> list[Tallied]:
    """Oldest first. `key` is one that `count` always gives."""
    latest = (
        select(results.c.game_id, results.c.finished_at, results.c.lost)
        .where(counted_for(user, own))
        .order_by(*NEWEST_FIRST)
        .limit(_GAMES_SEARCHED)
        .subquery()
    )
    hands = exists().where(reviews.c.game_id == latest.c.game_id, reviews.c.version == VERSION)
    reviewed = select(latest).where(hands, ~hands.where(reviews.c.review.is_(None)))
    newest = reviewed.order_by(latest.c.finished_at.desc(), latest.c.game_id.desc())
    return [
        Tallied(game, at, cached if cached and key in cached else await _tally(database, game, user, count))
        for game, at, cached in reversed(await database.rows(newest.limit(_GAMES_COUNTED)))
    ]


async def _tally(database: Database, game: str, user: str, count: Count) -> Json:
    """It is cached, unless the game's review is being replaced."""
    first = of_game(game) & (reviews.c.hand <= _HANDS_IN_A_GAME)
    theirs = (results.c.game_id == game) & (results.c.user_id == user)
    async with database.reading() as connection:
        record = (await connection.execute(select(games.c.record).where(games.c.id == game))).scalar_one()
        hands = list(await connection.execute(select(reviews.c.review, reviews.c.due_at).where(first)))
        others = await connection.scalar(select(results.c.lost).where(theirs))
    sound = [hand.review for hand in hands if hand.review and not is_empty(record, hand.review)]
    tally = await asyncio.to_thread(count, record, sound, user)
    if len(sound) == len(hands) and all(hand.due_at is None for hand in hands):
        await database.write(update(results).where(theirs).values(lost=(others or {}) | tally))
    return tally
