"""Table ids are secrets, so an address may guess at only so many."""

from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from ..protocol.ids import tidy_table_id
from ..protocol.refusals import UnknownTable
from ..quotas import Quotas
from .addresses import ADDRESS


@contextmanager
def guessing(request: web.Request, quotas: Quotas) -> Iterator[str]:
    """The table's id in the path. If the block finds no such table, that counts as a guess."""
    quotas.address_guesses.check(request[ADDRESS])
    try:
        yield tidy_table_id(request.match_info["table"])
    except UnknownTable:
        quotas.address_guesses.spend(request[ADDRESS])
        raise
