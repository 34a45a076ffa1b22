"""The levels of bot, which the server publishes."""

from fivehundred_client import Client, Json

from ..errors import Problem
from ..words.text import listed


async def published_levels(client: Client) -> list[Json]:
    return list((await client.get("/api/rules"))["levels"])


def read_level(typed: str, levels: list[Json]) -> str:
    return one_of(typed, [level["name"] for level in levels])


def one_of(typed: str, names: list[str]) -> str:
    if (name := typed.strip().casefold()) not in names:
        raise Problem(f"There is no level of bot “{typed[:40]}”. Choose {listed(names, 'or')}.")
    return name
