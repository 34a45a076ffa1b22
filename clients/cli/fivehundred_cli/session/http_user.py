"""A player at a server, for the commands that need only HTTP."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Self, TypeVar

from fivehundred_client import Json, Refused, Unreachable
from fivehundred_client.protocol import (
    SignedIn,
)
from fivehundred_client.web import download, request

from ..errors import Problem
from ..words.language import language
from .addresses import linked_code, same_server_key, server_url
from .choices import Choices
from .identity import become_guest, choose_name, guest_key, recall
from .profile import Profile

T = TypeVar("T")


@dataclass(frozen=True)
class HttpUser:
    url: str
    name: str
    profile: Profile
    code: str | None = None

    @classmethod
    async def find(cls, choices: Choices) -> Self:
        url, profile = server_url(choices.server), Profile.load()
        name = await choose_name(choices.name, profile, same_server_key(url), ask=False)
        me = cls(url, name, profile, choices.code or linked_code(choices.server))
        with suppress(Unreachable):  # Some commands can do without the server.
            await recall(url, me.key, profile)
        return me

    @property
    def guest(self) -> SignedIn | None:
        return self.profile.guests.get(self.key)

    @property
    def known(self) -> SignedIn:
        if self.guest is None:
            raise Problem(
                f"{self.name} has not played at {self.url} from this computer. "
                "Choose another --name, or: fivehundred account sign-in USERNAME"
            )
        return self.guest

    async def request(self, path: str, body: Json | None = None, method: str | None = None) -> Json:
        return await request(
            self.url, path, body, token=self.known["token"], method=method, language=language()
        )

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
        self.profile.guests[me.key], self.profile.name = guest, me.name
        self.profile.save()
        return me

    def forget(self) -> None:
        self.profile.guests.pop(self.key, None)
        self.profile.name = None
        self.profile.save()

    async def _as_anyone(self, get: Callable[..., Awaitable[T]]) -> T:
        """A newcomer to a members-only server comes in by its code, as they would to play."""
        try:
            return await get(token=self._token, language=language())
        except Refused as refusal:
            if refusal.code != "invitation_needed":
                raise
        await become_guest(self.url, self.key, self.name, self.profile, self.code)
        return await get(token=self._token, language=language())

    @property
    def _token(self) -> str | None:
        return self.guest["token"] if self.guest else None

    @property
    def key(self) -> str:
        return guest_key(same_server_key(self.url), self.name)
