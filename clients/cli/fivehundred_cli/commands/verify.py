"""`fivehundred verify`."""

import typer

import fivehundred
from fivehundred_client.fairness import COMMITMENT

from ..options import FinishedGame, Name, Server, run
from ..session.choices import Choices
from ..words.text import counted
from .find_game import find_game


def verify(context: typer.Context, file: FinishedGame, server: Server = None, name: Name = None) -> None:
    """Check a record's commitment, deals, moves and score."""
    run(_verify(context.obj.updated(server, name), file))


async def _verify(choices: Choices, typed: str) -> None:
    record, game = recorded = await find_game(choices, typed, fivehundred.verify)
    hands, shuffle = len(record["hands"]), record["shuffle"]
    chosen = max(0, min(hands, shuffle["set_hands"]))
    print(f"The secret fits the commitment {shuffle['commitment']}.")
    print(COMMITMENT)
    dealers = ", each with its dealer" * (chosen < hands)
    print(f"Deals that follow from it: {hands - chosen} of {hands}{dealers}.")
    if chosen:
        print(
            f"The host chose the first {counted(chosen, 'deal')}. Nothing vouches for those cards or dealers."
        )
    added = [each is not None for each in shuffle["entropy"]]
    print(f"Seats that added randomness: {sum(added)} of {len(added)}.")
    print(f"Every move is legal, and the score is right: {' to '.join(map(str, game.scores))}.")
    if correction := recorded.correction:
        print(correction[1])
    print("A record is not signed: this holds for your game only if you were shown that commitment.")
