"""Declaring an API route once, for both its handling and its OpenAPI description."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, TypeVar, get_type_hints

from aiohttp import web

from fivehundred_words import m

from ..accounts.invitations import Members
from ..accounts.tokens import Tokens
from ..moderation.policy import Moderation
from ..process import timings
from ..protocol.ids import tidy_table_id
from ..protocol.refusals import BadRequest, Forbidden, Unknown
from ..protocol.users import Person
from ..protocol.wording import worded
from ..quotas import Quotas
from .addresses import ADDRESS
from .responses import JSON_HEADERS, json_body, json_response, language_of, shared_response
from .throttle import Throttle

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[object]])


@dataclass(frozen=True)
class Call:
    """One request to a route, with its caller identified."""

    request: web.Request
    token: str
    caller: Person | None

    @property
    def user(self) -> Person:
        assert self.caller is not None
        return self.caller

    @property
    def address(self) -> str:
        return self.request[ADDRESS]

    @property
    def language(self) -> str:
        return language_of(self.request)

    @property
    def caller_id(self) -> str | None:
        return self.caller.id if self.caller else None

    @property
    def path(self) -> Mapping[str, str]:
        return self.request.match_info


@dataclass(frozen=True)
class Route:
    """An API route, as the decorator of its handler. `query` describes each optional parameter.

    The handler's annotations give the type of the `answer`, and of the `body` if it takes one. It returns
    JSON, or bytes that `headers` describe. One that is `streamed` returns its own response.
    Only an answer with no secret in it may be `compressed`, since its length would tell of the secret.

    A `token` that is "welcome" is optional, and is ignored if it is no good. On a members-only server every
    route needs a member's token, unless it is `open`.
    """

    line: str
    summary: str
    token: Literal["none", "welcome", "optional", "required", "operator"] = "welcome"
    status: int = 200
    query: Mapping[str, str] = field(default_factory=dict)
    headers: Mapping[str, str] = field(default_factory=dict)
    open: bool = False
    streamed: bool = False
    compressed: bool = False
    answer: Any = None
    body: Any = None
    handler: Any = None

    def __call__(self, handler: Handler) -> Handler:
        types = get_type_hints(handler)
        declared = replace(self, answer=self.answer or types["return"], body=types.get("body"))
        vars(handler).setdefault("routes", []).insert(0, declared)
        return handler

    @property
    def media(self) -> str:
        return {**JSON_HEADERS, **self.headers}["Content-Type"].partition(";")[0]

    @property
    def method(self) -> str:
        return self.line.split()[0]

    @property
    def path(self) -> str:
        return self.line.split()[1]


class Routes:
    """A class whose methods are handlers."""

    def routes(self) -> list[Route]:
        return [
            replace(route, handler=partial(method, self))
            for method in vars(type(self)).values()
            for route in getattr(method, "routes", ())
        ]


class Router:
    """Makes aiohttp's handlers, which check the quota, the token and the body."""

    def __init__(self, tokens: Tokens, members: Members, moderation: Moderation, quotas: Quotas) -> None:
        self._tokens, self._members, self._moderation, self._quotas = tokens, members, moderation, quotas

    def handlers(self, routes: Iterable[Route]) -> list[web.RouteDef]:
        return [self._handler(route) for route in routes]

    def _handler(self, route: Route) -> web.RouteDef:
        throttle = Throttle[bytes]()

        async def read(call: Call) -> bytes:
            answer = await route.handler(call)
            return answer if isinstance(answer, bytes) else worded(answer, call.language)

        async def handle(request: web.Request) -> web.StreamResponse:
            # A stream takes as long as its reader does.
            with nullcontext() if route.streamed else timings.request(route.line):
                return await respond(request)

        async def respond(request: web.Request) -> web.StreamResponse:
            call = await self._call(route, request)
            if route.method == "GET" and not route.streamed:
                body = await throttle.run((request.path_qs, call.caller, call.language), lambda: read(call))
                response = await shared_response(request, body, {**JSON_HEADERS, **route.headers})
                if route.compressed:
                    response.enable_compression()
                return response
            given = {"body": await json_body(request, route.body)} if route.body else {}
            answer = await route.handler(call, **given)
            return (
                answer
                if isinstance(answer, web.StreamResponse)
                else json_response(request, answer, route.status)
            )

        if route.method == "GET":
            return web.get(route.path, handle, allow_head=False)
        return web.route(route.method, route.path, handle)

    async def _call(self, route: Route, request: web.Request) -> Call:
        self._quotas.requests.spend(request[ADDRESS])
        token, caller = _bearer(request) if route.token != "none" else "", None
        with suppress(Forbidden) if route.token == "welcome" else nullcontext():
            caller = await self._tokens.identify(token) if token else None
        if route.token == "operator":
            await self._moderation.check_operator(caller)
        if not route.open:
            await self._members.check(caller)
        if route.token == "required" and not token:
            raise Forbidden(m.request.token())
        return Call(request, token, caller)


def _bearer(request: web.Request) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def whole_number(text: str, field: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise BadRequest(m.request.wrong_field(field=field, takes=m.takes.number(whole=True)))
    return int(text)


@contextmanager
def limit_wrong_ids(request: web.Request, quotas: Quotas, part: str = "table") -> Iterator[str]:
    """Give the id in the path, and rate-limit unknown ones, since a private table's id is its secret."""
    with limit_guesses(request, quotas):
        yield tidy_table_id(request.match_info[part])


@contextmanager
def limit_guesses(request: web.Request, quotas: Quotas) -> Iterator[None]:
    quotas.address_guesses.check(request[ADDRESS])
    try:
        yield
    except Unknown:
        quotas.address_guesses.spend(request[ADDRESS])
        raise
