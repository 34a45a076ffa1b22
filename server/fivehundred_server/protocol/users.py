"""A user as others are shown them."""

from msgspec import Struct

DELETED_NAME = "Deleted player"
UNNAMED = "Guest"  # What the page calls a visitor until they give a name.


class Person(Struct, frozen=True):
    """A user, or one of the server's own bots."""

    id: str
    name: str
    bot: bool = False
    username: str | None = None

    @property
    def can_be_rated(self) -> bool:
        return self.username is not None and not self.bot
