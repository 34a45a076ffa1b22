"""A game of a match, as a record."""

from collections.abc import Sequence
from hashlib import sha256

from ... import shuffle
from ...game import Game
from ...records.json_fields import Json
from ...records.record import to_record
from ...records.verification import checksums


def record_of(game: Game, names: Sequence[str], seed: int, number: int) -> Json:
    """`names` are by seat. A game that did not reach its end is recorded as abandoned."""
    players = [
        {"id": seat.lower(), "name": f"{seat} ({name})", "bot": True}
        for seat, name in zip(game.rules.variant.seat_names, names, strict=True)
    ]
    record = to_record(game if game.outcome else game.abandon(), id=f"arena-{number + 1}", players=players)
    # The deals come from the seed, so they are all set, as a host's are, and the secret deals none.
    secret = sha256(f"{seed} {number}".encode()).hexdigest()
    return record | {
        "arena": {"seed": seed, "game": number + 1},
        "set": True,
        "shuffle": {
            "version": shuffle.VERSION,
            "commitment": shuffle.commitment_to(secret),
            "secret": secret,
            "entropy": [None] * len(names),
            "set_hands": len(record["hands"]),
        },
        "checksums": [checksums(hand) for hand in record["hands"]],
    }
