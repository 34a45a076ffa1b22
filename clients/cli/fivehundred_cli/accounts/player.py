"""A player's own account."""

import getpass
import sys
from collections.abc import Iterator
from functools import cache

from fivehundred_client import Refused, create_guest, sign_in

from ..choices import Choices
from ..errors import Problem
from ..keyboard import split_lines
from ..member import Member
from ..text import harmless

_MOST_PIPED = 4096


async def register(choices: Choices, username: str) -> None:
    member = await Member.find(choices)
    password = _new_password()
    if member.guest is None or (member.guest["user"].get("username") and choices.name is None):
        member = member.remember(await create_guest(member.url, username))
    answer = await member.ask("/api/me/account", {"username": username, "password": password})
    registered = member.known | answer
    member.profile.guests.pop(member.key)
    member.remember(registered)
    print(harmless(f"You are registered as {answer['user']['username']}."))


async def sign_in_here(choices: Choices, username: str) -> None:
    member = await Member.find(choices)
    signed = await sign_in(member.url, username, _password("Password: "))
    member.remember(signed)
    print(harmless(f"You are signed in as {signed['user']['username']}."))


async def sign_out(choices: Choices) -> None:
    member = await Member.find(choices)
    try:
        if not (await member.ask("/api/me"))["user"]["username"]:
            raise Problem("A guest could never sign in again. First: fivehundred account register USERNAME")
        await member.ask("/api/sessions/current", method="DELETE")
    except Refused as refusal:
        if refusal.code != "forbidden":  # Otherwise the token is dead already.
            raise
    member.forget()
    print("You are signed out.")


async def change_password(choices: Choices) -> None:
    member = await Member.find(choices)
    passwords = {"password": _password("Password now: "), "new_password": _new_password()}
    await member.ask("/api/me/password", passwords)
    print("Your password is changed, and your other devices are signed out.")


async def delete(choices: Choices) -> None:
    member = await Member.find(choices)
    user = (await member.ask("/api/me"))["user"]
    print(harmless(f"This deletes {user['name']} at {member.url} for good."), file=sys.stderr)
    if user["username"]:
        password = _password("Password: ")
    elif (password := _line("Type delete to go on: ")).strip().lower() != "delete":
        raise Problem("Nothing was deleted.")
    await member.ask("/api/me", {"password": password}, "DELETE")
    member.forget()
    print("Deleted.")


def _new_password() -> str:
    password = _password("New password: ")
    if sys.stdin.isatty() and _password("The same again: ") != password:
        raise Problem("The two passwords differ. Nothing was changed.")
    return password


def _password(prompt: str) -> str:
    return _line(prompt, hidden=True)


def _line(prompt: str, *, hidden: bool = False) -> str:
    try:
        if sys.stdin.isatty():
            return getpass.getpass(prompt) if hidden else input(prompt)
        return next(_piped_lines())
    except (EOFError, StopIteration):
        raise Problem(f"The input ended at “{prompt.strip()}”") from None


@cache
def _piped_lines() -> Iterator[str]:
    return split_lines([sys.stdin.buffer.read(_MOST_PIPED)])
