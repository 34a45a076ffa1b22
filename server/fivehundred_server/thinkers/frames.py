"""The messages between a server and its thinkers, as length-prefixed pickles.

Pickle is safe here because both ends are our own code, on private pipes.
"""

import pickle
from typing import IO, Any, NamedTuple

from fivehundred import Knowledge, Move

_LENGTH_BYTES = 4


class MoveRequest(NamedTuple):
    knowledge: Knowledge
    seconds: float
    to_win: bool


class ReviewRequest(NamedTuple):
    record: dict[str, Any]
    number: int


class Advice(NamedTuple):
    move: Move
    reason: str


class Failure(NamedTuple):
    fields: dict[str, object]  # For the log.


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_LENGTH_BYTES) + data


def read(pipe: IO[bytes]) -> Any:
    """Read one message, blocking. Raises `EOFError` once the other end has gone."""
    return pickle.loads(pipe.read(int.from_bytes(pipe.read(_LENGTH_BYTES))))
