"""A spare copy of the page's token, in a cookie.

Safari erases what a page has stored after seven days without a visit, but not a cookie that a server set.
The cookie authorises nothing. It is sent to one route, which hands the token back to this server's page.
"""

from zlib import crc32

from aiohttp import web

from fivehundred_words import m

from ..accounts.tokens import Tokens
from ..protocol.refusals import Forbidden
from ..quotas import Quotas
from .addresses import ADDRESS
from .responses import json_response
from .routing import Call, Route, Router, Routes
from .shapes import Done, SignedIn

_PATH = "/token-cookie"
_KEPT_SECONDS = 400 * 24 * 60 * 60  # The most that browsers allow. Each visit renews it.


class TokenCookie(Routes):
    def __init__(self, base_path: str, tokens: Tokens, quotas: Quotas) -> None:
        self._path, self._tokens, self._quotas = base_path + _PATH, tokens, quotas

    def handlers(self, router: Router) -> list[web.RouteDef]:
        """These are for the page alone, so they are no part of the API."""
        return [*router.handlers(self.routes()), web.post(_PATH, self._give_back)]

    def cleared(self, request: web.Request, answer: object) -> web.Response:
        """A response with this answer that also removes the cookie."""
        return self._response(request, answer, "")

    @Route(f"PUT {_PATH}", "Keep this token", token="required", open=True)
    async def _keep(self, call: Call) -> web.Response:
        _check_is_own_page(call.request)
        return self._response(call.request, Done(True), call.token)

    async def _give_back(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        _check_is_own_page(request)
        if not (token := request.cookies.get(_name(request))):
            return json_response(request, None)
        try:
            return json_response(request, SignedIn(token, await self._tokens.identify(token)))
        except Forbidden:
            return self.cleared(request, None)

    def _response(self, request: web.Request, answer: object, token: str) -> web.Response:
        response = json_response(request, answer)
        is_https = request.headers.get("X-Forwarded-Proto") == "https"
        response.set_cookie(
            _name(request),
            token,
            max_age=_KEPT_SECONDS if token else 0,
            path=self._path,
            secure=is_https or request.headers.get("Origin", "").startswith("https:"),
            httponly=True,
            samesite="Strict",
        )
        return response


def _name(request: web.Request) -> str:
    """Browsers share cookies among a host's ports, each of which may have a server."""
    return f"fivehundred-{crc32(request.host.encode(errors='replace')):08x}"


def _check_is_own_page(request: web.Request) -> None:
    """Another origin may send JSON only after a preflight, which this server never grants."""
    site = request.headers.get("Sec-Fetch-Site", "same-origin")  # Sent only over HTTPS.
    if request.content_type != "application/json" or site != "same-origin":
        raise Forbidden(m.request.own_page())
