"""The ways in which the server says no. Each message is fit to show to a player."""

from typing import Any, ClassVar

from fivehundred_words import Message, m


class Refusal(Exception):
    code: ClassVar[str]
    status: ClassVar[int] = 409
    default_message: ClassVar[Message] = m.refusal.our_fault()

    def __init__(self, message: Message | None = None) -> None:
        self.message = message or self.default_message
        super().__init__(self.message)

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "id": self.message.id}


class RateLimited(Refusal):
    code, status = "rate_limited", 429


class BadRequest(Refusal):
    code, status = "bad_request", 400


class NotFound(Refusal):
    code, status = "not_found", 404


class Unknown(NotFound):
    """There is nothing with this id, which may have been a guess."""


class UnknownTable(Unknown):
    default_message = m.refusal.unknown_table()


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
    default_message: ClassVar[Message] = m.refusal.no_storage()


class Busy(Unavailable):
    """A queue of ours is too long. The store may be perfectly well, so this is no outage."""

    default_message = m.refusal.busy()


class NewerFormat(Unavailable):
    default_message = m.refusal.newer_format()


class Damaged(NotFound):
    """A log cannot be read. Trying again would not help, so this is not `Unavailable`."""

    thing = "log"

    def __init__(self) -> None:
        super().__init__(m.refusal.damaged(thing=self.thing))


class DamagedTable(Damaged):
    thing = "table"


class DamagedTournament(Damaged):
    thing = "tournament"


class DamagedPad(Damaged):
    thing = "pad"


class ClosedToSpectators(Forbidden):
    """`actions` are the ways to a seat that are open to whoever was refused."""

    default_message = m.refusal.no_spectators()
    actions: list[Any] | None = None

    def as_json(self) -> dict[str, Any]:
        return super().as_json() | ({} if self.actions is None else {"actions": self.actions})


class Sealed(Forbidden):
    default_message = m.refusal.sealed()


class DailySealed(Forbidden):
    default_message = m.refusal.daily_sealed()


class UnknownTournament(Unknown):
    default_message = m.refusal.unknown_tournament()


class UnknownPad(Unknown):
    default_message = m.pad_refusal.unknown()


class UnknownGroup(Unknown):
    default_message = m.group_refusal.unknown()


class UnknownDeviceLink(Unknown):
    default_message = m.device_refusal.unknown()


class Banned(Forbidden):
    default_message = m.refusal.banned()


# These cost one table, and must not stop work that goes through many.
UNREADABLE = (NewerFormat, Damaged)
