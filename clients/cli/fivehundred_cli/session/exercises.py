"""An exercise as both screens are given it, and the server's puzzles and course as exercises."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Self, cast
from urllib.parse import urlencode

from fivehundred_client import Client
from fivehundred_client.protocol import (
    Attempt,
    Course,
    Habits,
    Lesson,
    LessonStep,
    Position,
    Puzzle,
    PuzzleProgress,
    Update,
    Verdict,
)
from fivehundred_words.typed import fold_text, spellings

from ..words.language import t
from ..words.table import describe_move, describe_score, passed_to, player_name
from ..words.text import bid_words, card_label, commas
from .bot_games import start_with_bots
from .session import Session

_PUZZLE_ID = re.compile(r"[0-9a-f]{6}")
_DONE = "done"
# One open misère wins or loses the game, and its bidder's partner does not play a card.
_FIRST_RULES = {"preset": "classic", "open_misere": "off"}
_FIRST_GAME = {"rules": _FIRST_RULES, "pace": "relaxed", "hints": True}


@dataclass(frozen=True)
class Exercise:
    title: str
    prompt: str
    position: Position
    # None asks for the answer.
    attempt: Callable[[Attempt | None], Awaitable[Verdict]]
    # What going on leads to, as a button's label.
    next_label: str


# Each is asked for when the player goes on from the one before.
Exercises = AsyncIterator[Exercise]


def is_settled(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict["result"] in ("right", "shown")


def update_of(position: Position) -> Update:
    """As a live table would send it."""
    view, you, events = position["view"], position["you"], position["events"]
    return Update(table="", seq=0, now=0, events=list(events), view=view, you=you, actions=[])


def verdict_heading(verdict: Verdict) -> str:
    answer = describe_move(verdict["answer"]) if "answer" in verdict else ""
    return t.learn.verdict(result=verdict["result"], answer=answer)


def describe_so_far(position: Position, card: Callable[[str], str] = card_label) -> list[str]:
    view = position["view"]
    lines = [describe_score(view)]
    if calls := [f"{player_name(view, call['seat'])} {bid_words(call['bid'])}" for call in view["bids"]]:
        lines.append(t.replay.auction(moves=commas(calls)))
    if discards := position["you"].get("discards"):
        lines.append(
            t.learn.discards(
                cards=list(map(card, discards)), passed_to=passed_to(view, position["you"]["seat"])
            )
        )
    for number, trick in enumerate(position["tricks"], 1):
        plays = commas(f"{player_name(view, play['seat'])} {card(play['card'])}" for play in trick["plays"])
        lines.append(t.replay.trick(trick=number, moves=plays, winner=player_name(view, trick["winner"])))
    return lines


async def puzzle_progress(client: Client) -> PuzzleProgress:
    return cast(PuzzleProgress, await client.get("/api/puzzles"))


async def own_habits(client: Client) -> Habits:
    return cast(Habits, await client.get("/api/me/habits"))


async def puzzles(client: Client, typed: str | None = None) -> Exercises:
    """`typed` is `daily`, `next`, an id or a theme. Without it, today's puzzle is first until it is tried."""
    if not (which := (typed or "").strip().casefold()):
        which = "next" if (await puzzle_progress(client))["daily"] else "daily"
    following = "next"
    if fold_text(which) in spellings("typed_learn.daily"):
        yield await _puzzle(client, "daily")
    elif _PUZZLE_ID.fullmatch(which):
        yield await _puzzle(client, which)
    elif which != "next":
        following += f"?{urlencode({'theme': which})}"
    while True:
        yield await _puzzle(client, following)


async def _puzzle(client: Client, route: str) -> Exercise:
    async def attempt(move: Attempt | None) -> Verdict:
        answer = await client.post(f"/api/puzzles/{puzzle['id']}/tries", {"move": move})
        return cast(Verdict, answer["verdict"])

    puzzle = cast(Puzzle, await client.get(f"/api/puzzles/{route}"))
    name = route if route == "daily" else puzzle["id"]
    title = t.learn.puzzle_title(id=name, difficulty=str(puzzle["difficulty"]))
    return Exercise(title, puzzle["prompt"], puzzle["position"], attempt, t.learn.next_puzzle())


def is_new(session: Session) -> bool:
    """Whether the course is offered as “I'm new”."""
    return session.profile.course_step is None


@dataclass(frozen=True)
class Learner:
    session: Session
    introduction: str
    lessons: list[Lesson]

    @classmethod
    async def enrol(cls, session: Session) -> Self:
        course = cast(Course, await session.client.get("/api/course"))
        return cls(session, course["introduction"], list(course["lessons"]))

    @property
    def has_finished(self) -> bool:
        return self.session.profile.course_step == _DONE

    @property
    def onward(self) -> str:
        """What Enter does."""
        return t.learn.play_first_game() if self.has_finished else t.learn.begin(begun=self._reached > 0)

    def about(self, screen: str) -> str:
        return t.learn.about_first_game(screen=screen) if self.has_finished else self.introduction

    def has_done(self, lesson: Lesson) -> bool:
        return lesson["id"] in self.session.profile.lessons_done

    async def exercises(self, lesson: Lesson | None = None) -> Exercises:
        """To the end of the course, from this lesson or else from where the player was."""
        step_id: str | None = lesson["steps"][0] if lesson else self._steps[self._reached]
        while step_id:
            step = cast(LessonStep, await self.session.client.get(f"/api/course/{step_id}"))
            attempt = partial(self._try, step_id, step["next"])
            step_id = step["next"]
            yield Exercise(step["title"], step["prompt"], step["position"], attempt, t.learn.next())

    async def first_game(self) -> str:
        """Sit down against novices, or go back to that game if it is unfinished."""
        for row in await self.session.own_tables():
            has_novices = any(seat and seat.get("level") == "novice" for seat in row["seats"])
            if has_novices and row["pace"] == _FIRST_GAME["pace"] and row["status"] == "playing":
                return await self.session.watch(row["table"])
        settings = _FIRST_GAME | {"name": t.lobby.first_game()}
        return await start_with_bots(self.session.client, settings, opponents="novice")

    @property
    def _steps(self) -> list[str]:
        return [step for lesson in self.lessons for step in lesson["steps"]]

    @property
    def _reached(self) -> int:
        """A place that this server's course does not have counts as the beginning."""
        places, place = [*self._steps, _DONE], self.session.profile.course_step
        return places.index(place) if place in places else 0

    async def _try(self, step_id: str, following: str | None, move: Attempt | None) -> Verdict:
        verdict = cast(Verdict, await self.session.client.post(f"/api/course/{step_id}", {"move": move}))
        if is_settled(verdict):
            profile = self.session.profile
            profile.lessons_done |= {each["id"] for each in self.lessons if each["steps"][-1] == step_id}
            if not self.has_finished:
                profile.course_step = following or _DONE
            profile.save()
        return verdict
