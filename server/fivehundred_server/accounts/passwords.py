"""Password hashing with Argon2, on a thread of its own, so that signing in never holds up a game."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from fivehundred_words import m

from ..process import timings
from ..protocol.refusals import BadRequest, RateLimited

T = TypeVar("T")

SHORTEST, LONGEST = 8, 200
_MOST_WAITING = 60
# One lane, as more would take more cores. The time and memory are the library's own choice.
_HASHER = PasswordHasher(parallelism=1)


class Passwords:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "passwords")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        if not SHORTEST <= len(password) <= LONGEST:
            raise BadRequest(m.refusal.password_length(least=SHORTEST, most=LONGEST))
        return await self._run_queued(lambda: _HASHER.hash(_normalised(password)))

    async def matches(self, stored: str, password: str) -> bool:
        try:
            return await self._run_queued(lambda: _HASHER.verify(stored, _normalised(password)))
        except VerificationError:
            return False

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _run_queued(self, work: Callable[[], T]) -> T:
        if self._waiting >= _MOST_WAITING:
            raise RateLimited(m.refusal.busy())
        self._waiting += 1
        try:
            with timings.waiting_for(timings.PASSWORDS):
                return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self._waiting -= 1


def _normalised(password: str) -> str:
    """The password in one Unicode form, since keyboards differ in how they encode an accent."""
    return unicodedata.normalize("NFKC", password)
