"""`fivehundred account`: a player's own account."""

import sys
from typing import Annotated, cast

import typer

import fivehundred_client
from fivehundred_client.protocol import SignedIn
from fivehundred_client.web import check_safe_for_passwords
from fivehundred_words import m

from ..console.help_pages import h
from ..console.keyboard import ask
from ..console.output import print_lines
from ..errors import Problem
from ..options import command
from ..session.choices import Choices
from ..session.connecting import Identity
from ..words.language import is_typed, language, t

account = typer.Typer(no_args_is_help=True)

Username = Annotated[str, typer.Argument(metavar="USERNAME")]


@account.command(help=h.command.register())
@command("server", "name", "code")
async def register(choices: Choices, username: Username) -> None:
    me = await _where_passwords_are_safe(choices)
    password = _new_password()
    if me.guest is None or (me.guest["user"].get("username") and choices.name is None):
        me = me.remember(await me.new_guest(username))
    answer = await me.request("/api/me/account", {"username": username, "password": password})
    me.remember(cast(SignedIn, {**me.profile.guests.pop(me.key), **answer}))
    print_lines(t.account.registered_as(name=answer["user"]["username"]))


@account.command(help=h.command.sign_in())
@command("server", "name")
async def sign_in(
    choices: Choices,
    username: Username,
    separate: Annotated[bool, typer.Option("--separate", help=h.command.separate())] = False,
) -> None:
    me = await _where_passwords_are_safe(choices)
    guest = None if separate or not me.guest or me.guest["user"].get("username") else me.guest
    if guest and not await me.is_known(guest):
        guest = None  # Another server's, which may come back.
    # People share computers, and this cannot be undone.
    if guest and sys.stdin.isatty():
        guest = guest if is_typed(ask(t.account.ask_were_you(name=me.name)), m.typed_command.yes()) else None
    password, token = ask(t.account.ask_password(), hidden=True), guest["token"] if guest else None
    signed = await fivehundred_client.sign_in(
        me.url, username, password, guest_token=token, language=language()
    )
    if merged := guest is not None and not await me.is_known(guest):
        me.forget()
    me.remember(cast(SignedIn, signed))
    print_lines(t.account.signed_in_as(name=signed["user"]["username"], guest=me.name if merged else None))


@account.command(help=h.command.sign_out())
@command("server", "name")
async def sign_out(choices: Choices) -> None:
    me = await Identity.find(choices)
    is_live = await me.is_known(me.known)
    user = (await me.request("/api/me"))["user"] if is_live else me.known["user"]
    if not user.get("username"):
        raise Problem(t.account.guest_cannot_sign_out())
    if is_live:
        await me.request("/api/sessions/current", method="DELETE")
    me.forget()
    print(t.account.signed_out())


@account.command(help=h.command.password())
@command("server", "name")
async def password(choices: Choices) -> None:
    me = await _where_passwords_are_safe(choices)
    now = ask(t.account.ask_password_now(), hidden=True)
    await me.request("/api/me/password", {"password": now, "new_password": _new_password()})
    print(t.account.password_changed())


@account.command(help=h.command.delete())
@command("server", "name")
async def delete(choices: Choices) -> None:
    me, proof = await Identity.find(choices), {}
    user = (await me.request("/api/me"))["user"]
    print_lines(t.account.about_to_delete(name=user["name"], url=me.url), file=sys.stderr)
    if user["username"]:
        await check_safe_for_passwords(me.url, language=language())
        proof["password"] = ask(t.account.ask_password(), hidden=True)
    elif not is_typed(ask(t.account.ask_delete()), m.typed_lobby.delete()):
        raise Problem(t.account.not_deleted())
    await me.request("/api/me", proof, "DELETE")
    me.forget()
    print(t.account.deleted())


async def _where_passwords_are_safe(choices: Choices) -> Identity:
    me = await Identity.find(choices)
    await check_safe_for_passwords(me.url, language=language())
    return me


def _new_password() -> str:
    password = ask(t.account.ask_new_password(), hidden=True)
    if sys.stdin.isatty() and ask(t.account.ask_again(), hidden=True) != password:
        raise Problem(t.account.passwords_differ())
    return password
