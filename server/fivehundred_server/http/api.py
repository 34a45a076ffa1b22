"""The routes that players and their programs use."""

from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web
from msgspec import Struct

from .. import house_rules
from ..accounts.guests import Guests
from ..archive.games import Archive
from ..ids import tidy_table_id
from ..limits import Quotas
from ..refusals import UnknownTable
from ..tables import levels
from ..tables.service import Tables
from ..text import clean_name
from .addresses import ADDRESS
from .responses import json_body, json_response


class _NewGuest(Struct):
    name: str
    bot: bool = False


class Api:
    def __init__(self, guests: Guests, tables: Tables, archive: Archive, quotas: Quotas) -> None:
        self._guests, self._tables, self._archive, self._quotas = guests, tables, archive, quotas

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._home),
            web.get("/t/{table}", self._invite),
            web.post("/api/guests", self._new_guest),
            web.get("/api/rules", self._rules),
            web.get("/api/games/{table}", self._game),
        ]

    async def _home(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        return _page(
            f"This is a Five Hundred server. To play, run:\n\n    fivehundred --server {_origin(request)}"
        )

    async def _invite(self, request: web.Request) -> web.Response:
        with self._guessing(request) as table_id:
            if not (table := await self._tables.load(table_id)).over:
                command = f"fivehundred join {_origin(request)}/t/{table.id}"
                return _page(
                    f"You are invited to a game of Five Hundred. To take a seat, run:\n\n    {command}"
                )
        return _page("That game of Five Hundred is over.")

    async def _new_guest(self, request: web.Request) -> web.Response:
        self._quotas.guests.spend(request[ADDRESS])
        body = await json_body(request, _NewGuest)
        token, user = await self._guests.create(clean_name(body.name), body.bot)
        return json_response({"token": token, "user": user}, 201)

    async def _rules(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        return json_response(house_rules.catalogue(self._tables.default_rules) | {"levels": levels.PUBLISHED})

    async def _game(self, request: web.Request) -> web.Response:
        with self._guessing(request) as table_id:
            return json_response(await self._archive.record(table_id))

    @contextmanager
    def _guessing(self, request: web.Request) -> Iterator[str]:
        self._quotas.requests.spend(request[ADDRESS])
        self._quotas.address_guesses.check(request[ADDRESS])
        try:
            yield tidy_table_id(request.match_info["table"])
        except UnknownTable:
            self._quotas.address_guesses.spend(request[ADDRESS])
            raise


def _origin(request: web.Request) -> str:
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
    return f"{scheme}://{request.host.encode(errors='replace').decode()}"


def _page(text: str) -> web.Response:
    return web.Response(text=f"{text}\n", headers={"X-Content-Type-Options": "nosniff"})
