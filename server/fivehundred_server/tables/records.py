"""A finished table, as the game record that the archive keeps."""

from typing import Any

from msgspec.structs import asdict

from fivehundred import to_record
from fivehundred.seats import SEATS

from .table import Table


def record_of(table: Table) -> dict[str, Any]:
    players, substitutes = table.holders[: len(SEATS)], table.holders[len(SEATS) :]
    return to_record(table.game, id=table.id, players=[asdict(person) for _, person in players]) | {
        "substitutes": [{"seat": seat, **asdict(person)} for seat, person in substitutes],
        "started_at": table.started_at,
        "finished_at": table.finished_at,
        "private": table.settings.private,
        "set": bool(table.set_deals),
    }
