"""A player at a server, for the commands that need only HTTP."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from fivehundred_client import Json, Unreachable
from fivehundred_client.protocol import (
    SignedIn,
)
from fivehundred_client.web import download, request

from ..errors import Problem
from .addresses import same_server_key, server_url
from .choices import Choices
from .identity import choose_name, guest_key, recall
from .profile import Profile


@dataclass(frozen=True)
class HttpUser:
    url: str
    name: str
    profile: Profile

    @classmethod
    async def find(cls, choices: Choices) -> Self:
        url, profile = server_url(choices.server), Profile.load()
        me = cls(url, await choose_name(choices.name, profile, same_server_key(url), ask=False), profile)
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
        return await request(self.url, path, body, token=self.known["token"], method=method)

    async def look_up(self, path: str) -> Json:
        """For what a stranger may see too, unless the server is for members only."""
        return await request(self.url, path, token=self._token)

    async def download(self, path: str) -> bytes:
        return await download(self.url, path, token=self._token)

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

    @property
    def _token(self) -> str | None:
        return self.guest["token"] if self.guest else None

    @property
    def key(self) -> str:
        return guest_key(same_server_key(self.url), self.name)
