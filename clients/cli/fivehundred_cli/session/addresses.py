"""Parses servers' addresses and invite links, as people type and paste them."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from ..errors import Problem
from ..words.language import t
from .choices import DEFAULT_PORT, Choices

_TOURNAMENT_ID_LENGTH, _GROUP_ID_LENGTH = 9, 14
_USUAL_PORTS = {"http": 80, "https": 443}
# Where a server's own pages begin. It refuses to be hosted under a path that has one of these names.
_OWN_PAGE = re.compile(
    r"/(t|g|n|p|f|d|u|me|more|about|operator|api|learn|puzzles|ask|leaders|rules|daily|socket\.io)(?![\w.~-]).*",
    re.IGNORECASE,
)


def server_url(typed: str, *, port: int | None = DEFAULT_PORT) -> str:
    """One spelling for each server. `port` is assumed when neither a scheme nor a port is given.

    It keeps the path that the server is hosted under, without the page that a link goes on to.
    """
    text = _unwrapped(typed)
    wrong = Problem(t.connection.bad_address(typed=typed))
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        port = parts.port or (None if "://" in text else port)
    except ValueError:
        raise wrong from None
    host = parts.hostname
    if parts.scheme not in _USUAL_PORTS or not host or " " in host:
        raise wrong
    if ":" in host:
        host = f"[{host}]"
    suffix = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{suffix}{_OWN_PAGE.sub('', parts.path).rstrip('/')}"


def find_table(typed: str) -> tuple[str | None, str]:
    """The server, if this is an invite link, and the id of the table, the tournament or the group."""
    text = _unwrapped(typed).rstrip("/")
    if "/" not in text:
        return None, text
    server, found, rest = re.sub("/[gnf]/", "/t/", text).rpartition("/t/")
    table = re.split(r"[^\w -]", unquote(rest).lstrip("/"))[0].strip()
    if not found or not table:
        raise Problem(t.connection.bad_link(typed=typed))
    return server_url(server, port=None), table


def find_puzzle(typed: str) -> tuple[str | None, str]:
    """The server, if this is a link to the puzzles, and what it asks for there."""
    server, *rest = re.split(r"(?<!:/)/puzzles(?![\w.~-])", _unwrapped(typed), maxsplit=1)
    if not rest:
        return None, server
    return server_url(server, port=None), unquote(re.split("[?#]", rest[0])[0]).strip("/")


def normal_id(typed: str) -> str:
    """An id as the server spells it."""
    return "".join(filter(str.isalnum, typed)).lower()


def is_tournament(typed: str) -> bool:
    """Whether an id is a tournament's, and not a table's."""
    return len(normal_id(typed)) == _TOURNAMENT_ID_LENGTH


def is_group(typed: str) -> bool:
    return len(normal_id(typed)) == _GROUP_ID_LENGTH


def linked_code(typed: str) -> str | None:
    """The invitation code that a link or a server's address carries."""
    query = _unwrapped(typed).partition("?")[2].partition("#")[0]
    return next(iter(parse_qs(query).get("code", ())), None)


def follow_link(choices: Choices, typed: str) -> tuple[Choices, str]:
    """The table that an id or a link names, and the choices with the link's server and code."""
    server, table = find_table(typed)
    return choices.updated(server, code=choices.code or linked_code(typed)), table


def same_server_key(url: str) -> str:
    """What a server is remembered under: this computer is one server, whatever it is called."""
    parts = urlsplit(url)
    if parts.hostname in ("localhost", "::1", "0.0.0.0"):
        return f"{parts.scheme}://127.0.0.1" + (f":{parts.port}" if parts.port else "") + parts.path
    return url


def is_this_computer(url: str) -> bool:
    return (urlsplit(same_server_key(url)).hostname or "").startswith("127.")


def _unwrapped(typed: str) -> str:
    """Without what a chat program or a sentence puts around a link."""
    return typed.strip().lstrip("<(\"'“‘`*\ufeff").rstrip(">)\"'”’`*.,;!?…\ufeff")
