"""The options that may stand before or after a command."""

import os
from typing import NamedTuple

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

    def updated(
        self,
        server: str | None = None,
        name: str | None = None,
        plain: bool = False,
        rules: str | None = None,
        code: str | None = None,
    ) -> "Choices":
        return Choices(
            self.server if server is None else server,
            self.name if name is None else name,
            self.plain or plain,
            self.rules if rules is None else rules,
            self.code if code is None else code,
        )
