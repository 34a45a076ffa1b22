"""The two ways in which a request to a server can fail."""

from collections.abc import Sequence

from fivehundred_words import Message
from fivehundred_words.languages import nearest

from .protocol import Action

# Refusals that are worth a retry.
TRANSIENT = ("unavailable", "rate_limited")


class Refused(Exception):
    """The server said no. `message` is fit to show to a player, and `actions` are other ways in, if any.

    `id` names the message, whatever its language. An older server gives none.
    """

    def __init__(self, code: str, message: str, actions: Sequence[Action] = (), id: str = "") -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.id = id
        self.actions = list(actions)

    def __str__(self) -> str:
        return self.message


class Unreachable(Exception):
    """No answer came in time, so the outcome is unknown."""


def refused(code: str, message: Message, language: str) -> Refused:
    """One of the client's own."""
    return Refused(code, message.text(nearest(language)), id=message.id)


def unreachable(message: Message, language: str) -> Unreachable:
    return Unreachable(message.text(nearest(language)))
