"""Opening a session with a running server, and finding the player's seat there."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import cast

from fivehundred_client import Client, Unreachable
from fivehundred_client.protocol import ServerInfo

from ..errors import Problem
from .addresses import is_this_computer, same_server_key, server_url
from .choices import DEFAULT_SERVER, Choices
from .identity import choose_name, signed_in
from .profile import Profile
from .session import Session


async def resume_seat(session: Session) -> str | None:
    """Watch the table at which the user sits, a game in progress before one that has not begun."""
    rows = await session.own_tables()
    for row in sorted(rows, key=lambda row: row["status"] != "playing"):
        # A host is listed without sitting.
        if any(seat and seat["name"] == session.user["name"] for seat in row["seats"]):
            await session.client.send("table.watch", table=row["table"])
            return row["table"]
    return None


async def invite_url(client: Client) -> str | None:
    """An address at which others can reach the server: the one that worked from here, or else its own."""
    if not is_this_computer(client.url):
        return client.url
    return cast(ServerInfo, await client.get("/api/server"))["invite_url"]


@asynccontextmanager
async def open_session(choices: Choices, *, playing: bool = True) -> AsyncIterator[Session]:
    """Connect as the chosen player. Unless `playing`, no name is asked for or remembered."""
    url, profile = server_url(choices.server), Profile.load()
    server_key = same_server_key(url)
    name = await choose_name(choices.name, profile, server_key, ask=playing)
    async with AsyncExitStack() as stack:
        try:
            client, user = await stack.enter_async_context(signed_in(url, server_key, name, profile))
        except Unreachable as error:
            if url != DEFAULT_SERVER:
                raise
            ways = (
                "Start one with `fivehundred serve`, name another with --server, or try `fivehundred solo`."
            )
            raise Problem(f"{error} {ways}") from None
        if playing and profile.name != name:
            profile.name = name
            profile.save()
        reach = await invite_url(client) if playing else None
        session = Session(client, user, profile, url, lambda table: f"{reach or url}/t/{table}", bool(reach))
        await session.choose_rules(choices.rules)
        yield session
