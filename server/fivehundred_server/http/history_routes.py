"""The routes for profiles, the leaderboard, and finished games with their replays and reviews."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from fivehundred import InvalidRules, Rules
from fivehundred.records.review import Review
from fivehundred_words import m

from ..accounts.users import Users
from ..archive.descriptions import result_of, with_shown_names, with_verdicts
from ..archive.games import Archive
from ..archive.history import MOST_IN_A_PAGE, History, player_of
from ..archive.points import Points
from ..archive.ratings import USUAL_PLAYERS
from ..archive.replays import line_of, replay_of
from ..archive.reviews import Reviews
from ..archive.shapes import (
    GameResult,
    Leaderboard,
    PastGames,
    Player,
    PointsLost,
    Profile,
    Replay,
    ReviewProgress,
)
from ..daily.deals import DailyDeals
from ..groups.groups import Groups
from ..moderation.reports import Reports
from ..pads.pads import Pads
from ..practice.mistakes import Mistakes, check_played, judge, mistakes_of
from ..practice.puzzles import Puzzles
from ..protocol.exercises import Try, Verdict
from ..protocol.refusals import BadRequest, Unavailable
from ..protocol.wording import worded
from ..push.subscriptions import Subscriptions
from ..quotas import Quotas
from ..tournaments.runtime.tournaments import Tournaments
from .event_streams import EVENT_HEADERS, EventStreams
from .responses import JSON_HEADERS
from .routing import Call, Route, Routes, limit_wrong_ids, whole_number
from .shapes import Export, GameRecord

_PAGE = 20
_READER_SECONDS = 30
_PAGING = {
    "before": "The `next` of the page before",
    "limit": f"From 1 to {MOST_IN_A_PAGE}. The default is {_PAGE}.",
}
_NUMBER = {"players": f"The number of players whose rating is wanted. The default is {USUAL_PLAYERS}."}
_PLAYER, _GAME = "/api/players/{player}", "/api/games/{table}"


@dataclass(frozen=True)
class HistoryRoutes(Routes):
    users: Users
    archive: Archive
    history: History
    reviews: Reviews
    points: Points
    daily: DailyDeals
    puzzles: Puzzles
    tournaments: Tournaments
    pads: Pads
    groups: Groups
    quotas: Quotas
    subscriptions: Subscriptions
    reports: Reports
    streams: EventStreams

    @Route(f"GET {_PLAYER}", "Statistics and rating, by username or id", token="optional")
    async def _profile(self, call: Call) -> Profile:
        return await self.history.profile(*await self._player(call))

    @Route(f"GET {_PLAYER}/points", "Where their points go, by their reviewed games", token="optional")
    async def _points_lost(self, call: Call) -> PointsLost:
        player, own = await self._player(call)
        return await self.points.lost_by(player.id, own)

    @Route(f"GET {_PLAYER}/games", "Games, newest first", token="optional", query=_PAGING)
    async def _games(self, call: Call) -> PastGames:
        query = call.request.query
        limit = whole_number(query.get("limit", str(_PAGE)), "limit")
        if not 1 <= limit <= MOST_IN_A_PAGE:
            raise BadRequest(m.history.bad_limit(most=MOST_IN_A_PAGE))
        player, own = await self._player(call)
        return await self.history.games(player.id, own, query.get("before"), limit)

    @Route("GET /api/me/export", "All that is kept about you", token="required", streamed=True, answer=Export)
    async def _export(self, call: Call) -> web.StreamResponse:
        """Send all of a user's data. It is streamed, as a keen player's games would not fit in memory."""
        self.quotas.exports.spend(call.user.id)
        profile = await self.history.profile(player_of(call.user), own=True)
        puzzles = await self.puzzles.tries_of(call.user.id)
        subscriptions = await self.subscriptions.exported(call.user.id)
        reports = await self.reports.exported(call.user.id)
        response = web.StreamResponse(headers=JSON_HEADERS)
        await response.prepare(call.request)
        try:
            await response.write(b'{"profile":%b,"games":[' % worded(profile, call.language))
            await _write_items(response, self.history.records(call.user.id), call.language)
            await response.write(b'],"daily":[')
            await _write_items(response, self.daily.exported(call.user.id), call.language)
            await response.write(b'],"tournaments":[')
            await _write_items(response, self.tournaments.exported(call.user.id), call.language)
            await response.write(b'],"pads":[')
            await _write_items(response, self.pads.exported(call.user.id), call.language)
            await response.write(b'],"groups":[')
            await _write_items(response, self.groups.exported(call.user.id), call.language)
            await response.write(b'],"subscriptions":%b' % worded(subscriptions, call.language))
            await response.write(b',"reports":%b' % worded(reports, call.language))
            await response.write_eof(b',"puzzles":%b}' % worded(puzzles, call.language))
        except (Unavailable, TimeoutError):
            # Too late for an error, and a cut connection cannot be taken for a whole export.
            if call.request.transport:
                call.request.transport.abort()
        return response

    @Route("GET /api/leaderboard", "The hundred highest ratings", query=_NUMBER)
    async def _leaderboard(self, call: Call) -> Leaderboard:
        players = whole_number(call.request.query.get("players", str(USUAL_PLAYERS)), "players")
        try:
            Rules(players=players)
        except InvalidRules as error:
            raise BadRequest(error.message) from None
        return await self.history.leaderboard(players)

    @Route(f"GET {_GAME}", "The record of a finished game", answer=GameRecord)
    async def _record(self, call: Call) -> dict[str, Any]:
        with limit_wrong_ids(call.request, self.quotas) as table_id:
            return await self.archive.record(table_id, call.caller_id)

    @Route(f"GET {_GAME}/result", "How it ended and who played, in words")
    async def _result(self, call: Call) -> GameResult:
        record = await self._record(call)  # Which files the game, if that has yet to be done.
        result = result_of(with_shown_names(record))
        if record["rated"]:
            result.ratings = await self.history.rating_changes(record["id"])
        return result

    @Route(f"GET {_GAME}/hands/{{hand}}", "A hand, from 1, move by move")
    async def _replay(self, call: Call) -> Replay:
        return replay_of(
            with_shown_names(await self._record(call)), whole_number(call.path["hand"], "A hand's number")
        )

    @Route(f"GET {_GAME}/hands/{{hand}}/line", "A reviewed hand, by the line that makes its failed contract")
    async def _line(self, call: Call) -> Replay:
        record, hand = await self._record(call), whole_number(call.path["hand"], "A hand's number")
        return line_of(with_shown_names(record), hand, await self.reviews.story(record, hand))

    @Route(f"POST {_GAME}/review", "Ask for the coach's review", status=202)
    async def _ask_for_review(self, call: Call) -> Review:
        record = await self._record(call)
        await self.reviews.request(record, call.caller_id, lambda: self.quotas.reviews.spend(call.address))
        return await self._so_far(record, call)

    @Route(f"GET {_GAME}/review", "The review, as far as it is done")
    async def _review(self, call: Call) -> Review:
        return await self._so_far(await self._record(call), call)

    @Route(
        f"GET {_GAME}/review/progress",
        "An event each time that the review advances, until it is done",
        headers=EVENT_HEADERS,
        streamed=True,
        answer=ReviewProgress,
    )
    async def _follow_review(self, call: Call) -> web.StreamResponse:
        game = (await self._record(call))["id"]
        return await self.streams.send(call, self.reviews.follow(game, call.caller_id))

    @Route(
        f"POST {_GAME}/mistakes",
        "Ask for the review, to try your mistakes again",
        token="required",
        status=202,
    )
    async def _ask_for_mistakes(self, call: Call) -> Mistakes:
        record = await self._own_record(call)
        await self.reviews.request(record, call.caller_id, lambda: self.quotas.reviews.spend(call.address))
        return mistakes_of(with_shown_names(record), await self._so_far(record, call), call.user.id)

    @Route(f"GET {_GAME}/mistakes", "Your costliest decisions", token="required")
    async def _mistakes(self, call: Call) -> Mistakes:
        record = await self._own_record(call)
        return mistakes_of(with_shown_names(record), await self._so_far(record, call), call.user.id)

    @Route(
        f"POST {_GAME}/mistakes/{{hand}}/{{step}}", "Try a move in the place of one of them", token="required"
    )
    async def _try_again(self, call: Call, body: Try) -> Verdict:
        hand, step = (whole_number(call.path[name], f"The {name}") for name in ("hand", "step"))
        record, move = await self._own_record(call), body.move
        return judge(
            with_shown_names(record),
            await self._so_far(record, call),
            call.user.id,
            hand,
            step,
            move.move if move else None,
        )

    async def _so_far(self, record: dict[str, Any], call: Call) -> Review:
        shown = with_shown_names(record)
        return with_verdicts(shown, await self.reviews.so_far(shown, call.caller_id))

    async def _own_record(self, call: Call) -> dict[str, Any]:
        record = await self._record(call)
        check_played(record, call.user.id)
        return record

    async def _player(self, call: Call) -> tuple[Player, bool]:
        person = await self.users.find(call.path["player"])
        return player_of(person), call.caller_id == person.id


async def _write_items(response: web.StreamResponse, items: AsyncIterator[object], language: str) -> None:
    comma = b""
    async for item in items:
        async with asyncio.timeout(_READER_SECONDS):
            await response.write(comma + worded(item, language))
        comma = b","
