"""The finished solo games on this computer. They can be read while another is being played."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from fivehundred_client import Json, protocol

from ..errors import Problem
from ..session.identity import choose_name, guest_key
from ..session.profile import Profile, home
from ..words.language import t, text_of

if TYPE_CHECKING:
    from fivehundred_server.admin.offline import OfflineArchive

# The port changes each time, so the player is remembered under this and not under a URL.
SOLO_KEY = "solo"
_PAGE = 20


class SoloHistory(NamedTuple):
    profile: protocol.Profile
    lost: protocol.PointsLost
    page: protocol.PastGames


def solo_directory() -> Path:
    return home() / "solo"


async def solo_history(name: str | None, before: str | None = None) -> SoloHistory | None:
    """As a server would give it, if this name has begun a solo game."""
    profile = Profile.load()
    guest = profile.guests.get(guest_key(SOLO_KEY, choose_name(name, profile, SOLO_KEY)))
    if not (guest and solo_directory().is_dir()):
        return None
    async with _archive() as archive:
        found = await archive.history_of(guest["user"]["id"], guest["user"]["name"], before, _PAGE)
    return SoloHistory(*msgspec.to_builtins(found, enc_hook=text_of))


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
        problem = error.message if isinstance(error, Refusal) else str(error)
        raise Problem(t.history.solo_unreadable(problem=problem)) from None
