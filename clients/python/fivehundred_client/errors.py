"""The two ways in which a request to a server can fail."""

# Refusals that are worth a retry.
TRANSIENT = ("unavailable", "rate_limited")


class Refused(Exception):
    """The server said no. `message` is fit to show to a player."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreachable(Exception):
    """No answer came in time, so the outcome is unknown."""
