"""Our sentences on the wire. Each is a `Message` until it is encoded for its reader."""

from functools import partial

from msgspec.json import Encoder

from fivehundred_words import Message
from fivehundred_words import Said as Said
from fivehundred_words.languages import LANGUAGES

ENCODERS = {tag: Encoder(enc_hook=partial(Message.text, language=tag)).encode for tag in LANGUAGES}


def worded(value: object, language: str) -> bytes:
    """As JSON, with each message in that language."""
    return ENCODERS[language](value)
