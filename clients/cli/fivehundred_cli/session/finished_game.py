"""Asks the server about a finished game: its replay and review, the player's mistakes, a hand again."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress
from functools import partial
from typing import cast

from fivehundred_client import Json, Refused, Unreachable
from fivehundred_client.protocol import Attempt, Mistakes, Replay, Review, ToldStory, Verdict

from ..words.language import t
from ..words.replay import stages
from ..words.review import ComingReview, HowToSee
from ..words.text import Section
from .exercises import Exercise, Exercises
from .session import Session

_RETRY_SECONDS = 1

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

    async def line(self, hand: int, *, cards_each_time: bool) -> list[str]:
        """The hand from where the line that makes its contract leaves the real play."""
        names = (await self._request("/result"))["holders"][hand - 1]
        line = cast(Replay, await self._request(f"/hands/{hand}/line"))
        parts = stages(line, hand, names, cards_each_time=cards_each_time, start=line["line_from"] - 1)
        return [t.story.not_played(), *(text for _, lines in parts for text in (*lines, ""))]

    async def stories(self) -> list[ToldStory]:
        """Of the hands that have been reviewed."""
        review = cast(Review, await self._request("/review"))
        return [hand["told"] for hand in review["hands"] if "told" in hand]

    async def new_rating(self) -> str | None:
        """None unless the game changed the player's."""
        with suppress(Refused, Unreachable):
            if own := (await self._request("/result"))["ratings"].get(self._session.user["id"]):
                return t.history.your_new_rating(rating=str(own["rating"]), change=own["change"])
        return None

    async def review(self, show: Callable[[list[Section], str], object], how: HowToSee) -> None:
        """`show` is given each part as it is ready, and how far the coach has got if more is to come."""
        coming = ComingReview(how)
        async with aclosing(self._from_the_coach("/review")) as answers:
            async for answer in answers:
                show(coming.news(cast(Review, answer)), _how_far(answer))

    async def mistakes(self, progress: Progress) -> Mistakes:
        """As soon as the coach has found any, or is done."""
        told = ""
        async with aclosing(self._from_the_coach("/mistakes")) as answers:
            async for answer in answers:
                if answer["mistakes"]:
                    break
                if _how_far(answer) not in ("", told):
                    progress(told := _how_far(answer))
        return cast(Mistakes, answer)

    async def exercises(self, found: Mistakes) -> Exercises:
        """Any that the coach finds meanwhile come after the others, and are added to `found`."""
        mistakes = found["mistakes"]
        for number, each in enumerate(mistakes, 1):
            attempt = partial(self._try, f"/mistakes/{each['hand']}/{each['step']}")
            title = t.review.mistake_number(number=number, count=len(mistakes))
            onward = t.review.onward(last=number == len(mistakes))
            yield Exercise(title, each["prompt"], each["position"], attempt, onward)
            await self._add_later_mistakes(found)

    async def play_again(self, hand: int, seat: int) -> str:
        """Sit down to one of its hands as practice. Gives the new table."""
        return await self._session.create((await self._request(f"/hands/{hand}"))["again"], seat)

    async def _try(self, route: str, move: Attempt | None) -> Verdict:
        return cast(Verdict, await self._request(route, {"move": move}))

    async def _add_later_mistakes(self, found: Mistakes) -> None:
        if found["done"] < found["total"]:
            later = cast(Mistakes, await self._request("/mistakes"))
            known = {(each["hand"], each["step"]) for each in found["mistakes"]}
            found["mistakes"] += [
                each for each in later["mistakes"] if (each["hand"], each["step"]) not in known
            ]
            found["done"], found["summary"] = later["done"], later["summary"]
            found["stories"] = later["stories"]

    async def _from_the_coach(self, route: str) -> AsyncGenerator[Json, None]:
        """Ask for the review, and give the route's answer again whenever it advances."""
        answer, told = await self._request(route, {}), None
        yield answer
        while answer["done"] < answer["total"]:
            with suppress(Refused):
                async with aclosing(self._session.client.events(f"{self._path}/review/progress")) as events:
                    async for event in events:
                        if event != told:
                            told = event
                            yield (answer := await self._request(route))
            if answer["done"] < answer["total"]:  # The stream was refused, or ended early.
                await asyncio.sleep(_RETRY_SECONDS)
                yield (answer := await self._request(route))

    async def _request(self, route: str, body: Json | None = None) -> Json:
        client, path = self._session.client, self._path + route
        return await (client.get(path) if body is None else client.post(path, body))


def _how_far(answer: Json) -> str:
    done, total = answer["done"], answer["total"]
    return t.exercise.reviewing(done=done, total=total) if done < total else ""
