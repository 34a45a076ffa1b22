"""The messages between a server and its workers, as pickles.

Pickle is safe here because both ends are our own code, on private pipes.
"""

import pickle
from typing import IO, Any, NamedTuple

from fivehundred import Knowledge, Move
from fivehundred.question import Question
from fivehundred.records.review import Decision
from fivehundred_words import Message

COACH = "coach"  # The argument of a worker that is started for reviews.


class MoveRequest(NamedTuple):
    knowledge: Knowledge
    seconds: float
    to_win: bool


class ReviewRequest(NamedTuple):
    record: dict[str, Any]
    number: int
    judged: list[Decision]


class FirstLookRequest(NamedTuple):
    record: dict[str, Any]
    number: int
    user: str


Request = MoveRequest | ReviewRequest | FirstLookRequest | Question


class Advice(NamedTuple):
    move: Move
    reason: Message


class Failure(NamedTuple):
    fields: dict[str, object]  # For the log.


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
