"""Asks the server about a finished game: its replay and review, the player's mistakes, a hand again."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from fivehundred_client import Json, Refused, Unreachable
from fivehundred_client.protocol import Attempt, Mistakes, Replay, Review, Verdict

from ..words.language import t
from ..words.replay import stages
from .exercises import Exercise, Exercises
from .session import Session

_POLL_SECONDS = 1

# Is told how far the coach has got, each time that changes.
Progress = Callable[[str], object]


class FinishedGame:
    def __init__(self, session: Session, table: str) -> None:
        self._session, self._path = session, f"/api/games/{table}"

    async def replay(self, hand: int, *, cards_each_time: bool) -> list[str]:
        names = (await self._request("/result"))["holders"][hand - 1]
        replay = cast(Replay, await self._request(f"/hands/{hand}"))
        parts = stages(replay, hand, names, cards_each_time=cards_each_time)
        return [line for _, lines in parts for line in (*lines, "")]

    async def new_rating(self) -> str | None:
        """None unless the game changed the player's."""
        with suppress(Refused, Unreachable):
            if own := (await self._request("/result"))["ratings"].get(self._session.user["id"]):
                return t.history.your_new_rating(rating=str(own["rating"]), change=own["change"])
        return None

    async def review(self, progress: Progress) -> Review:
        return cast(Review, await self._from_the_coach("/review", progress))

    async def mistakes(self, progress: Progress) -> Mistakes:
        return cast(Mistakes, await self._from_the_coach("/mistakes", progress))

    async def exercises(self, found: Mistakes) -> Exercises:
        count = len(found["mistakes"])
        for number, each in enumerate(found["mistakes"], 1):
            attempt = partial(self._try, f"/mistakes/{each['hand']}/{each['step']}")
            title = t.review.mistake_number(number=number, count=count)
            onward = t.review.onward(last=number == count)
            yield Exercise(title, each["prompt"], each["position"], attempt, onward)

    async def play_again(self, hand: int, seat: int) -> str:
        """Sit down to one of its hands as practice. Gives the new table."""
        return await self._session.create((await self._request(f"/hands/{hand}"))["again"], seat)

    async def _try(self, route: str, move: Attempt | None) -> Verdict:
        return cast(Verdict, await self._request(route, {"move": move}))

    async def _from_the_coach(self, route: str, progress: Progress) -> Json:
        answer, told = await self._request(route, {}), None
        while answer["done"] < answer["total"]:
            if answer["done"] != told:
                told = answer["done"]
                progress(t.exercise.reviewing(done=told, total=answer["total"]))
            await asyncio.sleep(_POLL_SECONDS)
            answer = await self._request(route)
        return answer

    async def _request(self, route: str, body: Json | None = None) -> Json:
        client, path = self._session.client, self._path + route
        return await (client.get(path) if body is None else client.post(path, body))
