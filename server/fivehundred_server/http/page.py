"""Serving the browser client: its screens, its built files, and links that were mangled in a message."""

import html
import json
import re
from collections.abc import Callable
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from fivehundred_words import Message, Text, m
from fivehundred_words.languages import LANGUAGES

from ..config import Config
from ..groups.groups import Groups
from ..protocol.ids import tidy_table_id
from ..protocol.refusals import Refusal
from ..quotas import Quotas
from ..tables.runtime.tables import Tables
from .addresses import ADDRESS, is_https
from .base_path import within
from .responses import language_of
from .routing import limit_wrong_ids

MISSING = (
    "The browser table was not built, as that needs Node.js 18 or later. Install it, then install again."
)

_SCREENS = (
    "/",
    "/learn",
    "/learn/{step}",
    "/puzzles",
    "/puzzles/{puzzle}",
    "/ask",
    "/more",
    "/me",
    "/about",
    "/operator",
    "/operator/{part}",
    "/leaders",
    "/rules",
    "/n",
    "/p",
    "/p/{pad}",
    "/f",
    "/d",
    "/u/{player}",
    "/g/{table}",
    "/g/{table}/mistakes",
    "/daily",
    "/daily/{day}",
)
_TOURNAMENT_SCREENS = ("", "/board", "/sheet", "/ladder")
# A link as it was cut out of a sentence, with whatever came after it.
_TABLE_LINK = re.compile(r"/+([tg])/[\W_]*((?:[a-z0-9][ -]?){9}[a-z0-9])(?:[\W_].*)?", re.ASCII | re.DOTALL)
_MISTAKES_LINK = re.compile(r"/+g/((?:[a-z0-9][ -]?){9}[a-z0-9])/mistakes[\W_]*", re.ASCII)
_TOURNAMENT_LINK = re.compile(r"/+(n)/[\W_]*((?:[a-z0-9][ -]?){8}[a-z0-9])[\W_]*", re.ASCII)
_PAD_LINK = re.compile(r"/+(p)/[\W_]*((?:[a-z0-9][ -]?){11}[a-z0-9])[\W_]*", re.ASCII)
_GROUP_LINK = re.compile(r"/+(f)/[\W_]*((?:[a-z0-9][ -]?){13}[a-z0-9])[\W_]*", re.ASCII)
_ID_LINKS = (_TABLE_LINK, _TOURNAMENT_LINK, _PAD_LINK, _GROUP_LINK)
_SCREEN_LINK = re.compile(
    r"/+(|f|d|learn|puzzles|ask|more|me|about|operator|leaders|rules|daily)[\W_]*", re.ASCII
)
_NO_SCREEN = re.compile(r"[\W_]*", re.ASCII)
_PLAYER_LINK = re.compile(r"(/u/[^/]+)/\W*")
# The assets, which are named by their content; and the manifest, its icons and the service worker.
_FILES = ("assets/*", "*.webmanifest", "*.png", "*.js")
# In index.html and the manifest, `{{area.name}}` stands for that message.
_MESSAGE = re.compile(r"\{\{(\w+\.\w+)\}\}")
_TAGS = {
    "js": '<script type="module" crossorigin src="{}"></script>',
    "css": '<link rel="stylesheet" crossorigin href="{}">',
}
_LANGUAGE_COOKIE = "fivehundred-language"
_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)


def is_built(config: Config) -> bool:
    return (config.page_dir / "index.html").exists()


