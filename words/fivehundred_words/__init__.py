"""Every word that a player reads is a `Message`, whose text stands once for each language in `locales/`."""

from .ids import Catalogue
from .message import ENGLISH, Message, Said, Text, either, joined, sentences

# `m.area.name(argument=…)` is that message.
m: "Catalogue[Message]" = Catalogue(Message)

__all__ = ["ENGLISH", "Catalogue", "Message", "Said", "Text", "either", "joined", "m", "sentences"]
