"""A finished table, as the game record that the archive keeps."""

from typing import Any

from msgspec.structs import asdict

from fivehundred import shuffle, to_record
from fivehundred.records.verification import checksums

from ...protocol.users import Person
from ..model.absence import absences, leaver
from ..model.table import Table


def record_of(table: Table) -> dict[str, Any]:
    assert table.over, "The record reveals the secret behind every deal."
    players, substitutes = table.holders[: len(table.seats)], table.holders[len(table.seats) :]
    absent = absences(table)

    def player(person: Person) -> dict[str, Any]:
        fields = asdict(person) | {"absence": absent.get(person.id)}
        return {name: value for name, value in fields.items() if value is not None}

    record = to_record(table.game, id=table.id, players=[player(person) for _, person in players])
    if fixture := table.fixture:
        record |= {"tournament": fixture.tournament, "round": fixture.round}
    if table.daily:
        record["daily"] = table.daily
    if table.practice:
        record["practice"] = True
    if table.stopped:
        record["stopped"] = True
    return record | {
        "substitutes": [{"seat": seat, **player(person)} for seat, person in substitutes],
        "levels": [seat.level if seat else None for seat in table.seats],
        "started_at": table.started_at,
        "finished_at": table.finished_at,
        "private": table.settings.private,
        "set": bool(table.set_deals),
        "rated": table.settings.rated,
        # Once one player has gone the game is spoilt, so nobody is blamed for going after them.
        "leavers": [] if (left := leaver(table)) is None else [left],
        "shuffle": _shuffle(table),
        "checksums": [checksums(hand) for hand in record["hands"]],
    }


def _shuffle(table: Table) -> dict[str, Any]:
    secrets = [*(secret for _, secret in table.earlier_secrets), table.secret]
    first, *later = ({"commitment": shuffle.commitment_to(each), "secret": each} for each in secrets)
    found = {
        "version": shuffle.VERSION,
        **first,
        "entropy": list(table.entropy),
        "set_hands": len(table.set_deals),
    }
    restores = [
        {"from_hand": done + 1, **new} for (done, _), new in zip(table.earlier_secrets, later, strict=True)
    ]
    return found | {"version": shuffle.RESTORED_VERSION, "restores": restores} if restores else found
