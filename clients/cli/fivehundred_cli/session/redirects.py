"""Finds a server's HTTPS address from its name alone, or from its plain address, as a browser would."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

import aiohttp
from yarl import URL

from .addresses import server_url
from .profile import Profile

_ABOUT = "/api/server"
_TIMEOUT = aiohttp.ClientTimeout(total=3)
_NUMERIC = re.compile(r"[\d.]+|.*:.*")


async def reached_url(typed: str, profile: Profile) -> str:
    """A redirect drops the token, so it is followed once, here."""
    url, plain = server_url(typed), server_url(typed, port=None)
    parts, known = urlsplit(plain), {key.partition(" ")[0] for key in profile.guests}
    host = parts.hostname or ""
    is_at_home = _NUMERIC.fullmatch(host) or host.endswith(".local") or ("." not in host and not parts.port)
    if parts.scheme == "https" or is_at_home or (url in known and urlsplit(url).port):
        return url
    if plain != url and (secure := plain.replace("http", "https", 1)) in known:
        return secure
    with suppress(aiohttp.ClientError, OSError, ValueError):
        async with aiohttp.request("GET", plain + _ABOUT, allow_redirects=False, timeout=_TIMEOUT) as answer:
            there = URL(answer.headers.get("Location", ""))
        if there.scheme == "https" and there.host == answer.url.host and there.path.endswith(_ABOUT):
            secure = server_url(str(there))
            # The name alone may mean our own port, beside another site on the web's.
            if plain == url or await _is_ours(secure):
                return secure
    return url


async def _is_ours(url: str) -> bool:
    async with aiohttp.request("GET", url + _ABOUT, allow_redirects=False, timeout=_TIMEOUT) as answer:
        return isinstance(about := await answer.json(), dict) and "members_only" in about
