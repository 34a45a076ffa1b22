"""Clients' JSON into typed values, once, with an error that names what is wrong."""

import re
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

import msgspec

from fivehundred import InvalidRules, Rules
from fivehundred.notation import quoted

from . import commands, limits, tournament_commands
from .commands import ChosenRules, Command
from .refusals import BadRequest
from .text import harmless

T = TypeVar("T")

COMMANDS = commands.COMMANDS | tournament_commands.COMMANDS

_ESCAPE = re.compile(r"\\.", re.DOTALL)
_BRACKET = re.compile(r"[][{}]")
_LONGEST_REASON = 160
_NULL = msgspec.Raw(b"null")


def command_in(message: str) -> Command:
    """The command in a Socket.IO event: its name, and an object."""
    check_size(message)
    parts = decode(message, list[msgspec.Raw], "The message")
    if not 1 <= len(parts) <= 2:
        raise BadRequest("A command is its name and one object.")
    name = decode(parts[0], str, "The command's name")
    if name not in COMMANDS:
        raise BadRequest(f"There is no command {quoted(name)}.")
    fields = "{}" if len(parts) == 1 or parts[1] == _NULL else parts[1]
    return decode(fields, COMMANDS[name], f"The {name} command")


def check_size(json: str) -> None:
    if len(json) > limits.MESSAGE_BYTES // 4 and len(json.encode()) > limits.MESSAGE_BYTES:
        raise BadRequest(f"A message can be at most {limits.MESSAGE_BYTES // 1024} KB.")
    if json.count("[") + json.count("{") > limits.NESTING:
        outside_strings = "".join(_ESCAPE.sub("", json).split('"')[::2])
        depths = accumulate(1 if bracket in "[{" else -1 for bracket in _BRACKET.findall(outside_strings))
        if max(depths, default=0) > limits.NESTING:
            raise BadRequest(f"A message can be nested at most {limits.NESTING} deep.")


def decode(json: str | msgspec.Raw, shape: type[T], what: str) -> T:
    try:
        decoded: T = _decoder(shape).decode(json)  # type: ignore[arg-type]
    except msgspec.DecodeError as error:
        reason = harmless(str(error)).replace("`$.", "`").replace(" - at ", " at ").replace(" enum ", " ")
        raise BadRequest(f"{what} is malformed. {reason[:_LONGEST_REASON]}.") from None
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
        raise BadRequest(str(error)) from None
