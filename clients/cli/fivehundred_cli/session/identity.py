"""Chooses the player's name and connects as them: one guest for each name on each server."""

import getpass
import sys
import unicodedata
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from fivehundred_client import Client, Refused, create_guest
from fivehundred_client.protocol import (
    Me,
    Person,
    SignedIn,
)
from fivehundred_client.web import request

from ..console.keyboard import read_one_line
from ..console.streams import at_a_terminal
from ..errors import Problem
from ..words.language import language
from ..words.text import harmless
from .profile import Profile
from .session import PROTOCOL

_NOT_LET_IN = ("forbidden", "invitation_needed")


async def choose_name(given: str | None, profile: Profile, server_key: str, *, ask: bool = True) -> str:
    """The name given, else the one last used here or anywhere, else one that is asked for or guessed."""
    if given is not None:
        if not (name := _tidy(given)):
            raise Problem("A name cannot be blank.")
        return name
    known = [guest for key, guest in profile.guests.items() if key.startswith(f"{server_key} ")]
    if profile.name and (not known or guest_key(server_key, profile.name) in profile.guests):
        return profile.name
    if known:
        return known[-1]["user"]["name"]
    guess = _login_name()
    if ask and at_a_terminal():
        print(f"What is your name? [{guess}] ", end="", flush=True)
        return _tidy(await read_one_line()) or guess
    return guess


@asynccontextmanager
async def signed_in(
    url: str, server_key: str, name: str, profile: Profile, code: str | None = None
) -> AsyncIterator[tuple[Client, Person]]:
    """A connected client and its user."""
    key = guest_key(server_key, name)
    await recall(url, key, profile)
    client = await _resume(url, profile.guests[key]) if key in profile.guests else None
    if client is None:
        await become_guest(url, key, name, profile, code)
        client = Client(
            url, profile.guests[key]["token"], protocol=PROTOCOL, language=language(), prompts=True
        )
        await client.connect()
    try:
        # Asked afresh, as a name can change on another device.
        yield client, cast(Me, await client.get("/api/me"))["user"]
    finally:
        await client.close()


async def become_guest(url: str, key: str, name: str, profile: Profile, code: str | None) -> None:
    try:
        profile.put_guest(key, await new_guest(url, name, code))
    except Refused as refusal:
        if refusal.code == "name_taken":
            raise Problem(f"{refusal.message} To sign in: fivehundred account sign-in") from None
        raise
    profile.save()


async def recall(url: str, key: str, profile: Profile) -> None:
    """Go back to a user who was set aside, if the server knows them and not the present one."""
    earlier = profile.set_aside.get(key)
    if not earlier or (key in profile.guests and await is_known(url, profile.guests[key])):
        return
    for guest in earlier:
        if await is_known(url, guest):
            profile.put_guest(key, guest)
            profile.save()
            return


async def is_known(url: str, guest: SignedIn) -> bool:
    try:
        await request(url, "/api/me", token=guest["token"], language=language())
    except Refused as refusal:
        if refusal.code not in _NOT_LET_IN:
            raise
        return False
    return True


async def new_guest(url: str, name: str, code: str | None) -> SignedIn:
    """Make a guest. At a terminal, a members-only server's code is asked for until it is right."""
    while True:
        try:
            return cast(
                SignedIn, await create_guest(url, name, code=code and code.strip(), language=language())
            )
        except Refused as refusal:
            if refusal.code != "invitation_needed":
                raise
            if at_a_terminal():
                print(harmless(refusal.message), "Invitation code: ", sep="\n", end="", flush=True)
                if code := _tidy(await read_one_line()):
                    continue
            ways = "Put --code CODE before the command, or run: fivehundred account sign-in USERNAME"
            raise Problem(f"{refusal.message} {ways}") from None


async def _resume(url: str, guest: SignedIn) -> Client | None:
    client = Client(url, guest["token"], protocol=PROTOCOL, language=language(), prompts=True)
    try:
        await client.connect()
    except Refused as refusal:
        if refusal.code not in _NOT_LET_IN:
            raise
        if guest["user"].get("username"):
            raise Problem(f"{refusal.message} To sign in again: fivehundred account sign-in") from None
        print("This server no longer knows you, so you start as a new guest.", file=sys.stderr)
        return None
    return client


def guest_key(server_key: str, name: str) -> str:
    return f"{server_key} {unicodedata.normalize('NFKC', name).casefold()}"


def _tidy(name: str) -> str:
    return " ".join(harmless(name).split())


def _login_name() -> str:
    try:
        return _tidy(getpass.getuser())[:40].capitalize() or "Player"
    except (OSError, KeyError, ImportError):
        return "Player"
