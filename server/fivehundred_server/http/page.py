"""What a browser is served."""

from aiohttp import web

from ..config import Config
from ..limits import Quotas
from ..tables.service import Tables
from .addresses import ADDRESS
from .guessing import guessing


class Page:
    def __init__(self, config: Config, url: str, tables: Tables, quotas: Quotas) -> None:
        self._tables, self._quotas = tables, quotas

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/", self._home), web.get("/t/{table}", self._invite)]

    async def _home(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        return _page(
            f"This is a Five Hundred server. To play, run:\n\n    fivehundred --server {_origin(request)}"
        )

    async def _invite(self, request: web.Request) -> web.Response:
        with guessing(request, self._quotas) as table_id:
            if not (table := await self._tables.load(table_id)).over:
                command = f"fivehundred join {_origin(request)}/t/{table.id}"
                return _page(
                    f"You are invited to a game of Five Hundred. To take a seat, run:\n\n    {command}"
                )
        return _page("That game of Five Hundred is over.")


def _origin(request: web.Request) -> str:
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
    return f"{scheme}://{request.host.encode(errors='replace').decode()}"


def _page(text: str) -> web.Response:
    return web.Response(text=f"{text}\n", headers={"X-Content-Type-Options": "nosniff"})
