"""Connects to wherever a finished game was played: its server, or this computer's solo games."""

from contextlib import AbstractAsyncContextManager

from ..session.addresses import find_table, normal_id
from ..session.choices import Choices
from ..session.connecting import open_session
from ..session.session import Session
from .find_game import is_file
from .solo import solo_session
from .solo_archive import solo_record


async def session_of(choices: Choices, typed: str, table: str) -> AbstractAsyncContextManager[Session]:
    """`typed` is the file, id or link that named the game, and `table` is its id."""
    server = None if is_file(typed) else find_table(typed)[0]
    if server is None and await solo_record(normal_id(table)):
        return solo_session(choices)
    return open_session(choices.updated(server)._replace(rules=None))
