"""Starting a private game with bots, and the remembered level of the opponents."""

from collections.abc import Mapping

from fivehundred_client import Client
from fivehundred_client.protocol import Catalogue

from ..updates import partners_of
from ..words.language import t
from ..words.parsing import read_level
from .profile import Profile
from .session import Session

PARTNER = "expert"


def opponents_level(profile: Profile, catalogue: Catalogue) -> str:
    """The level that was chosen, if this server has it, or else the server's usual one."""
    levels = catalogue["levels"]
    chosen = [level for level in levels if level["name"] == profile.opponents]
    return next(iter(chosen or (level for level in levels if level["default"])))["name"]


async def choose_opponents(session: Session, typed: str | None) -> str:
    """Remember a level as it was typed. Gives the level that holds now."""
    if typed:
        session.profile.keep(opponents=read_level(typed, await session.level_names()))
    return opponents_level(session.profile, await session.catalogue())


async def play_now(session: Session, players: int | None = None) -> str:
    settings = {"name": t.lobby.with_the_bots(), **await session.choose_rules(None, players)}
    return await start_with_bots(session.client, settings, opponents=await choose_opponents(session, None))


async def start_with_bots(
    client: Client, settings: Mapping[str, object], *, opponents: str, partner: str = PARTNER
) -> str:
    table: str = (await client.send("table.create", private=True, turn_seconds=0, **settings))["table"]
    await client.send("table.watch", table=table)
    view = client.tables[table]["view"]
    seat = len(view["seats"]) // 2  # South, or the nearest to it.
    # The player sits last, so that plain mode does not announce each bot.
    for other in range(len(view["seats"])):
        if other != seat:
            level = partner if other in partners_of(view, seat) else opponents
            await client.send("table.add_bot", table=table, seat=other, level=level)
    await client.send("table.join", table=table, seat=seat)
    await client.send("table.ready", table=table)
    return table
