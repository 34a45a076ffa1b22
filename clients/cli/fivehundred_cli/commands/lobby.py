"""`fivehundred` with no command: back to the player's seat or tournament, or else the lobby."""

from ..screens import show
from ..session.choices import Choices
from ..session.connecting import find_place, open_session


async def open_lobby(choices: Choices) -> None:
    async with open_session(choices) as session:
        await show(session, await find_place(session), plain=choices.plain)
