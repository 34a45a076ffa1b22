"""Which puzzle a player gets, and their rating, which follows from their first tries."""

from collections.abc import Sequence
from zlib import crc32

from msgspec.structs import asdict, replace
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from fivehundred import Move
from fivehundred_words import m, sentences

from ..clock import Clock, day_number
from ..db.database import Database, lock_user
from ..db.days import Days
from ..db.schema import puzzle_tries, users
from ..protocol.puzzles import FirstTry, PuzzleProgress, PuzzleTry, PuzzleVerdict, Theme, ThemeProgress
from ..protocol.refusals import Forbidden, NotFound
from ..protocol.users import Person
from .puzzle_book import THEMES, MinedPuzzle, book

FIRST_RATING = 1000
# Elo's K. It starts high, so that a strong player soon leaves the easy puzzles behind.
_FIRST_STEP, _LAST_STEP, _STEP_FALLS_BY = 120, 32, 8
# How far from a player's rating the next puzzle may stray, so that players do not all get the same ones.
_SCATTER = 100
_LEAST_FOR_A_DAILY = 1200


class Puzzles:
    def __init__(self, database: Database, clock: Clock, days: Days) -> None:
        self._database, self._clock, self._days = database, clock, days

    async def daily(self) -> MinedPuzzle:
        return puzzle_of(await self._days.today())

    def find(self, typed: str) -> MinedPuzzle:
        if puzzle := book().get("".join(filter(str.isalnum, typed.lower()))):
            return puzzle
        raise NotFound(m.puzzle.no_such_puzzle())

    async def next_for(self, user: str, theme: Theme | None) -> MinedPuzzle:
        """It stays the same until it is tried, so asking again cannot skip it."""
        tries = await self.tries_of(user)
        rating, tried = rating_after(tries), {each.puzzle for each in tries}
        left = [each for each in book().values() if each.id not in tried and theme in (None, each.theme)]
        if not left:
            raise NotFound(m.puzzle.all_tried(of_theme=theme is not None))
        return min(left, key=lambda p: abs(p.rating - rating) + crc32(f"{user}{p.id}".encode()) % _SCATTER)

    async def attempt(self, user: Person, puzzle: MinedPuzzle, move: Move | None) -> PuzzleVerdict:
        """Asking for the answer counts as a failure. A move that breaks the rules does not count."""
        verdict = puzzle.verdict(move, user.name)
        async with self._database.transaction() as connection:
            # The lock makes one of two tries at once the first.
            if not await lock_user(connection, user.id):
                raise Forbidden(m.puzzle.user_deleted())
            tries = await _tries(connection, user.id)
            before = rating_after(tries)
            if verdict.result == "illegal" or any(each.puzzle == puzzle.id for each in tries):
                return PuzzleVerdict(verdict, before, None)
            # The rating depends on their order, which a clock that is set back must not change.
            now = max(self._clock(), tries[-1].tried_at + 1 if tries else 0)
            first = PuzzleTry(puzzle.id, now, puzzle.rating, verdict.result == "right")
            await connection.execute(insert(puzzle_tries).values(user_id=user.id, **asdict(first)))
        after = rating_after([*tries, first])
        rating = m.puzzle.new_rating(rating=str(after), change=after - before)
        return PuzzleVerdict(
            replace(verdict, reason=sentences(verdict.reason, rating)), after, after - before
        )

    async def progress(self, user: str | None) -> PuzzleProgress:
        tries = await self.tries_of(user) if user else []
        solved, themes = {each.puzzle: each.solved for each in tries}, []
        for theme, label in THEMES.items():
            own = [solved.get(puzzle.id) for puzzle in book().values() if puzzle.theme == theme]
            themes.append(ThemeProgress(theme, label, len(own), len(own) - own.count(None), own.count(True)))
        today = solved.get((await self.daily()).id)
        daily: FirstTry | None = None if today is None else "solved" if today else "failed"
        return PuzzleProgress(m.puzzle.about(), rating_after(tries), daily, themes)

    async def tries_of(self, user: str) -> list[PuzzleTry]:
        async with self._database.reading() as connection:
            return await _tries(connection, user)


def puzzle_of(day: str) -> MinedPuzzle:
    """From the first edition alone, so that an upgrade changes no day's puzzle."""
    hard = [each for each in book().values() if each.edition == 1 and each.rating >= _LEAST_FOR_A_DAILY]
    return hard[day_number(day) % len(hard)]


def rating_after(tries: Sequence[PuzzleTry]) -> int:
    rating = FIRST_RATING
    for number, each in enumerate(tries):
        expected = 1 / (1 + 10 ** ((each.difficulty - rating) / 400))
        rating += round(max(_LAST_STEP, _FIRST_STEP - _STEP_FALLS_BY * number) * (each.solved - expected))
    return rating


async def move_puzzle_tries(connection: AsyncConnection, guest: str, account: str) -> None:
    """Give an account a guest's first tries. None displaces its own."""
    both = select(users.c.id).where(users.c.id.in_([guest, account])).order_by(users.c.id)
    await connection.execute(both.with_for_update())
    taken = select(puzzle_tries.c.puzzle).where(puzzle_tries.c.user_id == account).correlate(None)
    new = (puzzle_tries.c.user_id == guest) & puzzle_tries.c.puzzle.not_in(taken)
    await connection.execute(update(puzzle_tries).where(new).values(user_id=account))
    await connection.execute(delete(puzzle_tries).where(puzzle_tries.c.user_id == guest))


async def _tries(connection: AsyncConnection, user: str) -> list[PuzzleTry]:
    """Oldest first. There is at most one for each puzzle."""
    columns = puzzle_tries.c
    kept = select(columns.puzzle, columns.tried_at, columns.difficulty, columns.solved)
    rows = await connection.execute(
        kept.where(columns.user_id == user).order_by(columns.tried_at, columns.puzzle)
    )
    return [PuzzleTry(*row) for row in rows]
