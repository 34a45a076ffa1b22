"""A user as others are shown them."""

from msgspec import Struct

from fivehundred_words import Text, m

DELETED_NAME = "Deleted player"
UNNAMED = "Guest"  # What the page calls a visitor until they give a name.
_MADE_UP = {DELETED_NAME: m.name.deleted(), UNNAMED: m.name.guest()}


def shown_name(name: str) -> Text:
    """A stored name. One that we made up, which nobody may choose, is in the reader's language."""
    return _MADE_UP.get(name, name)


class Person(Struct, frozen=True):
    """A user, or one of the server's own bots."""

    id: str
    name: str
    bot: bool = False
    username: str | None = None

    @property
    def can_be_rated(self) -> bool:
        return self.username is not None and not self.bot
