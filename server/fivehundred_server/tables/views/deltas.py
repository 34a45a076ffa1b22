"""An update as changes to what a connection last had."""

from functools import cache
from itertools import compress
from operator import ne
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, fields

from ...protocol import limits, updates
from ..entries import Moved
from ..model.deadlines import turn_deadline
from ..model.offers import open_to
from ..model.table import Table
from .view import cards_played, legal, trumps_in

# The new values, by path.
Patch = dict[str, Any]

_CARDS = [f"view.seats.{number}.cards" for number in range(limits.MOST_PLAYERS)]
_IN_TRICK = [f"view.trick.{place}" for place in range(limits.MOST_PLAYERS)]
_WON = [f"view.tricks.{side}" for side in range(limits.MOST_PLAYERS)]
_ALWAYS_SENT = object()


def of_plain_move(before: Table, change: Moved, table: Table) -> tuple[Patch, dict[int | None, Patch]] | None:
    """For an ordinary bid or card, which is most of a game: the view's patch, and by seat those of `you`.

    None for any other move, whose patches are found by `compare`. A test holds the two ways together.
    """
    was, hand, seat = before.game.hand, table.game.hand, change.seat
    if not (was and hand and hand.phase is was.phase and table.setup_seq == before.setup_seq):
        return None
    tricks, offers, to_act = hand.tricks, table.recent_offers, hand.to_act
    shows_more = hand.deal.piles or tricks.called or (tricks.terms and tricks.terms.shown != "never")
    if shows_more or change.discard or to_act is None or (offers and offers[-1][0] == before.turn):
        return None

    patch: Patch = {"view.turn": table.turn}
    movers: Patch = {"you.legal": legal(hand, to_act)}
    yours: dict[int | None, Patch] = {to_act: movers}
    if to_act != seat:
        patch["view.to_act"] = to_act
        movers = yours[seat] = {"you.legal": None}
    if table.turn_seconds:
        patch["view.deadline"] = turn_deadline(table)
    if table.settings.take_backs and not was.tricks.completed:  # They may have had no move to take back.
        movers["you.offers"] = open_to(table, seat)
    if not (play := change.play):
        patch[f"view.bids.{len(was.auction.calls)}"] = updates.SeatBid(seat, hand.auction.calls[-1].bid)
        return patch, yours

    movers["you.hand"] = held = hand.held[seat]
    patch[_CARDS[seat]] = len(held)
    if tricks.ranking.trumps and play.card in tricks.ranking.trump_cards:
        movers["you.trumps"] = trumps_in(held, tricks)
    if tricks.current:
        patch[_IN_TRICK[len(was.tricks.current)]] = updates.SeatCard(seat, play.card, play.suit)
    else:
        last = tricks.completed[-1]
        side = table.side_of(last.winner)
        patch["view.trick"], patch["view.last_trick"] = (), cards_played(last.plays)
        patch[_WON[side]] = tricks.won[side]
        if not was.tricks.completed or last.winner != was.tricks.completed[-1].winner:
            patch["view.last_winner"] = last.winner
    return patch, yours


def compare(name: str, old: Struct, new: Struct, patch: Patch, unset: list[str]) -> None:
    """Add the fields that differ. One that has come to hold its default is left out of a whole update."""
    were, are, paths = astuple(old), astuple(new), _paths(name, type(new))
    for (path, default), was, now in compress(zip(paths, were, are), map(ne, were, are)):  # noqa: B905
        if now is default:
            unset.append(path)
        elif path in ("view.bids", "view.trick") and now and now[:-1] == was:
            patch[f"{path}.{len(was)}"] = now[-1]
        elif path == "view.seats" and len(now) == len(was):
            for number in compress(range(len(now)), map(ne, was, now)):
                if was[number] and now[number] and was[number].id == now[number].id:
                    compare(f"{path}.{number}", was[number], now[number], patch, unset)
                else:
                    patch[f"{path}.{number}"] = now[number]
        else:
            patch[path] = now


@cache
def _paths(name: str, shape: type[Struct]) -> list[tuple[str, object]]:
    """Each field's path, and the value at which it is left out."""
    return [(f"{name}.{f.name}", _ALWAYS_SENT if f.required else f.default) for f in fields(shape)]
