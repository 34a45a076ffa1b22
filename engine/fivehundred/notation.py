"""Typed text as short notation, and quoted in an error."""

import json

from fivehundred_words import Text, m
from fivehundred_words.typed import in_notation

_LONGEST = 40


def short_form(text: str) -> str:
    """Shorten `Jack of Diamonds` to `JD`, and `7 sans atout` to `7NT`. Unknown words are left in."""
    if len(text) > _LONGEST:
        return text
    return "".join(part for word in in_notation(text) for part in word.parts)


def quoted(value: object) -> Text:
    """A user's input for an error message, escaped and cut short. What is not text is shown as JSON."""
    if isinstance(value, str):
        text = "".join(char if char.isprintable() else repr(char)[1:-1] for char in value[: _LONGEST + 1])
    else:
        text = json.dumps(value, default=repr, skipkeys=True)
    shown = text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
    return m.form.quoted(value=shown) if isinstance(value, str) else shown
