"""What becomes of an unfinished game that comes out of a backup.

It may have gone on afterwards, so its secret may be known, and so may every card of the hand in play.
"""

from msgspec.structs import replace

from fivehundred import Game
from fivehundred.game import with_result
from fivehundred.shuffle import commitment_to

from ...protocol import limits
from ...protocol.ids import new_secret
from .. import entries as e
from . import seats
from .table import Table


def restore(table: Table) -> e.Change:
    """Go on from the score, with a new secret."""
    if len(table.game.sheet) >= limits.DEALS_IN_A_GAME:
        return e.Abandoned(by_operator=True)
    secret = new_secret()
    return e.Restored(secret, renewed(table, secret).next_deal if table.started else None)


def renewed(table: Table, secret: str) -> Table:
    """The table with the new secret, and without the hand in play."""
    game, done = Game(table.game.rules), len(table.game.sheet)
    for line in table.game.sheet:
        game = with_result(game, *line)
    for number, seat in table.people.items():
        seen = (done, 0) if seat.present else min(seat.seen, (done, 0))
        table = seats.edit(table, number, present=False, seen=seen, missed_restore=True)
    return replace(
        # Before the start there is still time for the players' randomness to follow the commitment.
        table if table.started else seats.nobody_ready(table),
        game=game,
        secret=secret,
        commitment=commitment_to(secret),
        earlier_secrets=(*table.earlier_secrets, (done, table.secret)),
    )
