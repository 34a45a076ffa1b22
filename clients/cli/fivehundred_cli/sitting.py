"""All that a screen needs to put one person at a server's tables."""

from collections.abc import Callable
from dataclasses import dataclass

from fivehundred_client import Client, Json

from .profile import Profile


@dataclass
class Sitting:
    client: Client
    user: Json
    profile: Profile
    url: str
    # A table's link, or None where nobody else could come, as in solo and the demo.
    invite: Callable[[str], str | None]
