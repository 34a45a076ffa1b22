"""`--help` and usage errors in the player's language. `help=h.area.name()` is worded when it is shown."""

import re
from difflib import get_close_matches
from enum import EnumType
from typing import Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup

from fivehundred_words import Catalogue, Message, either, m

from ..words.language import t, text_of
from ..words.text import harmless

_HELP = ("help", "aide")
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
    notes = [_worded(parameter.help)]
    if parameter.default and parameter.show_default:
        notes.append(t.command.by_default(value=str(parameter.default)))
    if parameter.envvar:  # Only an operator's options have one.
        notes.append(f"[env var: {parameter.envvar}]")
    return " ".join(notes).strip()


def _parts(command: Any, context: Any) -> dict[str, list[tuple[str, str]]]:
    parts: dict[str, list[tuple[str, str]]] = {"argument": [], "option": []}
    for parameter in command.get_params(context):
        if record := parameter.get_help_record(context):
            parts[parameter.param_type_name].append((_placeholders(record[0]), _describe(parameter)))
    inner = getattr(command, "commands", {})
    return parts | {
        "command": [(name, _worded(each.help).partition("\n")[0]) for name, each in inner.items()]
    }


def _refuse(context: Any, why: str) -> NoReturn:
    typer.echo(f"{context.get_usage()}\n{harmless(why)}", err=True)
    typer.echo(t.command.see_help(command=context.command_path), err=True)
    raise typer.Exit(2)


def _unknown(what: str, typed: str, known: list[str]) -> str:
    like = get_close_matches(typed, known)
    return t.command.unknown(what=what, typed=m.form.quoted(value=typed), like=either(like) if like else None)


def _takes(parameter: Any) -> Message | None:
    # An older Typer does not say.
    kind: Any = getattr(getattr(parameter, "type_descriptor", None), "annotation", None)
    if kind in (int, float):
        return m.takes.number(whole=kind is int, least=parameter.min, most=parameter.max)
    choices: list[Any] = list(kind) if isinstance(kind, EnumType) else []
    return either(each.value for each in choices) if choices else None


def _why(error: Any, parameters: list[Any]) -> str | None:
    """Typer does not export the classes of its errors, so they are told apart by name."""
    options = {name: each for each in parameters for name in each.opts}
    match type(error).__name__:
        case "NoSuchOption":
            return _unknown("option", error.option_name, [name for name in options if name.startswith("--")])
        case "BadOptionUsage":
            is_flag = getattr(options.get(error.option_name), "is_flag", True)
            return t.command.needs_value(name=error.option_name, is_flag=is_flag)
        case "MissingParameter":
            return t.command.missing(name=_name_of(error.param))
        case "BadParameter" if error.param:
            return t.command.bad_value(name=_name_of(error.param), takes=_takes(error.param))
    return None


def _name_of(parameter: Any) -> str:
    is_option = parameter.param_type_name == "option"
    return str(parameter.opts[0]) if is_option else _placeholders(parameter.metavar or parameter.name.upper())


class _Help:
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


class _Worded(_Help):
    def parse_args(self: Any, ctx: Any, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)  # type: ignore[misc,no-any-return]
        except Exception as error:
            if why := _why(error, self.get_params(ctx)):
                _refuse(ctx, why)
            raise


class OperatorCommand(_Help, TyperCommand):
    """Its refusals are Typer's own, in English."""


class Command(_Worded, TyperCommand):
    allow_extra_args = True  # So that they are refused in our words.

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if extra := super().parse_args(ctx, args):
            _refuse(ctx, t.command.too_many(typed=m.form.quoted(value=" ".join(extra))))
        return extra


class Group(_Worded, TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[str | None, Any, list[str]]:
        if args[0] in _HELP:
            if not args[1:]:
                typer.echo(ctx.get_help())
                raise typer.Exit
            return self.resolve_command(ctx, args[1:] if args[1] in _HELP else [*args[1:], "--help"])
        if args[0] not in self.commands:
            _refuse(ctx, _unknown("command", args[0], list(self.commands)))
        return super().resolve_command(ctx, args)
