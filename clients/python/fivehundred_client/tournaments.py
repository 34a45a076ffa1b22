"""Merges a tournament's messages, which carry only what has changed, into a whole."""

from collections.abc import Mapping
from typing import Any

from .messages import Json

# The lists whose rows may come singly, and the field that names a row.
_ROWS = {"tables": "table", "entrants": "id"}


def is_whole(message: Json) -> bool:
    # The format never changes, so no later message has it.
    return "format" in message


def merged(before: Mapping[str, Any], message: Json) -> Json:
    """A new whole. `before` is left as it was, since an unread message may hold it."""
    whole = {**before, **message}
    for name, key in _ROWS.items():
        if (changed := whole.pop(f"changed_{name}", None)) is not None:
            whole[name] = list({row[key]: row for row in (*whole[name], *changed)}.values())
    return whole
