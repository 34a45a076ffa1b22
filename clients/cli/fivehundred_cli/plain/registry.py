"""Registers plain mode's commands, and finds the one that a line names."""

import inspect
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from .screen import PlainScreen

Handler = Callable[[PlainScreen, str], Awaitable[None]]


class Command(NamedTuple):
    """`names` are its spellings, the one to show first. With no `arguments` it takes none."""

    names: tuple[str, ...]
    arguments: str
    purpose: str
    handler: Handler

    @property
    def help(self) -> str:
        return f"{f'{self.names[0]} {self.arguments}'.strip()}: {self.purpose}"


class Commands(list[Command]):
    def add(self, *names: str, arguments: str = "") -> Callable[[Handler], Handler]:
        """Make the decorated function a command, with its docstring as its help."""

        def register(handler: Handler) -> Handler:
            self.append(Command(names, arguments, inspect.getdoc(handler) or "", handler))
            return handler

        return register


def find(line: str, commands: list[Command]) -> tuple[Command, str] | None:
    """The command with the longest name that starts the line, and the rest of the line."""
    for length in (2, 1):
        words = line.removeprefix("/").split(maxsplit=length)
        name, rest = " ".join(words[:length]).casefold().rstrip(".!"), " ".join(words[length:])
        for command in commands:
            if name in command.names and (command.arguments or not rest):
                return command, rest
    return None
