"""Registers plain mode's commands, and finds the one that a line names.

What may be typed is a message of a `typed` area, which lists its spellings between commas.
"""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from fivehundred_words import Message, Text
from fivehundred_words.typed import fold_text

from ..words.language import t, text_of

if TYPE_CHECKING:
    from .screen import PlainScreen

Handler = Callable[["PlainScreen", str], Awaitable[None]]
H = TypeVar("H", bound=Handler)


def fold(typed: str) -> str:
    """Without case, accents, spare spaces or a closing stop."""
    return " ".join(fold_text(typed).replace("’", "'").replace("œ", "oe").rstrip(".! ").split())


def spellings(word: Message) -> set[str]:
    """Those of the reader's language and of English, folded."""
    return {fold(each) for each in f"{text_of(word)},{word}".split(",")}


def is_word(typed: str, word: Message) -> bool:
    return fold(typed) in spellings(word)


def split_ending(typed: str, *endings: Message) -> tuple[str, Message | None]:
    """`Ben for good` as `Ben` and the word for good. That is None if the text has none of the endings."""
    words = typed.split()
    for at in range(len(words)):
        for ending in endings:
            if is_word(" ".join(words[at:]), ending):
                return " ".join(words[:at]).rstrip(","), ending
    return " ".join(words), None


def after_word(typed: str, word: Message) -> str:
    """`3` for `lesson 3`, and for `3`."""
    first, _, rest = fold(typed).partition(" ")
    return rest if is_word(first, word) else fold(typed)


def shown(word: Message) -> str:
    """The spelling that help and prompts show."""
    return text_of(word).partition(",")[0]


class Command(NamedTuple):
    """With no `arguments` it takes none."""

    names: Message
    purpose: Message
    arguments: Text
    handler: Handler

    @property
    def help(self) -> str:
        usage = t.list.spaced(first=shown(self.names), last=self.arguments).strip()
        return t.list.labelled(first=usage, last=self.purpose)


class Commands(list[Command]):
    def command(self, names: Message, purpose: Message, arguments: Text = "") -> Callable[[H], H]:
        """`@GROUP.command(m.typed_command.sit(), m.help.sit(), m.help.optional_seat())`"""

        def register(handler: H) -> H:
            self.append(Command(names, purpose, arguments, handler))
            return handler

        return register

    def sends(self, command: str, names: Message, purpose: Message) -> None:
        """A command that is only one of the table's. The server says why, if it is not allowed now."""
        self.append(Command(names, purpose, "", lambda screen, _: screen.send(command)))


def find(line: str, commands: list[Command]) -> tuple[Command, str] | None:
    """The command with the longest name that starts the line, and the rest of the line."""
    named = [(name, command) for command in commands for name in spellings(command.names)]
    for length in range(max(len(name.split()) for name, _ in named), 0, -1):
        words = line.removeprefix("/").split(maxsplit=length)
        typed, rest = fold(" ".join(words[:length])), " ".join(words[length:])
        for name, command in named:
            if name == typed and (command.arguments or not rest):
                return command, rest
    return None
