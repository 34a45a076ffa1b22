"""A message's words, by ICU MessageFormat. The page's `words/render.ts` does the same.

`{card__the}` is the argument `card`, as the message `form.the` words it. See docs/dev/languages.md.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from icu4py.messageformat import MessageFormat

from .languages import area
from .message import ENGLISH, Message, Text, joined

_ARGUMENT = re.compile(r"\{\s*(([a-z]+(?:_[a-z]+)*)(?:__(\w+))?)\s*[,}]")
_CARD_OR_BID = re.compile(r"(\d+|[TJQKA])(NT|[SCDH])")


def render(message: Message, language: str, names: Sequence[Text] = ()) -> str:
    pattern, wanted = _compiled(message.id, language)
    if isinstance(pattern, str):
        return pattern
    given, names = message.arguments, message.names or names
    if message.id.startswith("form."):
        given = _parts(given["value"])
    return pattern.format(
        {key: _argument(given.get(name), form, language, names) for key, name, form in wanted}
    )


@lru_cache(maxsize=16384)
def _compiled(id: str, language: str) -> tuple[MessageFormat | str, set[tuple[str, str, str]]]:
    """An id from a later version, as in a review that one stored, has no words."""
    file, _, name = id.partition(".")
    if not (source := area(language, file).get(name)):
        return ("", set()) if language == ENGLISH else _compiled(id, ENGLISH)
    if "{" not in source and "'" not in source:
        return source, set()
    return MessageFormat(source, area(language, "language")["locale"]), set(_ARGUMENT.findall(source))


def _parts(value: Any) -> dict[str, Any]:
    """What a form has to work with."""
    if isinstance(value, int | float):
        return {"value": value, "size": abs(value), "sign": "minus" if value < 0 else "plus" if value else ""}
    if isinstance(value, str) and (found := _CARD_OR_BID.fullmatch(value)):
        return {"value": value, "rank": found[1].replace("T", "10"), "suit": found[2]}
    return {"value": value}


def _argument(value: Any, form: str, language: str, names: Sequence[Text]) -> Any:
    if form == "given":
        return "no" if value is None or value in ("", (), []) else "yes"
    if form[:1].isupper():
        text = _argument(value, form.lower(), language, names)
        return text[:1].upper() + text[1:]
    if isinstance(value, list | tuple):
        value = joined(_argument(item, form, language, names) for item in value)
    elif value is None or isinstance(value, bool):
        return "" if value is None else "yes" if value else "no"
    elif form == "player" and value < len(names):
        value = names[value]
    elif form:
        value = Message(f"form.{form}", value=value)
    if isinstance(value, Message):
        return render(value, language, names)
    # ICU takes no half of a surrogate pair, which a file's name may have.
    return value.encode(errors="replace").decode() if isinstance(value, str) else value
