"""The server's course, the player's place in it, and the game that ends it."""

from dataclasses import dataclass
from functools import partial
from typing import Self, cast

from fivehundred_client.protocol import Attempt, Course, Lesson, LessonStep, Verdict

from ..words.language import t
from .bot_games import start_with_bots
from .exercises import Exercise, Exercises, is_settled
from .session import Session

_DONE = "done"
# One open misère wins or loses the game, and its bidder's partner does not play a card.
_FIRST_RULES = {"preset": "classic", "open_misere": "off"}
_FIRST_GAME = {"rules": _FIRST_RULES, "pace": "relaxed", "hints": True}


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
