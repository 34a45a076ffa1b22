"""Typed text as short notation, and quoted in an error."""

from fivehundred_words.typed import in_notation

_LONGEST = 40


def short_form(text: str) -> str:
    """Shorten `Jack of Diamonds` to `JD`, and `7 sans atout` to `7NT`. Unknown words are left in."""
    if len(text) > _LONGEST:
        return text
    return "".join(part for word in in_notation(text) for part in word.parts)


def quoted(value: object) -> str:
    """Quote a user's input for an error message, escaped and cut short."""
    text = repr(value)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
