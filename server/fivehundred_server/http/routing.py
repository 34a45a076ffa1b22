"""Declaring an API route once, for both its handling and its OpenAPI description."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from aiohttp import web

from ..accounts.tokens import Tokens
from ..protocol.refusals import BadRequest, Forbidden
from ..protocol.users import Person
from ..quotas import Quotas
from .addresses import ADDRESS
from .responses import json_body, json_response


@dataclass(frozen=True)
class Call:
    """One request to a route, with its body decoded and its caller identified."""

    request: web.Request
    body: Any
    token: str
    caller: Person | None

    @property
    def user(self) -> Person:
        assert self.caller is not None
        return self.caller

    @property
    def address(self) -> str:
        return self.request[ADDRESS]


@dataclass(frozen=True)
class Route:
    """An API route. `line` is its method and path, and `query` describes each optional parameter.

    A `token` that is "welcome" is optional, and is ignored if it is no good.
    """

    line: str
    summary: str
    handler: Callable[[Call], Awaitable[object]]
    answer: Any
    body: Any = None
    status: int = 200
    token: Literal["none", "welcome", "optional", "required"] = "none"
    query: Mapping[str, str] = field(default_factory=dict)
    media: str = "application/json"

    @property
    def method(self) -> str:
        return self.line.split()[0]

    @property
    def path(self) -> str:
        return self.line.split()[1]


def handlers_for(routes: Iterable[Route], tokens: Tokens, quotas: Quotas) -> list[web.RouteDef]:
    """The aiohttp handlers for these routes, which check the quota, the token and the body."""

    def serve(route: Route) -> web.RouteDef:
        async def handle(request: web.Request) -> web.StreamResponse:
            quotas.requests.spend(request[ADDRESS])
            token = _bearer(request) if route.token != "none" else ""
            if route.token == "required" and not token:
                raise Forbidden("Send your token, as Authorization: Bearer.")
            caller = None
            with suppress(Forbidden) if route.token == "welcome" else nullcontext():
                caller = await tokens.identify(token) if token else None
            body: object = await json_body(request, route.body) if route.body else None
            answer = await route.handler(Call(request, body, token, caller))
            return answer if isinstance(answer, web.StreamResponse) else json_response(answer, route.status)

        if route.method == "GET":
            return web.get(route.path, handle, allow_head=False)
        return web.route(route.method, route.path, handle)

    return [serve(route) for route in routes]


def _bearer(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def whole_number(text: str, what: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadRequest(f"{what} must be a whole number.")
    return int(text)
