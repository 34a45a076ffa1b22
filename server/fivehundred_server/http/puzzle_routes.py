"""The routes of the puzzles."""

from ..practice.puzzle_book import THEMES, read_theme
from ..practice.puzzles import Puzzles
from ..protocol.exercises import Try
from ..protocol.puzzles import Puzzle, PuzzleProgress, PuzzleVerdict
from ..quotas import Quotas
from .routing import Call, Route


class PuzzleRoutes:
    def __init__(self, puzzles: Puzzles, quotas: Quotas) -> None:
        self._puzzles, self._quotas = puzzles, quotas

    def routes(self) -> list[Route]:
        return [
            Route(
                "GET /api/puzzles",
                "The themes, and your puzzle rating",
                self._progress,
                PuzzleProgress,
                token="optional",
            ),
            Route("GET /api/puzzles/daily", "The puzzle of the UTC day", self._daily, Puzzle),
            Route(
                "GET /api/puzzles/next",
                "A puzzle near your rating that you have not tried",
                self._next,
                Puzzle,
                token="required",
                query={"theme": f"One of {', '.join(THEMES)}. The default is any."},
            ),
            Route("GET /api/puzzles/{puzzle}", "A puzzle, by its id", self._puzzle, Puzzle),
            Route(
                "POST /api/puzzles/{puzzle}/tries",
                "Try a move, or ask for the answer",
                self._try,
                PuzzleVerdict,
                Try,
                token="required",
            ),
        ]

    async def _progress(self, call: Call) -> PuzzleProgress:
        if call.caller:
            self._quotas.puzzles.spend(call.caller.id)
        return await self._puzzles.progress(call.caller.id if call.caller else None)

    async def _daily(self, _: Call) -> Puzzle:
        return self._puzzles.daily().shown()

    async def _next(self, call: Call) -> Puzzle:
        self._quotas.puzzles.spend(call.user.id)
        typed = call.request.query.get("theme")
        return (await self._puzzles.next_for(call.user.id, read_theme(typed) if typed else None)).shown()

    async def _puzzle(self, call: Call) -> Puzzle:
        return self._puzzles.find(call.request.match_info["puzzle"]).shown()

    async def _try(self, call: Call) -> PuzzleVerdict:
        self._quotas.puzzles.spend(call.user.id)
        puzzle, tried = self._puzzles.find(call.request.match_info["puzzle"]), call.body.move
        return await self._puzzles.attempt(call.user.id, puzzle, tried.move if tried else None)
