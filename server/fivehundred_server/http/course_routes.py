"""The routes of the course. The server keeps nothing: each client remembers its place."""

from ..practice import course
from ..protocol.course import Course, LessonStep
from ..protocol.exercises import Try, Verdict
from .routing import Call, Route


def course_routes() -> list[Route]:
    step = "/api/course/{step}"
    return [
        Route(
            "GET /api/course",
            "The lessons, and the ids of their steps",
            _contents,
            Course,
            token="none",
            open=True,
        ),
        Route(f"GET {step}", "A step's position and what it asks", _step, LessonStep, open=True),
        Route(f"POST {step}", "Try a move, or null for the answer", _try, Verdict, body=Try, open=True),
    ]


async def _contents(_: Call) -> object:
    return course.contents()


async def _step(call: Call) -> object:
    return course.step(call.request.match_info["step"]).shown_to(_name(call))


async def _try(call: Call) -> object:
    attempt = call.body.move
    return course.step(call.request.match_info["step"]).judge(attempt and attempt.move, _name(call))


def _name(call: Call) -> str:
    return call.caller.name if call.caller else "Learner"
