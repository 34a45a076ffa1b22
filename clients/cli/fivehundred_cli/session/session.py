"""One player's connection to one server, with their profile: all that a screen is given."""

from collections.abc import Callable
from dataclasses import dataclass

from fivehundred_client import Client, Fairness, Json, Refused, Unreachable

from .profile import Profile


@dataclass
class Session:
    client: Client
    user: Json
    profile: Profile
    url: str
    # A table's link, or None where nobody else could come, as in solo and the demo.
    invite: Callable[[str], str | None]
    reachable: bool = True

    @property
    def invite_caveat(self) -> str | None:
        return None if self.reachable else "That link works only on this computer. For others: serve --share"

    @property
    def rules_field(self) -> Json:
        """The player's house rules as a field of a command, or nothing, which leaves them to the server."""
        return {"rules": self.profile.rules} if self.profile.rules else {}

    async def choose_rules(self, typed: str | None) -> None:
        """Have the server check house rules as typed, and remember them."""
        if typed is None:
            return
        if typed.strip().lower() == "default":
            self.profile.rules = None
        else:
            self.profile.rules = (await self.client.send("rules.describe", rules=typed))["rules"]
        self.profile.save()

    async def fairness(self, table: str) -> Fairness:
        """What a finished game's record shows of its shuffle."""
        try:
            return await self.client.check_fairness(table)
        except (Refused, Unreachable):
            return Fairness(False, "The shuffle could not be checked, as the game's record did not come.")
