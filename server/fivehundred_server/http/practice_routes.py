"""The routes for playing alone: the course, habits, the puzzles, the daily deal and advice on a hand."""

from dataclasses import dataclass
from datetime import date, timedelta

from fivehundred.question import HandAdvice
from fivehundred_words import m
from fivehundred_words.typed import fold_text, spellings

from ..daily.deals import DailyDeals
from ..db.database import Database
from ..practice import course
from ..practice.advisor import Advisor
from ..practice.habits import habits_of
from ..practice.puzzle_book import THEMES, read_theme
from ..practice.puzzles import Puzzles
from ..protocol.advice import HandQuestion, QuestionDraft
from ..protocol.course import Course, LessonStep
from ..protocol.daily import Daily, DailyStart
from ..protocol.exercises import Try, Verdict
from ..protocol.habits import Habits
from ..protocol.puzzles import Puzzle, PuzzleProgress, PuzzleVerdict
from ..protocol.refusals import BadRequest
from ..protocol.users import shown_name
from ..quotas import Quotas
from .routing import Call, Route, Routes

_THEME = {"theme": f"One of {', '.join(THEMES)}. The default is any."}
_DAYS_AGO = {"typed_learn.today": 0, "typed_learn.yesterday": 1}


def _name(call: Call) -> str:
    """What an exercise calls the player's seat."""
    name = shown_name(call.caller.name) if call.caller else m.common.player()
    return m.form.text(value=name).text(call.language)


class CourseRoutes(Routes):
    """The server keeps nothing of the course: each client remembers its place."""

    @Route("GET /api/course", "The lessons, and the ids of their steps", token="none", open=True)
    async def _contents(self, _: Call) -> Course:
        return course.contents()

    @Route("GET /api/course/{step}", "A step's position and what it asks", open=True)
    async def _step(self, call: Call) -> LessonStep:
        return course.step(call.path["step"]).shown_to(_name(call))

    @Route("POST /api/course/{step}", "Try a move, or null for the answer", open=True)
    async def _try(self, call: Call, body: Try) -> Verdict:
        return course.step(call.path["step"]).judge(body.move.move if body.move else None, _name(call))


@dataclass(frozen=True)
class PuzzleRoutes(Routes):
    puzzles: Puzzles
    database: Database
    quotas: Quotas

    @Route("GET /api/me/habits", "Your habits, by your reviewed games, and puzzles on each", token="required")
    async def _habits(self, call: Call) -> Habits:
        self.quotas.puzzles.spend(call.user.id)
        return await habits_of(self.database, call.user.id)

    @Route("GET /api/puzzles", "The themes, and your puzzle rating", token="optional")
    async def _progress(self, call: Call) -> PuzzleProgress:
        if call.caller:
            self.quotas.puzzles.spend(call.caller.id)
        return await self.puzzles.progress(call.caller_id)

    @Route("GET /api/puzzles/daily", "The puzzle of the server's day")
    async def _daily(self, call: Call) -> Puzzle:
        return (await self.puzzles.daily()).shown(_name(call))

    @Route(
        "GET /api/puzzles/next",
        "A puzzle near your rating that you have not tried",
        token="required",
        query=_THEME,
    )
    async def _next(self, call: Call) -> Puzzle:
        self.quotas.puzzles.spend(call.user.id)
        typed = call.request.query.get("theme")
        puzzle = await self.puzzles.next_for(call.user.id, read_theme(typed) if typed else None)
        return puzzle.shown(_name(call))

    @Route("GET /api/puzzles/{puzzle}", "A puzzle, by its id")
    async def _puzzle(self, call: Call) -> Puzzle:
        return self.puzzles.find(call.path["puzzle"]).shown(_name(call))

    @Route("POST /api/puzzles/{puzzle}/tries", "Try a move, or ask for the answer", token="required")
    async def _try(self, call: Call, body: Try) -> PuzzleVerdict:
        self.quotas.puzzles.spend(call.user.id)
        puzzle = self.puzzles.find(call.path["puzzle"])
        return await self.puzzles.attempt(call.user, puzzle, body.move.move if body.move else None)


@dataclass(frozen=True)
class DailyRoutes(Routes):
    deals: DailyDeals
    quotas: Quotas

    @Route("GET /api/daily", "Today's deal, and where you stand", token="optional")
    @Route("GET /api/daily/{day}", "A day's deal and its results", token="optional")
    async def _day(self, call: Call) -> Daily:
        self.quotas.daily.spend(call.caller_id or call.address)
        return await self.deals.shown(_read_day(call.path.get("day", "today")), call.caller)

    @Route("POST /api/daily", "Begin today's try, or find it again", token="required")
    async def _start(self, call: Call, body: DailyStart) -> Daily:
        self.quotas.daily.spend(call.user.id)
        return await self.deals.start(call.user, body.pace)


@dataclass(frozen=True)
class AdviceRoutes(Routes):
    advisor: Advisor
    quotas: Quotas

    @Route("POST /api/advice", "What to bid with a hand, and with a kitty what to discard")
    async def _answer(self, call: Call, body: HandQuestion) -> HandAdvice:
        self.quotas.advice.spend(call.caller_id or call.address)
        return await self.advisor.answer(body)

    @Route("POST /api/advice/draft", "How an unfinished question reads, and what may be added to it")
    async def _draft(self, call: Call, body: HandQuestion) -> QuestionDraft:
        self.quotas.advice_drafts.spend(call.caller_id or call.address)
        return self.advisor.draft(body)


def _read_day(typed: str) -> date | timedelta:
    typed = fold_text(typed).strip().replace("'", "’")
    for word, days in _DAYS_AGO.items():
        if typed in spellings(word):
            return timedelta(days)
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise BadRequest(m.daily.bad_day()) from None
