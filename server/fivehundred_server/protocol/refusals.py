"""The ways in which the server says no. Each message is fit to show to a player."""

from typing import Any, ClassVar

from fivehundred_words import Message, Text


class Refusal(Exception):
    code: ClassVar[str]
    status: ClassVar[int] = 409
    default_message: ClassVar[Text] = ""

    def __init__(self, message: Text = "") -> None:
        self.message = message or self.default_message
        super().__init__(self.message)

    def as_json(self) -> dict[str, Any]:
        id = self.message.id if isinstance(self.message, Message) else ""
        return {"code": self.code, "message": self.message, "id": id}


class RateLimited(Refusal):
    code, status = "rate_limited", 429


class BadRequest(Refusal):
    code, status = "bad_request", 400


class NotFound(Refusal):
    code, status = "not_found", 404


class Unknown(NotFound):
    """There is no log with this id."""


class UnknownTable(Unknown):
    default_message = "There is no such table. Check the id; the table may also have closed."


class Forbidden(Refusal):
    code, status = "forbidden", 403


class InvitationNeeded(Forbidden):
    code = "invitation_needed"


class SeatTaken(Refusal):
    code = "seat_taken"


class NameTaken(Refusal):
    code = "name_taken"


class Stale(Refusal):
    code = "stale"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class AgainstTheRules(Refusal):
    code = "illegal_move"


class Unavailable(Refusal):
    """The outcome is unknown, and the client sends its command again."""

    code, status = "unavailable", 503
    default_message = "The server cannot reach its storage just now. Try again."


class Busy(Unavailable):
    """A queue of ours is too long. The store may be perfectly well, so this is no outage."""

    default_message = "The server is very busy with that. Try again."


class NewerFormat(Unavailable):
    default_message = "This table was written by a newer version of the server. Try again shortly."


class Damaged(NotFound):
    """A log cannot be read. Trying again would not help, so this is not `Unavailable`."""

    thing = "log"

    def __init__(self) -> None:
        super().__init__(
            f"This {self.thing}'s stored data is damaged, so it cannot be opened. Tell the operator."
        )


class DamagedTable(Damaged):
    thing = "table"


class DamagedTournament(Damaged):
    thing = "tournament"


class ClosedToSpectators(Forbidden):
    """`actions` are the ways to a seat that are open to whoever was refused."""

    default_message = "The host has closed this table to spectators."
    actions: list[Any] | None = None

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | ({} if self.actions is None else {"actions": self.actions})


class Sealed(Forbidden):
    default_message = (
        "Every table has the same deals, so only its players can see one until the round is over."
    )


class DailySealed(Forbidden):
    default_message = "That is today's daily deal. It opens when you have finished it, or at midnight UTC."


class UnknownTournament(Unknown):
    default_message = "There is no such tournament. Check the link."


class Banned(Forbidden):
    default_message = "The host has removed you from this table. Only they can let you back."


# These cost one table, and must not stop work that goes through many.
UNREADABLE = (NewerFormat, Damaged)
