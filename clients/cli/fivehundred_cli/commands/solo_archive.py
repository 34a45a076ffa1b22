"""The finished solo games on this computer. They can be read while another is being played."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, cast

import msgspec

from fivehundred_client import Json
from fivehundred_client.protocol import PastGames, Person, PointsLost
from fivehundred_client.protocol import Profile as Statistics

from ..errors import Problem
from ..session.identity import choose_name, guest_key
from ..session.profile import Profile, home
from ..words.language import text_of

if TYPE_CHECKING:
    from fivehundred_server.admin.offline import OfflineArchive

# The port changes each time, so the player is remembered under this and not under a URL.
SOLO_KEY = "solo"
_PAGE = 20


def solo_directory() -> Path:
    return home() / "solo"


async def solo_player(name: str | None) -> Person | None:
    """Who this name is in solo games, if they have begun one."""
    profile = Profile.load()
    guest = profile.guests.get(guest_key(SOLO_KEY, await choose_name(name, profile, SOLO_KEY, ask=False)))
    return guest["user"] if guest and solo_directory().is_dir() else None


async def solo_history(player: Person, before: str | None = None) -> tuple[Statistics, PastGames]:
    """A player's statistics and a page of their games, as a server would give them."""
    from fivehundred_server.archive.shapes import Player

    async with _archive() as archive:
        statistics = await archive.history.profile(Player(player["id"], player["name"], False), own=True)
        page = await archive.history.games(player["id"], True, before, _PAGE)
    return cast(tuple[Statistics, PastGames], msgspec.json.decode(msgspec.json.encode((statistics, page))))


async def solo_points(player: Person) -> PointsLost:
    async with _archive() as archive:
        lost = await archive.points.lost_by(player["id"], own=True)
    return cast(PointsLost, msgspec.to_builtins(lost, enc_hook=text_of))


async def solo_record(table: str) -> Json | None:
    if not solo_directory().is_dir():
        return None
    async with _archive() as archive:
        return await archive.record(table)


@asynccontextmanager
async def _archive() -> AsyncIterator["OfflineArchive"]:
    # Late, so that those who have never played solo do not wait for SQLAlchemy.
    from fivehundred_server.admin.offline import open_archive
    from fivehundred_server.config import StartupError
    from fivehundred_server.protocol.refusals import Refusal

    try:
        async with open_archive(solo_directory()) as archive:
            yield archive
    except (StartupError, Refusal) as error:
        raise Problem(f"Cannot read your solo games: {error}") from None
