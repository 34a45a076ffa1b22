"""Serving the browser client, whose built files are read once and kept in memory."""

import gzip
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from ..config import Config
from ..protocol.ids import tidy_table_id
from ..protocol.refusals import Refusal
from ..quotas import Quotas
from ..tables.runtime.tables import Tables
from .addresses import ADDRESS
from .base_path import within
from .wrong_ids import limit_wrong_ids

MISSING = (
    "The browser table was not built, as that needs Node.js 18 or later. Install it, then install again."
)

_SCREENS = (
    "/",
    "/learn",
    "/learn/{step}",
    "/puzzles",
    "/puzzles/{puzzle}",
    "/me",
    "/leaders",
    "/rules",
    "/n",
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
_SCREEN_LINK = re.compile(r"/+(|learn|puzzles|me|leaders|rules|daily)[\W_]*", re.ASCII)
_NO_SCREEN = re.compile(r"[\W_]*", re.ASCII)
_PLAYER_LINK = re.compile(r"(/u/[^/]+)/\W*")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_HOST = re.compile(r"[\w.-]+(:\d+)?", re.ASCII)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; manifest-src 'self'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)


class _File(NamedTuple):
    kind: str
    plain: bytes
    zipped: bytes
    tag: str


def is_built(config: Config) -> bool:
    return (config.page_dir / "index.html").exists()


class Page:
    def __init__(self, config: Config, tables: Tables, quotas: Quotas) -> None:
        self._tables, self._quotas, self._base = tables, quotas, config.base_path
        self._index = _read_index(config) if is_built(config) else None
        self._assets = {path.name: _read(path) for path in config.page_dir.glob("assets/*")}
        # The manifest, its icons and the service worker, whose names never change.
        self._named = {
            f"/{path.name}": _read(path)
            for suffix in (".webmanifest", ".png", ".js")
            for path in config.page_dir.glob(f"*{suffix}")
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._screen) for path in _SCREENS),
            web.get("/t/{table}", self._invite),
            *(web.get("/n/{tournament}" + screen, self._tournament) for screen in _TOURNAMENT_SCREENS),
            web.get("/assets/{name}", self._asset),
            *(web.get(path, self._named_file) for path in self._named),
        ]

    @web.middleware
    async def middleware(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Redirect a mangled link, and give a browser the page at any address that does not exist."""
        if request.method not in ("GET", "HEAD"):
            return await handler(request)
        if meant := _mended(request, self._base):
            path, query = self._base + meant, request.rel_url.raw_query_string
            location = quote(f"{path}?{query}" if query else path, safe="/?&=%+", errors="replace")
            return web.Response(status=302, headers={"Location": location})
        try:
            return await handler(request)
        except web.HTTPNotFound:
            if not _is_browser(request):
                raise
            self._quotas.requests.spend(request[ADDRESS])
            return self._error_page(request, "There is no such page.", 404)

    async def _screen(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        return self._page(request, f"fivehundred --server {_origin(request)}{self._base}")

    async def _invite(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        try:
            with limit_wrong_ids(request, self._quotas) as table_id:
                await self._tables.load(table_id)
        except Refusal as refusal:
            if not _is_browser(request):
                raise
            # The page can say what became of the table, and find its game in the archive.
            return self._error_page(request, str(refusal), refusal.status)
        return self._page(request, f"fivehundred join {_origin(request)}{self._base}/t/{table_id}")

    async def _tournament(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        path = within(self._base, request.rel_url.raw_path)
        return self._page(request, f"fivehundred join {_origin(request)}{self._base}{path}")

    async def _asset(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        if (file := self._assets.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound(reason="There is no such file. Reload the page")
        return _file_response(request, file, "public, max-age=31536000, immutable")

    async def _named_file(self, request: web.Request) -> web.Response:
        self._quotas.requests.spend(request[ADDRESS])
        return _file_response(request, self._named[within(self._base, request.path)], "no-cache")

    def _page(self, request: web.Request, command: str) -> web.Response:
        if self._index:
            return _file_response(request, self._index, "no-cache")
        text = f"This is a Five Hundred server. {MISSING}\nTo play in a terminal, run:\n\n    {command}\n"
        return _text_response(text)

    def _error_page(self, request: web.Request, message: str, status: int) -> web.Response:
        if self._index:
            return _file_response(request, self._index, "no-store", status)
        return _text_response(f"{message}\n", status)


def _mended(request: web.Request, base: str) -> str | None:
    """The address that a link was meant to have, if it has another."""
    given, raw = within(base, request.path), within(base, request.rel_url.raw_path)
    if base and request.path.startswith(base) and _NO_SCREEN.fullmatch(request.path.removeprefix(base)):
        return None if given == "/" else "/"
    path = given.lower()
    if found := _MISTAKES_LINK.fullmatch(path):
        meant = f"/g/{tidy_table_id(found[1])}/mistakes"
    elif found := _TABLE_LINK.fullmatch(path) or _TOURNAMENT_LINK.fullmatch(path):
        meant = f"/{found[1]}/{tidy_table_id(found[2])}"
    elif found := _SCREEN_LINK.fullmatch(path):
        meant = f"/{found[1]}"
    else:
        return found[1] if (found := _PLAYER_LINK.fullmatch(raw)) else None
    return None if meant == given else meant


def _is_browser(request: web.Request) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _text_response(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, headers={"X-Content-Type-Options": "nosniff"})


def _read(path: Path) -> _File:
    return _file(_TYPES.get(path.suffix, "application/octet-stream"), path.read_bytes())


def _read_index(config: Config) -> _File:
    """It is built with relative addresses, but is served at several depths."""
    built = (config.page_dir / "index.html").read_bytes()
    return _file("text/html", built.replace(b'="./', f'="{config.base_path}/'.encode()))


def _file(kind: str, plain: bytes) -> _File:
    return _File(kind, plain, gzip.compress(plain, 6), f'W/"{sha256(plain).hexdigest()[:16]}"')


def _file_response(request: web.Request, file: _File, caching: str, status: int = 200) -> web.Response:
    # Not every browser counts a WebSocket to the same host as 'self'.
    sockets = f" ws://{request.host} wss://{request.host}" if _HOST.fullmatch(request.host) else ""
    headers = {
        "Content-Security-Policy": _POLICY + sockets,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",  # A private table's address is its key.
        "Cache-Control": caching,
        "ETag": file.tag,
        "Vary": "Accept-Encoding",
    }
    if status == 200 and request.headers.get("If-None-Match") == file.tag:
        return web.Response(status=304, headers=headers)
    if zipped := "gzip" in request.headers.get("Accept-Encoding", ""):
        headers["Content-Encoding"] = "gzip"
    body = file.zipped if zipped else file.plain
    charset = None if file.kind == "image/png" else "utf-8"
    return web.Response(body=body, status=status, content_type=file.kind, charset=charset, headers=headers)


def _origin(request: web.Request) -> str:
    scheme = "https" if request.headers.get("X-Forwarded-Proto") == "https" else "http"
    return f"{scheme}://{request.host.encode(errors='replace').decode()}"
