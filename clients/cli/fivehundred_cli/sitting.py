"""All that a screen needs to put one person at a server's tables."""

from collections.abc import Callable
from dataclasses import dataclass

from fivehundred_client import Client, Fairness, Json, Refused, Unreachable

from .profile import Profile


@dataclass
class Sitting:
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

    async def fairness(self, table: str) -> Fairness:
        """What a finished game's record shows of its shuffle."""
        try:
            return await self.client.check_fairness(table)
        except (Refused, Unreachable):
            return Fairness(False, "The shuffle could not be checked, as the game's record did not come.")
