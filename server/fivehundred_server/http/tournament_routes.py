"""The routes for tournaments, their series and players' placings."""

import asyncio

from ..accounts.users import Users
from ..protocol import tournaments as wire
from ..protocol.ids import is_tournament_id
from ..quotas import Quotas
from ..tournaments import views
from ..tournaments.archive import TournamentArchive
from ..tournaments.model.tournament import Tournament
from ..tournaments.runtime.tournaments import Tournaments
from ..tournaments.spreadsheet import standings_csv
from .routing import Call, Route, whole_number
from .wrong_ids import limit_wrong_ids

_CSV_HEADERS = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": "attachment"}


class TournamentRoutes:
    def __init__(
        self, tournaments: Tournaments, archive: TournamentArchive, users: Users, quotas: Quotas
    ) -> None:
        self._tournaments, self._archive, self._users, self._quotas = tournaments, archive, users, quotas

    def routes(self) -> list[Route]:
        one = "/api/tournaments/{tournament}"
        return [
            Route(
                "GET /api/tournament-formats",
                "The formats, in words",
                self._formats,
                wire.Formats,
                token="none",
                open=True,
            ),
            Route(f"GET {one}", "A tournament, during or after it", self._whole, wire.Tournament),
            Route(
                f"GET {one}/standings.csv",
                "Its standings, for a spreadsheet",
                self._csv,
                str,
                headers=_CSV_HEADERS,
            ),
            Route(
                f"GET {one}/rounds/{{round}}", "A duplicate's round, hand by hand", self._boards, wire.Boards
            ),
            Route(f"GET {one}/ladder", "The ladder of its series", self._ladder, wire.Ladder),
            Route(
                "GET /api/players/{player}/tournaments",
                "A player's latest hundred placings",
                self._placings,
                wire.Placings,
                token="optional",
            ),
        ]

    async def _formats(self, _: Call) -> wire.Formats:
        return wire.Formats(formats=list(wire.FORMATS.values()))

    async def _whole(self, call: Call) -> wire.Tournament:
        return await asyncio.to_thread(views.whole, await self._load(call))

    async def _csv(self, call: Call) -> bytes:
        return standings_csv(await self._whole(call))

    async def _boards(self, call: Call) -> wire.Boards:
        number = whole_number(call.request.match_info["round"], "A round's number")
        return await asyncio.to_thread(views.boards, await self._load(call), number)

    async def _ladder(self, call: Call) -> wire.Ladder:
        with limit_wrong_ids(call.request, self._quotas, "tournament") as night:
            # Loading a filed night would replay its whole log.
            is_filed = is_tournament_id(night) and await self._archive.has(night)
            return await self._archive.ladder(
                night if is_filed else (await self._tournaments.load(night)).series
            )

    async def _placings(self, call: Call) -> wire.Placings:
        person = await self._users.find(call.request.match_info["player"])
        return await self._archive.placings(
            person.id, call.caller is not None and call.caller.id == person.id
        )

    async def _load(self, call: Call) -> Tournament:
        with limit_wrong_ids(call.request, self._quotas, "tournament") as tournament_id:
            return await self._tournaments.load(tournament_id)
