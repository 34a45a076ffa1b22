"""Clients' JSON into typed values, once, with an error that names what is wrong."""

from functools import cache
from typing import Any, TypeVar, Union

import msgspec

from fivehundred import InvalidRules, Rules
from fivehundred.notation import quoted
from fivehundred.typed_rules import read_rules
from fivehundred_words import Message, m

from . import commands, groups, limits, pads, tournament_commands
from .commands import ChosenRules, Command
from .malformed import fault
from .refusals import BadRequest

T = TypeVar("T")

COMMANDS = commands.COMMANDS | tournament_commands.COMMANDS | pads.COMMANDS | groups.COMMANDS

_type_info = cache(msgspec.inspect.type_info)
_SURELY_FITS = limits.MESSAGE_BYTES // 4  # Characters, of four bytes at most.


def command_in(message: str) -> Command:
    """The command in a Socket.IO event: its name, and an object."""
    if len(message) <= _SURELY_FITS:
        try:
            command: Command = _EVENTS.decode(message).fields
            return command
        except (msgspec.DecodeError, RecursionError):
            pass  # It is taken apart, to say what is wrong.
    parts = decode(message, list[msgspec.Raw])
    if not (1 <= len(parts) <= 2 and bytes(parts[0]).startswith(b'"')):
        raise BadRequest(m.request.name_and_object())
    if (name := _decode(parts[0], str)) not in COMMANDS:
        raise BadRequest(m.request.no_such_command(name=quoted(name)))
    fields = "{}" if len(parts) == 1 or parts[1] == msgspec.Raw(b"null") else parts[1]
    return _decode(fields, COMMANDS[name])


def decode(json: str, shape: type[T]) -> T:
    if len(json.encode()) > limits.MESSAGE_BYTES:
        raise BadRequest(m.request.too_big(kilobytes=limits.MESSAGE_BYTES // 1024))
    return _decode(json, shape)


def _decode(json: str | msgspec.Raw, shape: type[T]) -> T:
    try:
        decoded: T = _decoder(shape).decode(json)  # type: ignore[arg-type]
    except (msgspec.DecodeError, RecursionError):
        raise BadRequest(_why_malformed(json, shape) or m.request.not_json()) from None
    return decoded


def _why_malformed(json: str | msgspec.Raw, shape: type) -> Message | None:
    try:
        return fault(msgspec.json.decode(json), _type_info(shape))
    except (msgspec.DecodeError, RecursionError):
        return None


@cache
def _decoder(shape: type[T]) -> msgspec.json.Decoder[T]:
    return msgspec.json.Decoder(shape, dec_hook=_chosen_rules)


def _chosen_rules(kind: type, given: Any) -> ChosenRules | pads.GivenRules:
    if not isinstance(given, dict | str):
        raise BadRequest(m.request.wrong_field(field="rules", takes=m.takes.rules()))
    try:
        options = read_rules(given) if isinstance(given, str) else given
        return ChosenRules(Rules.from_dict(options)) if kind is ChosenRules else pads.GivenRules(options)
    except InvalidRules as error:
        raise BadRequest(error.message) from None


_EVENTS: msgspec.json.Decoder[Any] = msgspec.json.Decoder(
    Union[  # noqa: UP007
        tuple(
            msgspec.defstruct(
                name, [("fields", shape)], tag=name, array_like=True, forbid_unknown_fields=True
            )
            for name, shape in COMMANDS.items()
        )
    ],
    dec_hook=_chosen_rules,
)
