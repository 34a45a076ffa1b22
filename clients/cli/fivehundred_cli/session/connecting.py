"""Who the player is at a server, one guest or account for each name, and opening a session as them."""

import getpass
import sys
import unicodedata
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Self, TypeVar, cast
from urllib.parse import urlencode

from fivehundred_client import Client, Json, Refused, Unreachable, create_guest
from fivehundred_client.protocol import SignedIn
from fivehundred_client.web import download, request
from fivehundred_words import m

from ..console.keyboard import ask
from ..console.output import at_a_terminal
from ..errors import Problem
from ..words.about import BANNED
from ..words.language import language, t
from ..words.text import harmless
from .addresses import is_this_computer, is_tournament, linked_code, same_server_key
from .choices import DEFAULT_SERVER, Choices
from .profile import Profile
from .redirects import reached_url
from .session import Session, new_client

T = TypeVar("T")
_NOT_LET_IN = ("forbidden", "invitation_needed")


@dataclass(frozen=True)
class Identity:
    url: str
    # What the server is remembered under.
    server_key: str
    name: str
    profile: Profile
    code: str | None = None

    @classmethod
    async def find(cls, choices: Choices, *, may_ask: bool = False) -> Self:
        url = await reached_url(choices.server, profile := Profile.load())
        name = choose_name(choices.name, profile, same_server_key(url), may_ask=may_ask)
        me = cls(url, same_server_key(url), name, profile, choices.code or linked_code(choices.server))
        with suppress(Unreachable):  # Some commands can do without the server.
            await me.recall()
        return me

    @property
    def key(self) -> str:
        return guest_key(self.server_key, self.name)

    @property
    def guest(self) -> SignedIn | None:
        return self.profile.guests.get(self.key)

    @property
    def known(self) -> SignedIn:
        if self.guest is None:
            raise Problem(t.account.never_played(name=self.name, url=self.url))
        return self.guest

    @asynccontextmanager
    async def connected(self) -> AsyncIterator[Session]:
        client = await self._connect()
        try:
            # Asked afresh, as a name can change on another device.
            yield Session(client, (await client.get("/api/me"))["user"], self.profile, self.url)
        finally:
            await client.close()

    async def request(self, path: str, body: Json | None = None, method: str | None = None) -> Json:
        token = self.known["token"]
        return await request(self.url, path, body, token=token, method=method, language=language())

    async def look_up(self, path: str) -> Json:
        """For what a stranger may see too, unless the server is for members only."""
        return await self._as_anyone(partial(request, self.url, path))

    async def download(self, path: str) -> bytes:
        return await self._as_anyone(partial(download, self.url, path))

    def remember(self, guest: SignedIn) -> Self:
        """Be this user from now on. A guest of the same name is kept, under the name that the server gave."""
        me = replace(self, name=guest["user"]["name"])
        if (namesake := me.guest) and namesake["user"]["id"] != guest["user"]["id"]:
            self.profile.put_guest(replace(self, name=f"{me.name} (guest)").key, namesake)
        self.profile.guests[me.key] = guest
        self.profile.keep(name=me.name)
        return me

    def forget(self) -> None:
        self.profile.guests.pop(self.key, None)
        self.profile.keep(name=None)

    async def recall(self) -> None:
        """Go back to a user who was set aside, if the server knows them and not the present one."""
        earlier = self.profile.set_aside.get(self.key)
        for guest in filter(None, [self.guest, *earlier] if earlier else ()):
            if await self.is_known(guest):
                self.profile.put_guest(self.key, guest)
                return

    async def is_known(self, guest: SignedIn) -> bool:
        try:
            await request(self.url, "/api/me", token=guest["token"], language=language())
        except Refused as refusal:
            if refusal.code not in _NOT_LET_IN:
                raise
            return False
        return True

    async def new_guest(self, name: str) -> SignedIn:
        """At a terminal, a members-only server's code is asked for until it is right."""
        code = self.code and self.code.strip()
        while True:
            try:
                return cast(SignedIn, await create_guest(self.url, name, code=code, language=language()))
            except Refused as refusal:
                if refusal.code == "name_taken":
                    raise Problem(t.account.how_to_sign_in(refusal=refusal.message)) from None
                if refusal.code != "invitation_needed":
                    raise
                code = _tidy(ask(t.account.ask_code(refusal=refusal.message))) if at_a_terminal() else None
                if not code:
                    raise Problem(t.account.how_to_give_code(refusal=refusal.message)) from None

    async def _connect(self) -> Client:
        if self.guest:
            try:
                await (client := new_client(self.url, self.guest["token"])).connect()
                return client
            except Refused as refusal:
                if refusal.code not in _NOT_LET_IN or refusal.id == BANNED:
                    raise
                if self.guest["user"].get("username"):
                    raise Problem(t.account.how_to_sign_in(refusal=refusal.message)) from None
                print(t.account.forgotten(), file=sys.stderr)
        self.profile.put_guest(self.key, await self.new_guest(self.name))
        await (client := new_client(self.url, self.known["token"])).connect()
        return client

    async def _as_anyone(self, get: Callable[..., Awaitable[T]]) -> T:
        """A newcomer to a members-only server comes in by its code, as they would to play."""
        try:
            return await get(token=self.guest and self.guest["token"], language=language())
        except Refused as refusal:
            if refusal.code != "invitation_needed":
                raise
        self.profile.put_guest(self.key, await self.new_guest(self.name))
        return await get(token=self.known["token"], language=language())


def choose_name(given: str | None, profile: Profile, server_key: str, *, may_ask: bool = False) -> str:
    """The name given, else the one last used here or anywhere, else one that is asked for or guessed."""
    if given is not None:
        if not (name := _tidy(given)):
            raise Problem(t.account.blank_name())
        return name
    known = [guest for key, guest in profile.guests.items() if key.startswith(f"{server_key} ")]
    if profile.name and (not known or guest_key(server_key, profile.name) in profile.guests):
        return profile.name
    if known:
        return known[-1]["user"]["name"]
    guess = t.account.default_name()
    with suppress(OSError, KeyError, ImportError):
        guess = _tidy(getpass.getuser())[:40].capitalize() or guess
    return (may_ask and at_a_terminal() and _tidy(ask(t.account.ask_name(guess=guess)))) or guess


def guest_key(server_key: str, name: str) -> str:
    return f"{server_key} {unicodedata.normalize('NFKC', name).casefold()}"


def _tidy(name: str) -> str:
    return " ".join(harmless(name).split())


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
        if row.get("slow") and not row.get("your_turn"):
            continue  # It may be days before there is anything to do there.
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
