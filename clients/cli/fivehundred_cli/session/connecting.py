"""Opening a session with a running server, and finding the player's seat there."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlencode

from fivehundred_client import Unreachable, create_guest
from fivehundred_words import m

from ..errors import Problem
from ..words.language import language, t
from .addresses import is_this_computer, is_tournament
from .choices import DEFAULT_SERVER, Choices
from .identity import Identity
from .profile import Profile
from .session import Session, new_client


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
    me = await Identity.find(choices, may_ask=playing)
    async with AsyncExitStack() as stack:
        try:
            session = await stack.enter_async_context(me.connected())
        except Unreachable as error:
            if me.url != DEFAULT_SERVER:
                raise
            raise Problem(t.connection.how_to_start(trouble=str(error))) from None
        about = await session.client.get("/api/server")
        if about["members_only"] and me.code:
            me.profile.codes[me.server_key] = me.code.strip()
        me.profile.keep(name=me.name if playing else me.profile.name)
        code = me.profile.codes.get(me.server_key) if about["members_only"] else None
        query = f"?{urlencode({'code': code})}" if code else ""
        # Others need the address that worked from here, or else the server's own.
        session.reach = reach = about["invite_url"] if is_this_computer(me.url) else me.url
        session.invite = lambda id: f"{reach or me.url}/{'n' if is_tournament(id) else 't'}/{id}{query}"
        if not reach:
            session.caveat = m.invite.only_here()
        elif about["members_only"]:
            session.caveat = m.invite.has_code() if code else m.invite.needs_code()
        await session.choose_rules(choices.rules)
        yield session


@asynccontextmanager
async def passing_session(
    url: str, name: str, profile: Profile, *, bot: bool, code: str | None = None
) -> AsyncIterator[Session]:
    """As a new guest, who is not remembered."""
    guest = await create_guest(url, name, bot=bot, code=code, language=language())
    async with new_client(url, guest["token"]) as client:
        yield Session(client, guest["user"], profile, url)
