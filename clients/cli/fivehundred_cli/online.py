"""The commands that go to a running server."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from fivehundred_client import Client, Json, Refused, Unreachable

from .addresses import find_table, is_this_computer, same_server_key, server_url
from .choices import DEFAULT_SERVER, Choices
from .errors import Problem
from .house_rules import choose_rules, chosen_rules
from .identity import choose_name, signed_in
from .plain.wording import describe_row
from .profile import Profile
from .screens import show
from .sitting import Sitting
from .text import harmless


async def lobby(choices: Choices) -> None:
    async with _sitting(choices) as sitting:
        await show(sitting, await resume_seat(sitting), plain=choices.plain)


async def quick(choices: Choices) -> None:
    async with _sitting(choices) as sitting:
        answer = await sitting.client.send("table.quick", **chosen_rules(sitting))
        await show(sitting, answer["table"], plain=choices.plain)


async def create(choices: Choices, settings: Json) -> None:
    async with _sitting(choices) as sitting:
        table = (await sitting.client.send("table.create", **chosen_rules(sitting) | settings))["table"]
        await sitting.client.send("table.join", table=table)
        await show(sitting, table, plain=choices.plain)


async def visit(choices: Choices, command: str, typed: str, fields: Json) -> None:
    """Join or watch the table that an id or a link names."""
    server, table = find_table(typed)
    async with _sitting(choices._replace(server=server or choices.server)) as sitting:
        try:
            await sitting.client.send(command, table=table, **fields)
        except Refused as refusal:
            if refusal.code == "seat_taken" and not fields:
                raise Problem(f"{refusal.message} To look on: fivehundred watch {typed}") from None
            raise
        # The server's spelling of the id, which may differ from what was typed.
        await show(sitting, next(iter(sitting.client.tables), table), plain=choices.plain)


async def list_tables(choices: Choices) -> None:
    async with _sitting(choices, playing=False) as sitting:
        mine = (await sitting.client.send("table.mine"))["tables"]
        public = (await sitting.client.send("lobby.watch"))["tables"]
    rows = {row["table"]: row for row in mine + public}
    for row in rows.values():
        print(harmless(describe_row(row)))
    if not rows:
        print("No tables yet. To make one: fivehundred create")


async def resume_seat(sitting: Sitting) -> str | None:
    """Watch the table at which the user sits, a game in progress before one that has not begun."""
    rows = (await sitting.client.send("table.mine"))["tables"]
    for row in sorted(rows, key=lambda row: row["status"] != "playing"):
        # A host is listed without sitting.
        if any(seat and seat["name"] == sitting.user["name"] for seat in row["seats"]):
            await sitting.client.send("table.watch", table=row["table"])
            return str(row["table"])
    return None


async def invite_url(client: Client) -> str | None:
    """An address at which others can reach the server: the one that worked from here, or else its own."""
    return (await client.get("/api/server"))["invite_url"] if is_this_computer(client.url) else client.url


@asynccontextmanager
async def _sitting(choices: Choices, *, playing: bool = True) -> AsyncIterator[Sitting]:
    url, profile = server_url(choices.server), Profile.load()
    server_key = same_server_key(url)
    name = await choose_name(choices.name, profile, server_key, ask=playing)
    async with AsyncExitStack() as stack:
        try:
            client, user = await stack.enter_async_context(signed_in(url, server_key, name, profile))
        except Unreachable as error:
            if url != DEFAULT_SERVER:
                raise
            ways = (
                "Start one with `fivehundred serve`, name another with --server, or try `fivehundred solo`."
            )
            raise Problem(f"{error} {ways}") from None
        if playing and profile.name != name:
            profile.name = name
            profile.save()
        reach = await invite_url(client) if playing else None
        sitting = Sitting(client, user, profile, url, lambda table: f"{reach or url}/t/{table}", bool(reach))
        await choose_rules(sitting, choices.rules)
        yield sitting
