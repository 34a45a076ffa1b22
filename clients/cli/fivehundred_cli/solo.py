"""A game with three bots, on a server of the player's own that lasts as long as the command."""

import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fivehundred_server.config import Config, StartupError
from fivehundred_server.server import running

from .choices import Choices
from .errors import Problem
from .house_rules import choose_rules, chosen_rules
from .identity import choose_name, signed_in
from .online import resume_seat
from .profile import Profile, home
from .screens import show
from .sitting import Sitting

# The port changes each time, so the player is remembered under this and not under a URL.
_SERVER_KEY = "solo"
_SOUTH = 2


@asynccontextmanager
async def private_server(data_dir: Path) -> AsyncIterator[str]:
    """The URL of a server in this process, which only this computer can reach."""
    # Its log would write over the table.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        async with running(Config(port=0, data_dir=data_dir, rate_limits=False)) as server:
            yield server.url
    except StartupError as error:
        raise Problem(str(error)) from None


async def play_solo(choices: Choices, pace: str, new: bool) -> None:
    profile = Profile.load()
    name = await choose_name(choices.name, profile, _SERVER_KEY)
    async with (
        private_server(home() / "solo") as url,
        signed_in(url, _SERVER_KEY, name, profile) as (client, user),
    ):
        profile.name = name
        profile.save()
        sitting = Sitting(client, user, profile, url, lambda _: None)
        await choose_rules(sitting, choices.rules)
        if new:
            for row in (await client.send("table.mine"))["tables"]:
                await client.send("table.leave", table=row["table"])
        table = await resume_seat(sitting)
        if table and choices.rules is not None:
            print("Your unfinished game keeps its rules. Add --new to start another.", file=sys.stderr)
        table = table or await _new_table(sitting, pace)
        if client.tables[table]["view"]["phase"] == "waiting":
            await client.send("table.fill", table=table)
            await client.send("table.ready", table=table)
        await show(sitting, table, plain=choices.plain)


async def _new_table(sitting: Sitting, pace: str) -> str:
    settings = {"name": "Solo", "private": True, "turn_seconds": 0, "pace": pace, **chosen_rules(sitting)}
    table: str = (await sitting.client.send("table.create", **settings))["table"]
    await sitting.client.send("table.join", table=table, seat=_SOUTH)
    return table
