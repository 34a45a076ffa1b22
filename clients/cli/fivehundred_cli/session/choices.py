"""The options that may stand before or after a command."""

import os
from typing import Any, NamedTuple

DEFAULT_PORT = 8500
DEFAULT_SERVER = f"http://127.0.0.1:{DEFAULT_PORT}"


class Choices(NamedTuple):
    server: str = DEFAULT_SERVER
    name: str | None = None
    plain: bool = False
    rules: str | None = None
    code: str | None = None

    @classmethod
    def from_environment(cls) -> "Choices":
        server = os.environ.get("FIVEHUNDRED_SERVER") or DEFAULT_SERVER
        return cls(server, os.environ.get("FIVEHUNDRED_NAME") or None)

    def updated(self, *first: str | bool | None, **named: str | bool | None) -> "Choices":
        """With those of the options that were given."""
        options: dict[str, Any] = dict(zip(self._fields, first, strict=False)) | named
        return self._replace(**{name: value for name, value in options.items() if value not in (None, False)})
