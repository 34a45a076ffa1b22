"""The terminal's language, which is the whole process's. `t.area.name(argument=…)` is a message's text."""

import locale
import os
import re
import sys

from fivehundred_words import ENGLISH, Catalogue, Message, either, m
from fivehundred_words.languages import LANGUAGES, area, nearest
from fivehundred_words.typed import fold_text, spellings

# Each language's own name, by its tag.
LANGUAGE_NAMES = {tag: area(tag, "language")["name"] for tag in LANGUAGES}

_language = ENGLISH


def language() -> str:
    return _language


def use_language(tag: str) -> None:
    global _language
    _language = tag


def text_of(message: Message) -> str:
    return message.text(_language)


t: "Catalogue[str]" = Catalogue(lambda id, /, **arguments: text_of(Message(id, **arguments)))


def is_typed(typed: str, word: Message) -> bool:
    """Whether it is one of the spellings that a message of a `typed` area lists, in any language."""
    return fold_text(typed.strip()) in spellings(word.id)


def system_language() -> str:
    """As gettext chooses it: the list in LANGUAGE, and then the first variable of the locale that is set."""
    chosen = next(filter(None, map(os.getenv, ("LC_ALL", "LC_MESSAGES", "LANG"))), None)
    if sys.platform == "win32" and not chosen:
        import ctypes

        chosen = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return nearest(",".join([*os.getenv("LANGUAGE", "").split(":"), chosen or ""]))


def find_language(typed: str) -> str | None:
    """By its own name, or by a tag such as `fr`, `fr-CA` or `fr_CA.UTF-8`."""
    named = [tag for tag, name in LANGUAGE_NAMES.items() if fold_text(name) == fold_text(typed.strip())]
    tag = nearest(typed)
    is_near = re.split(r"[\W_]", typed.strip().lower())[0] == tag.partition("-")[0]
    return named[0] if named else tag if is_near else None


def language_choices() -> Message:
    return either(m.command.language_named(tag=tag, name=name) for tag, name in LANGUAGE_NAMES.items())


def no_such_language(typed: str) -> str:
    shown = "".join(filter(str.isprintable, typed[:40]))
    return t.command.no_language(typed=shown, languages=language_choices())
