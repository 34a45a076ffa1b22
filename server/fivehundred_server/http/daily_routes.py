"""The routes of the daily deal."""

from datetime import date, timedelta

from ..daily.deals import DailyDeals
from ..protocol.daily import Daily, DailyStart
from ..protocol.refusals import BadRequest
from ..quotas import Quotas
from .routing import Call, Route

_DAYS_AGO = {"today": 0, "yesterday": 1}


class DailyRoutes:
    def __init__(self, deals: DailyDeals, quotas: Quotas) -> None:
        self._deals, self._quotas = deals, quotas

    def routes(self) -> list[Route]:
        return [
            Route("GET /api/daily", "Today's deal, and where you stand", self._day, Daily, token="optional"),
            Route("GET /api/daily/{day}", "A day's deal and its results", self._day, Daily, token="optional"),
            Route(
                "POST /api/daily",
                "Begin today's try, or find it again",
                self._start,
                Daily,
                DailyStart,
                token="required",
            ),
        ]

    async def _day(self, call: Call) -> Daily:
        self._quotas.daily.spend(call.caller.id if call.caller else call.address)
        return await self._deals.shown(self._read(call.request.match_info.get("day", "today")), call.caller)

    async def _start(self, call: Call) -> Daily:
        self._quotas.daily.spend(call.user.id)
        return await self._deals.start(call.user, call.body.pace)

    def _read(self, typed: str) -> str:
        typed = typed.strip().lower()
        if typed in _DAYS_AGO:
            return str(date.fromisoformat(self._deals.today) - timedelta(_DAYS_AGO[typed]))
        try:
            return str(date.fromisoformat(typed))
        except ValueError:
            raise BadRequest("A day is today, yesterday, or a date such as 2027-01-15.") from None
