"""`--help` in the player's language. Write `help=h.area.name()`, which is worded only when it is shown."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from fivehundred_words import Catalogue, Message

from ..words.language import t, text_of

_messages: dict[str, Message] = {}


def _deferred(id: str, /, **arguments: object) -> str:
    """Typer takes only a string, and takes it before the language is known."""
    key = repr(message := Message(id, **arguments))
    _messages[key] = message
    return key


h: "Catalogue[str]" = Catalogue(_deferred)


def _worded(help: str | None) -> str:
    """An operator's help is plain English."""
    return text_of(_messages[help]) if help in _messages else help or ""


def _placeholders(usage: str) -> str:
    return re.sub(
        "[A-Z]{2,}", lambda word: t.command.placeholder(word=word[0]), re.sub(r" <[\w\[\]]+>$", "", usage)
    )


def _describe(parameter: Any) -> str:
    if parameter.name == "help":
        return t.command.help()
    default = parameter.default
    if not (default and parameter.show_default):
        return _worded(parameter.help)
    return f"{_worded(parameter.help)} {t.command.by_default(value=str(default))}".strip()


def _parts(command: Any, context: Any) -> dict[str, list[tuple[str, str]]]:
    parts: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
    for parameter in command.get_params(context):
        if record := parameter.get_help_record(context):
            parts[parameter.param_type_name].append((_placeholders(record[0]), _describe(parameter)))
    inner = getattr(command, "commands", {})
    return parts | {
        "command": [(name, _worded(each.help).partition("\n")[0]) for name, each in inner.items()]
    }


class _Worded:
    def format_usage(self: Any, ctx: Any, formatter: Any) -> None:
        usage = _placeholders(" ".join(self.collect_usage_pieces(ctx)))
        formatter.write_usage(ctx.command_path, usage, f"{t.command.usage()} ")

    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_worded(self.help))
        for part, rows in _parts(self, ctx).items():
            if rows:
                formatter.write(f"\n{t.command.heading(part=part)}\n")
                with formatter.indentation():
                    formatter.write_dl(rows)


class Command(_Worded, TyperCommand):
    pass


class Group(_Worded, TyperGroup):
    pass
