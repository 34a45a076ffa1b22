"""The routes for tournaments, their series and players' placings."""

import asyncio
from dataclasses import dataclass

from msgspec.structs import replace

from ..accounts.users import Users
from ..protocol import tournaments as wire
from ..protocol.ids import is_tournament_id
from ..quotas import Quotas
from ..tournaments import views
from ..tournaments.archive import TournamentArchive
from ..tournaments.model.tournament import Tournament
from ..tournaments.runtime.tournaments import Tournaments
from ..tournaments.spreadsheet import standings_csv
from .routing import Call, Route, Routes, limit_wrong_ids, whole_number

_CSV_HEADERS = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": "attachment"}
_ONE = "/api/tournaments/{tournament}"


@dataclass(frozen=True)
class TournamentRoutes(Routes):
    tournaments: Tournaments
    archive: TournamentArchive
    users: Users
    quotas: Quotas

    @Route("GET /api/tournament-formats", "The formats, in words", token="none", open=True)
    async def _formats(self, _: Call) -> wire.Formats:
        return views.FORMATS

    @Route(f"GET {_ONE}", "A tournament, during or after it")
    async def _whole(self, call: Call) -> wire.Tournament:
        t = await self._load(call)
        whole = await asyncio.to_thread(views.whole, t)
        return (
            replace(whole, tables=views.with_pads(t, whole.tables))
            if call.caller_id == t.director.id
            else whole
        )

    @Route(f"GET {_ONE}/standings.csv", "Its standings, for a spreadsheet", headers=_CSV_HEADERS, answer=str)
    async def _csv(self, call: Call) -> bytes:
        return standings_csv(await self._whole(call), call.language)

    @Route(f"GET {_ONE}/rounds/{{round}}", "A duplicate's round, hand by hand")
    async def _boards(self, call: Call) -> wire.Boards:
        number = whole_number(call.path["round"], "round")
        return await asyncio.to_thread(views.boards, await self._load(call), number)

    @Route(f"GET {_ONE}/ladder", "The ladder of its series")
    async def _ladder(self, call: Call) -> wire.Ladder:
        with limit_wrong_ids(call.request, self.quotas, "tournament") as night:
            # Loading a filed night would replay its whole log.
            is_filed = is_tournament_id(night) and await self.archive.has(night)
            return await self.archive.ladder(
                night if is_filed else (await self.tournaments.load(night)).series
            )

    @Route("GET /api/players/{player}/tournaments", "A player's latest hundred placings", token="optional")
    async def _placings(self, call: Call) -> wire.Placings:
        person = await self.users.find(call.path["player"])
        return await self.archive.placings(person.id, call.caller_id == person.id)

    async def _load(self, call: Call) -> Tournament:
        with limit_wrong_ids(call.request, self.quotas, "tournament") as tournament_id:
            return await self.tournaments.load(tournament_id)
