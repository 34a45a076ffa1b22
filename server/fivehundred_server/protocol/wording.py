"""Our sentences on the wire. Each is a `Message` until it is encoded for its reader."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec.json import Encoder

from fivehundred_words import Message, Text
from fivehundred_words.languages import LANGUAGES

# The type of a field that may hold one. Clients and OpenAPI see a string.
if TYPE_CHECKING:
    Said = Text
else:
    Said = str

_ENCODERS = {tag: Encoder(enc_hook=partial(Message.text, language=tag)).encode for tag in LANGUAGES}


def worded(value: object, language: str) -> bytes:
    """As JSON, with each message in that language."""
    return _ENCODERS[language](value)
