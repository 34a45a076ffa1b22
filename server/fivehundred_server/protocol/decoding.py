"""Clients' JSON into typed values, once, with an error that names what is wrong."""

from functools import cache
from typing import Any, TypeVar, Union

import msgspec

from fivehundred import InvalidRules, Rules
from fivehundred.notation import quoted

from . import commands, limits, tournament_commands
from .commands import ChosenRules, Command
from .refusals import BadRequest
from .text import harmless

T = TypeVar("T")

COMMANDS = commands.COMMANDS | tournament_commands.COMMANDS

_LONGEST_REASON = 160
_SURELY_FITS = limits.MESSAGE_BYTES // 4  # Characters, of four bytes at most.


def command_in(message: str) -> Command:
    """The command in a Socket.IO event: its name, and an object."""
    if len(message) <= _SURELY_FITS:
        try:
            command: Command = _EVENTS.decode(message).fields
            return command
        except (msgspec.DecodeError, RecursionError):
            pass  # It is taken apart, to say what is wrong.
    parts = decode(message, list[msgspec.Raw], "The message")
    if not 1 <= len(parts) <= 2:
        raise BadRequest("A command is its name and one object.")
    name = decode(parts[0], str, "The command's name")
    if name not in COMMANDS:
        raise BadRequest(f"There is no command {quoted(name)}.")
    fields = "{}" if len(parts) == 1 or parts[1] == msgspec.Raw(b"null") else parts[1]
    return decode(fields, COMMANDS[name], f"The {name} command")


def decode(json: str | msgspec.Raw, shape: type[T], what: str) -> T:
    if isinstance(json, str) and len(json.encode()) > limits.MESSAGE_BYTES:
        raise BadRequest(f"A message can be at most {limits.MESSAGE_BYTES // 1024} KB.")
    try:
        decoded: T = _decoder(shape).decode(json)  # type: ignore[arg-type]
    except msgspec.DecodeError as error:
        reason = harmless(str(error)).replace("`$.", "`").replace(" - at ", " at ").replace(" enum ", " ")
        raise BadRequest(f"{what} is malformed. {reason[:_LONGEST_REASON]}.") from None
    except RecursionError:
        raise BadRequest(f"{what} is nested too deeply.") from None
    return decoded


@cache
def _decoder(shape: type[T]) -> msgspec.json.Decoder[T]:
    return msgspec.json.Decoder(shape, dec_hook=_chosen_rules)


def _chosen_rules(_: type, given: Any) -> ChosenRules:
    if not isinstance(given, dict | str):
        raise BadRequest('rules must be an object, such as {"preset": "classic"}.')
    try:
        return ChosenRules(Rules.parse(given) if isinstance(given, str) else Rules.from_dict(given))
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
