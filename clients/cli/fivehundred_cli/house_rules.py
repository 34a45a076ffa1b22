"""The player's choice of rules, which the server checks and the profile remembers."""

from fivehundred_client import Json

from .sitting import Sitting


async def choose_rules(sitting: Sitting, typed: str | None) -> None:
    if typed is None:
        return
    if typed.strip().lower() == "default":
        sitting.profile.rules = None
    else:
        sitting.profile.rules = (await sitting.client.send("rules.describe", rules=typed))["rules"]
    sitting.profile.save()


def chosen_rules(sitting: Sitting) -> Json:
    """As fields of a command: none leaves it to the server."""
    return {"rules": sitting.profile.rules} if sitting.profile.rules else {}
