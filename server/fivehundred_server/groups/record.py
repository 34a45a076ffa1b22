"""A group's running record: who was on which side at each of its tables and pads, and what they won.

Each table or pad has its own rows, which are set and never added to, so nothing can count twice.
"""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import delete, exists, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from ..db.database import Database, lock_user, upsert
from ..db.schema import group_games as games
from ..db.schema import group_members, groups, users
from ..db.schema import group_seats as seats
from ..pads.model import Pad
from ..protocol.ids import PAD_ID_LENGTH
from ..tables.model.table import Table


class Tally(NamedTuple):
    games: int = 0
    won: int = 0


class Record(NamedTuple):
    games: int
    people: dict[str, Tally]
    partnerships: dict[tuple[str, str], Tally]


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, group: str) -> Record:
        """Whoever has left keeps their rows, and so has their record again if they come back."""
        ours = (games.c.group_id == group) & (games.c.played > 0)
        members = select(group_members.c.user_id).where(group_members.c.group_id == group)
        one, other = seats.alias(), seats.alias()
        tallies = select(func.sum(games.c.played), func.sum(one.c.won), one.c.user_id).select_from(games)
        tallies = tallies.join(one).where(ours, one.c.user_id.in_(members)).group_by(one.c.user_id)
        same_side = (other.c.game_id == one.c.game_id) & (other.c.side == one.c.side)
        pairs = tallies.add_columns(other.c.user_id).join(other, same_side).group_by(other.c.user_id)
        pairs = pairs.where(other.c.user_id > one.c.user_id, other.c.user_id.in_(members))
        async with self._database.reading() as connection:
            return Record(
                await connection.scalar(select(func.sum(games.c.played)).where(ours)) or 0,
                {row[2]: Tally(*row[:2]) for row in await connection.execute(tallies)},
                {(row[2], row[3]): Tally(*row[:2]) for row in await connection.execute(pairs)},
            )

    async def group_of(self, table_or_pad: str) -> str | None:
        row = await self._database.first(select(games.c.group_id).where(games.c.id == table_or_pad))
        return row.group_id if row else None

    async def latest_pads(self, group: str, most: int) -> list[str]:
        pads = select(games.c.id).where(games.c.group_id == group, func.length(games.c.id) == PAD_ID_LENGTH)
        rows = await self._database.rows(pads.order_by(games.c.changed_at.desc()).limit(most))
        return [pad for (pad,) in rows]

    async def add_pad(self, group: str, pad: str, sides: Mapping[str, int], now: int) -> None:
        """`sides` is by user. It is kept here, so that a pad holds nothing of the group."""
        async with self._database.transaction() as connection:
            await _add(connection, group, pad, now, 0, {user: (side, 0) for user, side in sides.items()})

    async def file_pad(self, pad: Pad) -> str | None:
        """Count a pad's games as they now stand. Gives its group, if that was news to one."""
        played = sum(result.outcome is not None for result in pad.standings)
        earlier = update(games).where(games.c.id == pad.id, games.c.seq < pad.seq).returning(games.c.group_id)
        async with self._database.transaction() as connection:
            group: str | None = await connection.scalar(
                earlier.values(seq=pad.seq, played=played, changed_at=pad.edited_at)
            )
            for side, won in enumerate(pad.wins) if group else ():
                theirs = update(seats).where(seats.c.game_id == pad.id, seats.c.side == side)
                await connection.execute(theirs.values(won=won))
        return group

    async def transfer(self, guest: str, account: str) -> None:
        """Where both had a seat, the account's counts."""
        other, theirs = seats.alias(), seats.c.user_id == guest
        shared = exists().where(other.c.game_id == seats.c.game_id, other.c.user_id == account)
        async with self._database.transaction() as connection:
            await lock_user(connection, guest)
            await connection.execute(delete(seats).where(theirs, shared))
            await connection.execute(update(seats).where(theirs).values(user_id=account))


async def file_table(connection: AsyncConnection, table: Table) -> None:
    """Count a game that has just been archived, for whoever had each seat at its end."""
    if not (table.group and table.finished_at) or table.game.outcome == "abandoned":
        return
    if await connection.scalar(select(groups.c.id).where(groups.c.id == table.group)):
        sides = {seat.person.id: table.side_of(number) for number, seat in table.people.items()}
        # They may since have signed in, or been deleted.
        now = users.alias()
        known = select(users.c.id, now.c.id).join(
            now, now.c.id == func.coalesce(users.c.merged_into, users.c.id)
        )
        players = {
            user: (sides[was], int(sides[was] in table.game.winners))
            for was, user in await connection.execute(known.where(users.c.id.in_(sides)))
        }
        await _add(connection, table.group, table.id, table.finished_at, 1, players)


async def _add(
    connection: AsyncConnection,
    group: str,
    game: str,
    at: int,
    played: int,
    players: Mapping[str, tuple[int, int]],
) -> None:
    """`players` has each user's side and wins."""
    new = upsert(connection, games).values(id=game, group_id=group, seq=0, played=played, changed_at=at)
    if (await connection.execute(new.on_conflict_do_nothing())).rowcount:
        for user, (side, won) in sorted(players.items()):
            await connection.execute(insert(seats).values(game_id=game, user_id=user, side=side, won=won))
