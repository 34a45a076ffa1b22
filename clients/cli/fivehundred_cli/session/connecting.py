"""Opening a session with a running server, and finding the player's seat there."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import cast
from urllib.parse import urlencode

from fivehundred_client import Unreachable
from fivehundred_client.protocol import ServerInfo

from ..errors import Problem
from .addresses import is_this_computer, is_tournament, linked_code, same_server_key, server_url
from .choices import DEFAULT_SERVER, Choices
from .identity import choose_name, signed_in
from .profile import Profile
from .session import Session


async def find_place(session: Session) -> str | None:
    """Watch the user's tournaments. Gives their table in one, else any other seat, else the first."""
    tournaments = session.tournaments
    rows = sorted(await tournaments.listed(), key=lambda row: row["status"] == "entering")
    own = [await tournaments.follow(row["id"]) for row in rows if row["yours"]]
    for followed in own:
        if followed.state["you"]:
            return await followed.take_seat()
    return await resume_seat(session) or next((followed.id for followed in own), None)


async def resume_seat(session: Session) -> str | None:
    """Watch the table at which the user sits, a game in progress before one that has not begun."""
    client = session.client
    for row in sorted(await session.own_tables(), key=lambda row: row["status"] != "playing"):
        # A host is listed without sitting, and only the table can say which seat is this user's.
        await client.send("table.watch", table=row["table"])
        if client.tables[row["table"]]["you"]:
            return row["table"]
        await client.send("table.unwatch", table=row["table"])
    return None


@asynccontextmanager
async def open_session(choices: Choices, *, playing: bool = True) -> AsyncIterator[Session]:
    """Connect as the chosen player. Unless `playing`, no name is asked for or remembered."""
    url, profile = server_url(choices.server), Profile.load()
    server_key = same_server_key(url)
    name = await choose_name(choices.name, profile, server_key, ask=playing)
    code = choices.code or linked_code(choices.server)
    async with AsyncExitStack() as stack:
        try:
            client, user = await stack.enter_async_context(signed_in(url, server_key, name, profile, code))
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
        about = cast(ServerInfo, await client.get("/api/server"))
        # Others need the address that worked from here, or else the server's own.
        reach = about["invite_url"] if is_this_computer(url) else url
        if about.get("members_only") and code and profile.codes.get(server_key) != code.strip():
            profile.codes[server_key] = code.strip()
            profile.save()
        known = profile.codes.get(server_key) if about.get("members_only") else None
        query = f"?{urlencode({'code': known})}" if known else ""

        def invite(place: str) -> str:
            return f"{reach or url}/{'n' if is_tournament(place) else 't'}/{place}{query}"

        session = Session(client, user, profile, url, invite, reach=reach)
        if not reach:
            session.invite_caveat = "That link works only on this computer. For others: serve --share"
        elif known:
            session.invite_caveat = "The link has this server's invitation code in it."
        elif about.get("members_only"):
            session.invite_caveat = "Someone new to this server also needs its invitation code."
        await session.choose_rules(choices.rules)
        yield session
