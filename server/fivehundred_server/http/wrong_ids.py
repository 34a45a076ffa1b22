"""A limit on wrong table ids from one address, since the id of a private table is its secret."""

from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from ..protocol.ids import tidy_table_id
from ..protocol.refusals import UnknownTable, UnknownTournament
from ..quotas import Quotas
from .addresses import ADDRESS


@contextmanager
def limit_wrong_ids(request: web.Request, quotas: Quotas, part: str = "table") -> Iterator[str]:
    """Give the id in the path. If the block finds nothing of that id, count that against the address."""
    quotas.address_guesses.check(request[ADDRESS])
    try:
        yield tidy_table_id(request.match_info[part])
    except (UnknownTable, UnknownTournament):
        quotas.address_guesses.spend(request[ADDRESS])
        raise
