"""The routes for profiles, the leaderboard, and finished games with their replays and reviews."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from aiohttp import web
from msgspec.json import encode
from msgspec.structs import astuple

from fivehundred import InvalidRules, Rules
from fivehundred.records.review import Review

from ..accounts.users import Users
from ..archive.games import Archive
from ..archive.history import MOST_IN_A_PAGE, History
from ..archive.points import Points
from ..archive.ratings import USUAL_PLAYERS
from ..archive.replays import replay_of
from ..archive.reviews import Reviews
from ..archive.shapes import Leaderboard, PastGames, Player, PointsLost, Profile, Replay
from ..daily.deals import DailyDeals
from ..practice.mistakes import Mistakes, check_played, judge, mistakes_of
from ..practice.puzzles import Puzzles
from ..protocol.exercises import Try, Verdict
from ..protocol.refusals import BadRequest, Unavailable
from ..quotas import Quotas
from ..tournaments.runtime.tournaments import Tournaments
from .responses import JSON_HEADERS
from .routing import Call, Route, whole_number
from .shapes import Export, GameRecord
from .wrong_ids import limit_wrong_ids

_PAGE = 20
_READER_SECONDS = 30
_PAGING = {
    "before": "The `next` of the page before",
    "limit": f"From 1 to {MOST_IN_A_PAGE}. The default is {_PAGE}.",
}
_NUMBER = {"players": f"The number of players whose rating is wanted. The default is {USUAL_PLAYERS}."}


class HistoryRoutes:
    def __init__(
        self,
        users: Users,
        archive: Archive,
        history: History,
        reviews: Reviews,
        points: Points,
        daily: DailyDeals,
        puzzles: Puzzles,
        tournaments: Tournaments,
        quotas: Quotas,
    ) -> None:
        self._tournaments = tournaments
        self._users, self._archive, self._history, self._puzzles = users, archive, history, puzzles
        self._reviews, self._points, self._daily, self._quotas = reviews, points, daily, quotas

    def routes(self) -> list[Route]:
        player, game = "/api/players/{player}", "/api/games/{table}"
        return [
            Route(
                f"GET {player}",
                "Statistics and rating, by username or id",
                self._profile,
                Profile,
                token="optional",
            ),
            Route(
                f"GET {player}/games",
                "Games, newest first",
                self._games,
                PastGames,
                token="optional",
                query=_PAGING,
            ),
            Route(
                f"GET {player}/points",
                "Where their points go, by their reviewed games",
                self._points_lost,
                PointsLost,
                token="optional",
            ),
            Route(
                "GET /api/me/export",
                "All that is kept about you",
                self._export,
                Export,
                token="required",
                streamed=True,
            ),
            Route(
                "GET /api/leaderboard",
                "The hundred highest ratings",
                self._leaderboard,
                Leaderboard,
                query=_NUMBER,
            ),
            Route(f"GET {game}", "The record of a finished game", self._record, GameRecord),
            Route(
                f"GET {game}/hands/{{hand}}",
                "A hand, from 1, move by move",
                self._replay,
                Replay,
            ),
            Route(
                f"POST {game}/review",
                "Ask for the coach's review",
                self._ask_for_review,
                Review,
                status=202,
            ),
            Route(
                f"GET {game}/review",
                "The review, as far as it is done",
                self._review,
                Review,
            ),
            Route(
                f"POST {game}/mistakes",
                "Ask for the review, to try your mistakes again",
                self._ask_for_mistakes,
                Mistakes,
                status=202,
                token="required",
            ),
            Route(
                f"GET {game}/mistakes", "Your costliest decisions", self._mistakes, Mistakes, token="required"
            ),
            Route(
                f"POST {game}/mistakes/{{hand}}/{{step}}",
                "Try a move in the place of one of them",
                self._try_again,
                Verdict,
                body=Try,
                token="required",
            ),
        ]

    async def _profile(self, call: Call) -> Profile:
        return await self._history.profile(*await self._player(call))

    async def _points_lost(self, call: Call) -> PointsLost:
        player, own = await self._player(call)
        return await self._points.lost_by(player.id, own)

    async def _games(self, call: Call) -> PastGames:
        query = call.request.query
        limit = whole_number(query.get("limit", str(_PAGE)), "limit")
        if not 1 <= limit <= MOST_IN_A_PAGE:
            raise BadRequest(f"limit must be from 1 to {MOST_IN_A_PAGE}.")
        player, own = await self._player(call)
        return await self._history.games(player.id, own, query.get("before"), limit)

    async def _export(self, call: Call) -> web.StreamResponse:
        """Send all of a user's data. It is streamed, as a keen player's games would not fit in memory."""
        self._quotas.exports.spend(call.user.id)
        profile = await self._history.profile(Player(*astuple(call.user)), own=True)
        puzzles = await self._puzzles.tries_of(call.user.id)
        response = web.StreamResponse(headers=JSON_HEADERS)
        await response.prepare(call.request)
        try:
            await response.write(b'{"profile":%b,"games":[' % encode(profile))
            await _write_items(response, self._history.records(call.user.id))
            await response.write(b'],"daily":[')
            await _write_items(response, self._daily.exported(call.user.id))
            await response.write(b'],"tournaments":[')
            await _write_items(response, self._tournaments.exported(call.user.id))
            await response.write_eof(b'],"puzzles":%b}' % encode(puzzles))
        except (Unavailable, TimeoutError):
            # Too late for an error, and a cut connection cannot be taken for a whole export.
            if call.request.transport:
                call.request.transport.abort()
        return response

    async def _leaderboard(self, call: Call) -> Leaderboard:
        players = whole_number(call.request.query.get("players", str(USUAL_PLAYERS)), "players")
        try:
            Rules(players=players)
        except InvalidRules as error:
            raise BadRequest(str(error)) from None
        return await self._history.leaderboard(players)

    async def _record(self, call: Call) -> dict[str, Any]:
        with limit_wrong_ids(call.request, self._quotas) as table_id:
            return await self._archive.record(table_id, call.caller.id if call.caller else None)

    async def _replay(self, call: Call) -> Replay:
        return replay_of(
            await self._record(call), whole_number(call.request.match_info["hand"], "A hand's number")
        )

    async def _ask_for_review(self, call: Call) -> Review:
        record = await self._record(call)
        await self._reviews.request(record, lambda: self._quotas.reviews.spend(call.address))
        return await self._reviews.progress(record)

    async def _review(self, call: Call) -> Review:
        return await self._reviews.progress(await self._record(call))

    async def _ask_for_mistakes(self, call: Call) -> Mistakes:
        record = await self._own_record(call)
        await self._reviews.request(record, lambda: self._quotas.reviews.spend(call.address))
        return mistakes_of(record, await self._reviews.progress(record), call.user.id)

    async def _mistakes(self, call: Call) -> Mistakes:
        record = await self._own_record(call)
        return mistakes_of(record, await self._reviews.progress(record), call.user.id)

    async def _try_again(self, call: Call) -> Verdict:
        hand, step = (whole_number(call.request.match_info[name], f"The {name}") for name in ("hand", "step"))
        record, move = await self._own_record(call), call.body.move
        return judge(
            record, await self._reviews.progress(record), call.user.id, hand, step, move and move.move
        )

    async def _own_record(self, call: Call) -> dict[str, Any]:
        record = await self._record(call)
        check_played(record, call.user.id)
        return record

    async def _player(self, call: Call) -> tuple[Player, bool]:
        person = await self._users.find(call.request.match_info["player"])
        return Player(*astuple(person)), call.caller is not None and call.caller.id == person.id


async def _write_items(response: web.StreamResponse, items: AsyncIterator[object]) -> None:
    comma = b""
    async for item in items:
        async with asyncio.timeout(_READER_SECONDS):
            await response.write(comma + encode(item))
        comma = b","
