"""The routes that players and their programs use."""

from aiohttp import web
from msgspec import Struct

from .. import house_rules
from ..accounts.guests import Guests
from ..archive.games import Archive
from ..limits import Quotas
from ..tables import levels
from ..tables.service import Tables
from ..text import clean_name
from .addresses import ADDRESS
from .guessing import guessing
from .responses import json_body, json_response


class _NewGuest(Struct):
    name: str
    bot: bool = False


class Api:
    def __init__(self, guests: Guests, tables: Tables, archive: Archive, quotas: Quotas) -> None:
        self._guests, self._tables, self._archive, self._quotas = guests, tables, archive, quotas

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/guests", self._new_guest),
            web.get("/api/rules", self._rules),
            web.get("/api/games/{table}", self._game),
        ]

    async def _new_guest(self, request: web.Request) -> web.Response:
        self._quotas.guests.spend(request[ADDRESS])
        body = await json_body(request, _NewGuest)
        token, user = await self._guests.create(clean_name(body.name), body.bot)
        return json_response({"token": token, "user": user}, 201)

    async def _rules(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        return json_response(house_rules.catalogue(self._tables.default_rules) | {"levels": levels.PUBLISHED})

    async def _game(self, request: web.Request) -> web.Response:
        with guessing(request, self._quotas) as table_id:
            return json_response(await self._archive.record(table_id))
