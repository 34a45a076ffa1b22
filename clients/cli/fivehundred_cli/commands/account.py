"""`fivehundred account`: a player's own account."""

import getpass
import sys
from collections.abc import Iterator
from functools import cache
from typing import Annotated, cast

import typer

import fivehundred_client
from fivehundred_client.protocol import SignedIn
from fivehundred_client.web import check_safe_for_passwords

from ..errors import Problem
from ..options import Code, Name, Server, run
from ..session.choices import Choices
from ..session.http_user import HttpUser
from ..session.identity import is_known, new_guest
from ..words.language import language
from ..words.text import harmless

_MOST_PIPED = 4096

account = typer.Typer(no_args_is_help=True)

Username = Annotated[str, typer.Argument(metavar="USERNAME")]


@account.command()
def register(
    context: typer.Context, username: Username, server: Server = None, name: Name = None, code: Code = None
) -> None:
    """Add a username and password to the guest that you are. Your games stay yours."""
    run(_register(context.obj.updated(server, name, code=code), username))


@account.command()
def sign_in(
    context: typer.Context,
    username: Username,
    server: Server = None,
    name: Name = None,
    separate: Annotated[
        bool, typer.Option("--separate", help="Leave the guest's games with the guest.")
    ] = False,
) -> None:
    """Sign in on this computer. The account takes over the games and seats of the guest that you were."""
    run(_sign_in(context.obj.updated(server, name), username, separate))


@account.command()
def sign_out(context: typer.Context, server: Server = None, name: Name = None) -> None:
    """Sign out on this computer."""
    run(_sign_out(context.obj.updated(server, name)))


@account.command()
def password(context: typer.Context, server: Server = None, name: Name = None) -> None:
    """Change your password, and sign out everywhere else."""
    run(_change_password(context.obj.updated(server, name)))


@account.command()
def delete(context: typer.Context, server: Server = None, name: Name = None) -> None:
    """Delete your account for good. Others keep the games that you played with them."""
    run(_delete(context.obj.updated(server, name)))


async def _register(choices: Choices, username: str) -> None:
    me = await HttpUser.find(choices)
    await check_safe_for_passwords(me.url, language=language())
    password = _new_password()
    if me.guest is None or (me.guest["user"].get("username") and choices.name is None):
        me = me.remember(await new_guest(me.url, username, choices.code))
    answer = await me.request("/api/me/account", {"username": username, "password": password})
    registered = cast(SignedIn, {**me.known, **answer})
    me.profile.guests.pop(me.key)
    me.remember(registered)
    print(harmless(f"You are registered as {answer['user']['username']}."))


async def _sign_in(choices: Choices, username: str, separate: bool) -> None:
    me = await HttpUser.find(choices)
    await check_safe_for_passwords(me.url, language=language())
    guest = None if separate or not me.guest or me.guest["user"].get("username") else me.guest
    if guest and not await is_known(me.url, guest):
        guest = None  # Another server's, which may come back.
    # People share computers, and this cannot be undone.
    if guest and sys.stdin.isatty():
        question = harmless(f"Were you playing as {me.name}? Their games and seats become yours. [y/n] ")
        guest = guest if _line(question).strip().lower() in ("y", "yes") else None
    password, token = _password("Password: "), guest["token"] if guest else None
    signed = cast(
        SignedIn,
        await fivehundred_client.sign_in(me.url, username, password, guest_token=token, language=language()),
    )
    merged = guest is not None and not await is_known(me.url, guest)
    if merged:
        me.forget()
    me.remember(signed)
    kept = f" You keep the games and seats that you had as {me.name}." * merged
    print(harmless(f"You are signed in as {signed['user']['username']}.{kept}"))


async def _sign_out(choices: Choices) -> None:
    me = await HttpUser.find(choices)
    is_live = await is_known(me.url, me.known)
    user = (await me.request("/api/me"))["user"] if is_live else me.known["user"]
    if not user.get("username"):
        raise Problem("A guest could never sign in again. First: fivehundred account register USERNAME")
    if is_live:
        await me.request("/api/sessions/current", method="DELETE")
    me.forget()
    print("You are signed out.")


async def _change_password(choices: Choices) -> None:
    me = await HttpUser.find(choices)
    await check_safe_for_passwords(me.url, language=language())
    passwords = {"password": _password("Password now: "), "new_password": _new_password()}
    await me.request("/api/me/password", passwords)
    print("Your password is changed, and your other devices are signed out.")


async def _delete(choices: Choices) -> None:
    me = await HttpUser.find(choices)
    user = (await me.request("/api/me"))["user"]
    print(harmless(f"This deletes {user['name']} at {me.url} for good."), file=sys.stderr)
    if user["username"]:
        await check_safe_for_passwords(me.url, language=language())
    elif _line("Type delete to go on: ").strip().lower() != "delete":
        raise Problem("Nothing was deleted.")
    await me.request("/api/me", {"password": _password("Password: ")} if user["username"] else {}, "DELETE")
    me.forget()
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
    except UnicodeDecodeError:
        raise Problem("The input must be UTF-8.") from None


@cache
def _piped_lines() -> Iterator[str]:
    return (line.decode("utf-8-sig") for line in sys.stdin.buffer.read(_MOST_PIPED).splitlines())