class Page:
    def __init__(self, config: Config, tables: Tables, groups: Groups, quotas: Quotas) -> None:
        self._tables, self._groups, self._quotas, self._base = tables, groups, quotas, config.base_path
        self._index = {
            (tag, is_first): _read_index(config, tag, is_first)
            for tag in LANGUAGES
            for is_first in (True, False)
            if is_built(config)
        }
        found = (path for pattern in _FILES for path in config.page_dir.glob(pattern))
        self._files = {f"/{path.relative_to(config.page_dir).as_posix()}": path for path in found}

    def routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._screen) for path in _SCREENS),
            web.get("/t/{table}", self._invite),
            web.get("/f/{group}", self._group),
            *(web.get("/n/{tournament}" + screen, self._tournament) for screen in _TOURNAMENT_SCREENS),
            web.get("/assets/{name}", self._file),
            *(web.get(path, self._file) for path in self._files if not path.startswith("/assets/")),
        ]

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Redirect a mangled link, and give a browser the page at any address that does not exist."""
        if request.method not in ("GET", "HEAD"):
            return await handler(request)
        if meant := _corrected_link(request, self._base):
            path, query = self._base + meant, request.rel_url.raw_query_string
            location = quote(f"{path}?{query}" if query else path, safe="/?&=%+", errors="replace")
            return web.Response(status=302, headers={"Location": location})
        try:
            return await handler(request)
        except web.HTTPNotFound:
            if not _is_browser(request):
                raise
            self._quotas.requests.spend(request[ADDRESS])
            return self._page_or_text(request, m.lobby.no_such_page(), 404)

    async def _screen(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        return self._page(request, f"fivehundred --server {_origin(request)}{self._base}")

    async def _invite(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        try:
            with limit_wrong_ids(request, self._quotas) as table_id:
                await self._tables.load(table_id)
        except Refusal as refusal:
            return self._refused(request, refusal)
        return self._page(request, f"fivehundred join {_origin(request)}{self._base}/t/{table_id}")

    async def _group(self, request: web.Request) -> web.Response:
        """Every group's page is the same, so a link's preview tells nothing of it."""
        self._quotas.requests.spend(request[ADDRESS])
        try:
            with limit_wrong_ids(request, self._quotas, "group") as link:
                await self._groups.check_link(link)
        except Refusal as refusal:
            return self._refused(request, refusal)
        return self._page(request, f"fivehundred --server {_origin(request)}{self._base}")

    def _refused(self, request: web.Request, refusal: Refusal) -> web.Response:
        """A browser gets the page, which can say what became of a table, and find its game in the archive."""
        if not _is_browser(request):
            raise refusal
        return self._page_or_text(request, refusal.message, refusal.status)

    async def _tournament(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        path = within(self._base, request.rel_url.raw_path)
        return self._page(request, f"fivehundred join {_origin(request)}{self._base}{path}")

    async def _file(self, request: web.Request) -> web.StreamResponse:
        """aiohttp answers conditional requests, and sends the `.gz` that the build put beside the file."""
        self._quotas.requests.spend(request[ADDRESS])
        if (path := within(self._base, request.path)) not in self._files:
            raise web.HTTPNotFound(reason="There is no such file. Reload the page")
        if path.endswith(".webmanifest"):
            text = _worded(
                self._files[path].read_text("utf-8"), _language(request), lambda text: json.dumps(text)[1:-1]
            )
            return web.Response(
                text=text, content_type="application/manifest+json", headers=_worded_headers(request, 200)
            )
        caching = "public, max-age=31536000, immutable" if path.startswith("/assets/") else "no-cache"
        return web.FileResponse(self._files[path], headers=_headers(request, caching))

    def _page(self, request: web.Request, command: str) -> web.Response:
        text = m.lobby.not_built(command=command)
        return self._page_or_text(request, text, 200)

    def _page_or_text(self, request: web.Request, text: Text, status: int) -> web.Response:
        """The text is for a server whose page was not built."""
        language, is_first = _language(request), within(self._base, request.path) == "/"
        response = web.Response(
            text=self._index.get((language, is_first)) or f"{m.form.text(value=text).text(language)}\n",
            content_type="text/html" if self._index else "text/plain",
            status=status,
            headers=_worded_headers(request, status),
        )
        response.enable_compression()
        return response


def _corrected_link(request: web.Request, base: str) -> str | None:
    """The address that a link was meant to have, if it has another."""
    given, raw = within(base, request.path), within(base, request.rel_url.raw_path)
    if base and request.path.startswith(base) and _NO_SCREEN.fullmatch(request.path.removeprefix(base)):
        return None if given == "/" else "/"
    path = given.lower()
    if found := _MISTAKES_LINK.fullmatch(path):
        meant = f"/g/{tidy_table_id(found[1])}/mistakes"
    elif found := next(filter(None, (link.fullmatch(path) for link in _ID_LINKS)), None):
        meant = f"/{found[1]}/{tidy_table_id(found[2])}"
    elif found := _SCREEN_LINK.fullmatch(path):
        meant = f"/{found[1]}"
    else:
        return found[1] if (found := _PLAYER_LINK.fullmatch(raw)) else None
    return None if meant == given else meant


def _is_browser(request: web.Request) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _language(request: web.Request) -> str:
    """The one that was chosen on the page, or else the browser's."""
    chosen = request.cookies.get(_LANGUAGE_COOKIE, "")
    return chosen if chosen in LANGUAGES else language_of(request)


def _worded(template: str, language: str, escape: Callable[[str], str]) -> str:
    return _MESSAGE.sub(lambda found: escape(Message(found[1]).text(language)), template)


def _read_index(config: Config, language: str, is_first_screen: bool) -> str:
    page = _worded((config.page_dir / "index.html").read_text("utf-8"), language, html.escape)
    # The script would ask for these itself, but a round trip later. The first screen needs no table yet.
    parts = [f"{language}-first"] + ([] if is_first_screen else ["table", f"{language}-table"])
    for part in parts:
        for ending, tag in _TAGS.items():
            for file in config.page_dir.glob(f"assets/{part}-*.{ending}"):
                page = page.replace("</head>", tag.format(f"./assets/{file.name}") + "</head>")
    # It is built with relative addresses, but is served at several depths.
    return page.replace('="./', f'="{config.base_path}/')


def _worded_headers(request: web.Request, status: int) -> dict[str, str]:
    caching = "no-cache" if status == 200 else "no-store"
    return _headers(request, caching) | {"Vary": "Accept-Encoding, Accept-Language, Cookie"}


def _headers(request: web.Request, caching: str) -> dict[str, str]:
    # Not every browser counts a WebSocket to the same host as 'self'.
    sockets = f" ws://{request.host} wss://{request.host}" if _HOST.fullmatch(request.host) else ""
    return {
        "Content-Security-Policy": _POLICY + sockets,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",  # A private table's address is its key.
        "Cache-Control": caching,
        "Vary": "Accept-Encoding",
    }


def _origin(request: web.Request) -> str:
    scheme = "https" if is_https(request) else "http"
    return f"{scheme}://{request.host.encode(errors='replace').decode()}"
