"""The names and ids of the server's own bots."""

from ...protocol.users import Person

_BIRDS = ("Magpie", "Galah", "Wren", "Rosella", "Lorikeet", "Currawong")
_PREFIX = "bot:"


def house_bot(user: str) -> Person:
    """The bot with this id: `bot:wren` is Wren, and `bot:wren-2` is Wren 2."""
    return Person(user, user.removeprefix(_PREFIX).replace("-", " ").capitalize(), bot=True)


def nth_house_bot(number: int) -> Person:
    lap, bird = divmod(number, len(_BIRDS))
    return house_bot(_PREFIX + _BIRDS[bird].lower() + (f"-{lap + 1}" if lap else ""))


def is_house_bot(user: str) -> bool:
    return user.startswith(_PREFIX)


HOUSE_BOTS = [nth_house_bot(number) for number in range(len(_BIRDS))]
