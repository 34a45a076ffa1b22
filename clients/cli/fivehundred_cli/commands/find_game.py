"""Finds a finished game, given a file, an id or a link, and connects to where it was played."""

import os
import re
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from urllib.parse import quote

from fivehundred import Game, replay
from fivehundred_client import Json, Unreachable
from fivehundred_words import m, sentences

from ..session.addresses import find_table, follow_link, normal_id
from ..session.choices import Choices
from ..session.connecting import open_session
from ..session.identity import Identity
from ..session.session import Session
from ..words.language import text_of
from .record_file import RecordedGame, checked_record, read_record
from .solo import solo_session
from .solo_archive import solo_record

_ID = re.compile(r"\W*(?:[a-z0-9][ -]?){9}[a-z0-9]\W*", re.IGNORECASE)
_LINK = re.compile(r"://|[^./~][^/]*[.:][^/]+/[gt]/|^localhost/[gt]/")


def is_file(typed: str) -> bool:
    """A file of that name comes first, and so does anything that is neither an id nor a link."""
    return os.path.lexists(typed) or not (_LINK.search(typed) or (_ID.fullmatch(typed) and "/" not in typed))


async def find_game(choices: Choices, typed: str, check: Callable[[Json], Game] = replay) -> RecordedGame:
    if is_file(typed):
        return checked_record(read_record(Path(typed)), check)
    return checked_record(await fetch_record(choices, typed), check)


async def fetch_record(choices: Choices, typed: str) -> Json:
    """A link's record from its server; an id's from the solo games, or else from the chosen server."""
    server, table = find_table(typed)
    if server is None and (record := await solo_record(normal_id(table))):
        return record
    me = await Identity.find(follow_link(choices, typed)[0])
    try:
        return await me.look_up(f"/api/games/{quote(normal_id(table) or table, safe='')}")
    except Unreachable as error:
        if server:
            raise
        raise Unreachable(text_of(sentences(str(error), m.history.not_solo_either(game=table)))) from None


async def session_of(choices: Choices, typed: str, table: str) -> AbstractAsyncContextManager[Session]:
    """`typed` is the file, id or link that named the game, and `table` is its id."""
    server = None if is_file(typed) else find_table(typed)[0]
    if server is None and await solo_record(normal_id(table)):
        return solo_session(choices)
    return open_session(choices.updated(server)._replace(rules=None))
