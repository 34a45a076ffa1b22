"""The two ways in which a request to a server can fail."""

from collections.abc import Sequence

from .protocol import Action

# Refusals that are worth a retry.
TRANSIENT = ("unavailable", "rate_limited")


class Refused(Exception):
    """The server said no. `message` is fit to show to a player, and `actions` are other ways in, if any."""

    def __init__(self, code: str, message: str, actions: Sequence[Action] = ()) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.actions = list(actions)

    def __str__(self) -> str:
        return self.message


class Unreachable(Exception):
    """No answer came in time, so the outcome is unknown."""
