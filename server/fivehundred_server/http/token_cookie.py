"""The page's two cookies, neither of which authorises anything.

One is a spare copy of its token. Safari erases what a page has stored after seven days without a visit, but
not a cookie that a server set. It is sent to one route, which hands the token back to this server's page.

The other has the ids of the last few users that the browser has been, so that a banned one gets no new guest
there. An address would bar a whole household or club. It needs no signature: to forge it is to bar oneself.
"""

import re
from zlib import crc32

from aiohttp import web

from fivehundred_words import m

from ..accounts.tokens import BANNED, Tokens
from ..clock import DAY, SECOND
from ..protocol import limits
from ..protocol.ids import ID_LENGTH
from ..protocol.refusals import Forbidden
from ..quotas import Quotas
from .addresses import ADDRESS, is_https
from .responses import json_response
from .routing import Call, Route, Router, Routes
from .shapes import Done, SignedIn

_PATH = "/token-cookie"
_USERS, _USER_ID = "-users", re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")


class TokenCookie(Routes):
    def __init__(self, base_path: str, tokens: Tokens, quotas: Quotas) -> None:
        self._base_path, self._tokens, self._quotas = base_path, tokens, quotas

    def handlers(self, router: Router) -> list[web.RouteDef]:
        """These are for the page alone, so they are no part of the API."""
        return [*router.handlers(self.routes()), web.post(_PATH, self._give_back)]

    def cleared(self, request: web.Request, answer: object) -> web.Response:
        """A response with this answer that also removes the cookie."""
        return self._response(request, answer, "")

    @Route(f"PUT {_PATH}", "Keep this token", token="required", open=True)
    async def _keep(self, call: Call) -> web.Response:
        _check_is_own_page(call.request)
        response = self._response(call.request, Done(True), call.token)
        users = list(dict.fromkeys([call.user.id, *recent_users(call.request)]))[: limits.USERS_OF_A_BROWSER]
        self._set(call.request, response, _USERS, ".".join(users), "/", limits.BROWSER_DAYS)
        return response

    async def _give_back(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        _check_is_own_page(request)
        if not (token := request.cookies.get(_name(request))):
            return json_response(request, None)
        try:
            return json_response(request, SignedIn(token, await self._tokens.identify(token)))
        except Forbidden as refusal:
            # A ban may be undone.
            return json_response(request, None) if refusal.message == BANNED else self.cleared(request, None)

    def _response(self, request: web.Request, answer: object, token: str) -> web.Response:
        response = json_response(request, answer)
        self._set(request, response, "", token, _PATH, limits.TOKEN_COOKIE_DAYS if token else 0)
        return response

    def _set(
        self, request: web.Request, response: web.Response, suffix: str, value: str, path: str, days: int
    ) -> None:
        response.set_cookie(
            _name(request) + suffix,
            value,
            max_age=days * DAY // SECOND,
            path=self._base_path + path,
            secure=is_https(request) or request.headers.get("Origin", "").startswith("https:"),
            httponly=True,
            samesite="Strict",
        )


def recent_users(request: web.Request) -> list[str]:
    """The ids of those whom this browser has been, the latest first."""
    return _USER_ID.findall(request.cookies.get(_name(request) + _USERS, ""))[: limits.USERS_OF_A_BROWSER]


def _name(request: web.Request) -> str:
    """Browsers share cookies among a host's ports, each of which may have a server."""
    return f"fivehundred-{crc32(request.host.encode(errors='replace')):08x}"


def _check_is_own_page(request: web.Request) -> None:
    """Another origin may send JSON only after a preflight, which this server never grants."""
    site = request.headers.get("Sec-Fetch-Site", "same-origin")  # Sent only over HTTPS.
    if request.content_type != "application/json" or site != "same-origin":
        raise Forbidden(m.request.own_page())
