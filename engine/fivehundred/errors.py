"""What the engine raises. Every message is fit to show to a player."""

from fivehundred_words import Message, Text, m


class FiveHundredError(ValueError):
    """The base of every error that the engine raises.

    `message` has its id and arguments, and `str()` gives it in English.
    """

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message if isinstance(message, Message) else m.form.text(value=message)


class InvalidNotation(FiveHundredError):
    """Text that names no card, suit or bid."""


class InvalidRules(FiveHundredError):
    """An unknown option or value, or a combination that makes no sense."""


class InvalidDeal(FiveHundredError):
    """Cards that are not one whole pack, dealt as the rules say."""


class InvalidRecord(FiveHundredError):
    """A document that is not the record of a legal game."""


class IllegalMove(FiveHundredError):
    """A well-formed move that the rules forbid here."""


class InvalidQuestion(FiveHundredError):
    """A question about a hand that no game could have come to."""
