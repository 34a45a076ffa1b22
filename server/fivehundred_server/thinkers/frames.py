"""What passes between a server and its thinkers. Both ends are our own code, on private pipes."""

import pickle
from asyncio import StreamReader
from typing import Any, BinaryIO, NamedTuple

from fivehundred import Knowledge, Move

_HEAD = 4


class Position(NamedTuple):
    knowledge: Knowledge
    seconds: float


class PastHand(NamedTuple):
    record: dict[str, Any]
    number: int


class Advice(NamedTuple):
    move: Move
    reason: str


class Failure(NamedTuple):
    trace: str


def frame(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(_HEAD) + data


def read(pipe: BinaryIO) -> Any:
    """Raises `EOFError` once the other end has gone."""
    return pickle.loads(pipe.read(int.from_bytes(pipe.read(_HEAD))))


async def receive(pipe: StreamReader) -> Any:
    """Raises `EOFError` once the other end has gone."""
    return pickle.loads(await pipe.readexactly(int.from_bytes(await pipe.readexactly(_HEAD))))
