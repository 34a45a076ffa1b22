"""The link to a table's or a group's own call. It lets anyone in, so no refusal repeats it."""

import re
from ipaddress import IPv4Address
from urllib.parse import quote

from fivehundred_words import m

from . import limits
from .refusals import BadRequest
from .text import harmless

_WRAPPING = "<>\"'“”‘’«» "
# A name with a port, such as meet.example.org:8443, has no scheme.
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):(?![0-9]{1,5}(?:[/?#]|$))", re.IGNORECASE)
_PARTS = re.compile(r"(?P<host>[^/?#]*?)(?::(?P<port>[0-9]{1,5}))?(?P<rest>[/?#].*)?")
_HOST = re.compile(r"(?:[a-z0-9_-]+\.)+(?:xn--[a-z0-9-]+|[a-z]{2,})\.?")
_LEFT_AS_TYPED = "!#$%&'()*+,/:;=?@[]|"


def clean_call_link(typed: str) -> str:
    """An `https://` address in ASCII, or "" for none.

    Its host is in the `xn--` form, so that no letter of another script can pass for a Latin one on a screen.
    """
    link = harmless(typed).strip(_WRAPPING)
    if not link:
        return ""
    _check_length(link)
    if " " in link:
        raise BadRequest(m.refusal.call_link_spaces())
    if scheme := _SCHEME.match(link):
        if scheme[1].lower() != "https":
            raise BadRequest(m.refusal.call_link_scheme())
        link = link[scheme.end() :]
    parts = _PARTS.fullmatch(link.removeprefix("//"))
    assert parts, "Every text has such parts."
    if "@" in parts["host"]:
        raise BadRequest(m.refusal.call_link_user())
    host, port = _ascii_host(parts["host"]), parts["port"]
    if not host or (port and not 0 < int(port) < 2**16):
        raise BadRequest(m.refusal.call_link_host())
    clean = f"https://{host}{f':{port}' if port else ''}{quote(parts['rest'] or '', _LEFT_AS_TYPED)}"
    _check_length(clean)
    return clean


def _ascii_host(typed: str) -> str | None:
    """None for anything that a browser might read as another host than it seems to be."""
    try:
        host = typed.encode("idna").decode().lower()
        return host if _HOST.fullmatch(host) else str(IPv4Address(host))
    except ValueError:
        return None


def _check_length(link: str) -> None:
    if len(link) > limits.LINK_LENGTH:
        raise BadRequest(m.refusal.too_long(what="link", most=limits.LINK_LENGTH, length=len(link)))
