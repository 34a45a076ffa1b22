"""The server's HTTP routes."""

import aiohttp

from .errors import Refused, Unreachable
from .messages import Json

_TIMEOUT = aiohttp.ClientTimeout(total=15, sock_connect=5)
_MOST_BYTES = 8_000_000


async def create_guest(url: str, name: str, *, bot: bool = False) -> Json:
    """Make a new user: `{token, user}`. Keep the token, which is the only way to be that user again."""
    guest = await request(url, "/api/guests", {"name": name, "bot": True} if bot else {"name": name})
    if not isinstance(guest.get("token"), str) or not isinstance(guest.get("user"), dict):
        raise _something_else(url)
    return guest


async def request(url: str, path: str, body: Json | None = None) -> Json:
    """GET the path, or POST `body` to it."""
    try:
        async with (
            aiohttp.ClientSession(timeout=_TIMEOUT) as session,
            session.request("GET" if body is None else "POST", url.rstrip("/") + path, json=body) as response,
        ):
            if (response.content_length or 0) > _MOST_BYTES:
                raise _something_else(url)
            answer = await response.json()
    except aiohttp.ClientSSLError as error:
        raise Unreachable(f"No secure connection could be made to {url}.") from error
    except (aiohttp.ClientResponseError, ValueError) as error:
        raise _something_else(url) from error
    except (aiohttp.ClientError, OSError) as error:
        raise no_answer(url) from error
    match answer:
        case dict() if response.ok:
            return answer
        case {"error": {"code": str(code), "message": str(message)}}:
            raise Refused(code, message)
    raise _something_else(url)


def no_answer(url: str) -> Unreachable:
    return Unreachable(f"No server answers at {url}.")


def _something_else(url: str) -> Unreachable:
    return Unreachable(f"What answers at {url} is not a working Five Hundred server.")
