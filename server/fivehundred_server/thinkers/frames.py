"""The messages between a server and its thinkers, as length-prefixed pickles.

Pickle is safe here because both ends are our own code, on private pipes.
"""

import pickle
from asyncio import StreamReader
from typing import Any, BinaryIO, NamedTuple

from fivehundred import Knowledge, Move

_LENGTH_BYTES = 4


class MoveRequest(NamedTuple):
    knowledge: Knowledge
    seconds: float


class ReviewRequest(NamedTuple):
    record: dict[str, Any]
    number: int


class Advice(NamedTuple):
    move: Move
    reason: str


class Failure(NamedTuple):
    trace: str


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_LENGTH_BYTES) + data


def read(pipe: BinaryIO) -> Any:
    """Read one message, blocking. Raises `EOFError` once the other end has gone."""
    return pickle.loads(pipe.read(int.from_bytes(pipe.read(_LENGTH_BYTES))))


async def receive(pipe: StreamReader) -> Any:
    """Await one message. Raises `EOFError` once the other end has gone."""
    return pickle.loads(await pipe.readexactly(int.from_bytes(await pipe.readexactly(_LENGTH_BYTES))))
