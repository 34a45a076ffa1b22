"""One player's connection to one server, with their profile: all that a screen is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import cast

from fivehundred_client import Client, Fairness, Refused, Unreachable
from fivehundred_client.protocol import (
    Catalogue,
    Hint,
    Person,
    Row,
    Rulebook,
)

from .profile import Profile

# The newest version of the protocol that the screens can draw.
PROTOCOL = 2


@dataclass
class Session:
    client: Client
    user: Person
    profile: Profile
    url: str
    # A table's link, or None where nobody else could come, as in solo and the demo.
    invite: Callable[[str], str | None]
    reachable: bool = True

    @property
    def invite_caveat(self) -> str | None:
        return None if self.reachable else "That link works only on this computer. For others: serve --share"

    @property
    def rules_field(self) -> dict[str, object]:
        """The player's house rules as a field of a command, or nothing, which leaves them to the server."""
        return {"rules": self.profile.rules} if self.profile.rules else {}

    async def choose_rules(self, typed: str | None) -> None:
        """Have the server check house rules as typed, and remember them."""
        if typed is None:
            return
        if typed.strip().lower() == "default":
            self.profile.rules = None
        else:
            self.profile.rules = (await self.rulebook(typed))["rules"]
        self.profile.save()

    async def catalogue(self) -> Catalogue:
        """The presets, house rules, table settings and levels of bot that the server publishes."""
        return cast(Catalogue, await self.client.get(f"/api/rules?protocol={PROTOCOL}"))

    async def level_names(self) -> list[str]:
        return [level["name"] for level in (await self.catalogue())["levels"]]

    async def rulebook(self, rules: Mapping[str, object] | str | None) -> Rulebook:
        """These rules, checked and described by the server. With none, its default rules."""
        fields = {} if rules in (None, {}) else {"rules": rules}
        return cast(Rulebook, await self.client.send("rules.describe", **fields))

    async def own_tables(self) -> list[Row]:
        return cast(list[Row], (await self.client.send("table.mine"))["tables"])

    async def all_tables(self) -> list[Row]:
        """The player's own tables and then the public ones, as they are now."""
        own = await self.own_tables()
        public: list[Row] = (await self.client.send("lobby.watch"))["tables"]
        await self.client.send("lobby.unwatch")
        return list({row["table"]: row for row in own + public}.values())

    async def hint(self, table: str, turn: int) -> Hint:
        return cast(Hint, await self.client.send("hint", table=table, turn=turn))

    async def fairness(self, table: str) -> Fairness:
        """What a finished game's record shows of its shuffle."""
        try:
            return await self.client.check_fairness(table)
        except (Refused, Unreachable):
            return Fairness(False, "The shuffle could not be checked, as the game's record did not come.")
