"""A player at a server, for the commands that need only HTTP."""

from dataclasses import dataclass, replace
from typing import Self

from fivehundred_client import Json
from fivehundred_client.protocol import (
    SignedIn,
)
from fivehundred_client.web import request

from ..errors import Problem
from .addresses import same_server_key, server_url
from .choices import Choices
from .identity import choose_name, guest_key
from .profile import Profile


@dataclass(frozen=True)
class HttpUser:
    url: str
    name: str
    profile: Profile

    @classmethod
    async def find(cls, choices: Choices) -> Self:
        url, profile = server_url(choices.server), Profile.load()
        return cls(url, await choose_name(choices.name, profile, same_server_key(url), ask=False), profile)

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
        """For what anyone may see, so a token is not needed."""
        return await request(self.url, path, token=self.guest["token"] if self.guest else None)

    def remember(self, guest: SignedIn) -> Self:
        """Be this user from now on. A guest of the same name is kept, under the name that the server gave."""
        me, guests = replace(self, name=guest["user"]["name"]), self.profile.guests
        if (namesake := me.guest) and namesake["user"]["id"] != guest["user"]["id"]:
            guests[replace(self, name=f"{me.name} (guest)").key] = namesake
        guests[me.key], self.profile.name = guest, me.name
        self.profile.save()
        return me

    def forget(self) -> None:
        self.profile.guests.pop(self.key, None)
        self.profile.name = None
        self.profile.save()

    @property
    def key(self) -> str:
        return guest_key(same_server_key(self.url), self.name)
