"""The terminal's language, which is the whole process's. `t.area.name(argument=…)` is a message's text."""

from fivehundred_words import ENGLISH, Catalogue, Message

_language = ENGLISH


def language() -> str:
    return _language


def use_language(tag: str) -> None:
    global _language
    _language = tag


def text_of(message: Message) -> str:
    return message.text(_language)


t: "Catalogue[str]" = Catalogue(lambda id, /, **arguments: text_of(Message(id, **arguments)))
