"""`fivehundred` with no command: back to the player's seat, or else the lobby."""

from ..screens import show
from ..session.choices import Choices
from ..session.connecting import open_session, resume_seat


async def open_lobby(choices: Choices) -> None:
    async with open_session(choices) as session:
        await show(session, await resume_seat(session), plain=choices.plain)
