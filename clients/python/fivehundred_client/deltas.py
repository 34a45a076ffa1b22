"""Whole updates from the changes that the server sends in their place."""

from typing import Any

from msgspec.json import decode, encode

from .messages import Json

_PARTS = ("view", "you", "actions", "prompts")


class Deltas:
    """Its copies are its own, since a program may sort or change an update that it is given."""

    def __init__(self) -> None:
        self._latest: dict[str, Json] = {}

    def whole(self, update: Json) -> Json | None:
        """None for a table that has been forgotten, and not started afresh."""
        table = update["table"]
        if "view" in update:
            self._latest[table] = decode(encode({part: update[part] for part in _PARTS if part in update}))
            return update
        if (latest := self._latest.get(table)) is None:
            return None
        for path in update.pop("unset", ()):
            parent, key = _place(latest, path)
            del parent[key]
        for path, value in update.pop("set", {}).items():
            parent, key = _place(latest, path)
            if key == len(parent):
                parent.append(value)
            else:
                parent[key] = value
        parts: Json = decode(encode(latest))
        return update | parts

    def forget(self, table: str) -> None:
        self._latest.pop(table, None)


def _place(parent: Any, path: str) -> tuple[Any, str | int]:
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        parent = parent[step]
    return parent, last
