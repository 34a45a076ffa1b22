"""An update as changes to what a connection last had. A bid or a card says directly what it changed."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Raw, Struct
from msgspec.json import decode, encode
from msgspec.structs import astuple, fields

from fivehundred import Bid, Play

from ...protocol import limits, updates
from ..model.changes import Change, Moved
from ..model.deadlines import turn_deadline
from ..model.table import Table
from .view import Parts, cards_played, is_plain_move, view

Values = dict[str, Any]

_CARDS = [f"view.seats.{number}.cards" for number in range(limits.MOST_PLAYERS)]
_IN_TRICK = [f"view.trick.{place}" for place in range(limits.MOST_PLAYERS)]
_WON = [f"view.tricks.{side}" for side in range(limits.MOST_PLAYERS)]
_ALWAYS_SENT = object()


class Own(Struct, frozen=True, gc=False):
    """The part of an update that differs from viewer to viewer. `rest` is the fields that follow, as JSON."""

    you: updates.You | None
    actions: bytes
    rest: bytes

    def whole(self) -> bytes:
        return b',"you":%b,"actions":%b%b}' % (encode(self.you), self.actions, self.rest)


class Delta:
    """One update's changes to the view, encoded once for all who ask for deltas."""

    __slots__ = ("_opened", "_plain", "_unset")

    def __init__(
        self, before: Table, change: Change, table: Table, events: list[updates.Event], now: int, parts: Parts
    ) -> None:
        self._unset: list[str] = []
        if is_plain_move(before, change, table):
            values = _of_plain_move(before, change, table)
        else:
            values = _of_any_change(before, change, table, parts, self._unset)
        json = encode(updates.PublicDelta(table.id, table.seq, now, events, values))
        self._opened = json[:-2] + b"," if values else json[:-2]
        self._plain = b'%b,"unset":%b}' % (json[:-1], encode(self._unset)) if self._unset else json

    def to(self, had: Own, own: Own) -> bytes:
        """The whole message, for a connection that had `had`."""
        values: Values = {}
        unset = self._unset
        if had is not own:
            if had.you and own.you:
                _compare("you", had.you, own.you, values, unset := unset.copy())
            elif had.you is not own.you:
                values["you"] = own.you
            if had.actions != own.actions:
                values["actions"] = Raw(own.actions)
        if not (values or own.rest) and len(unset) == len(self._unset):
            return self._plain
        opened = self._opened + encode(values)[1:] if values else self._opened.removesuffix(b",") + b"}"
        return b"%b%b%b}" % (opened, b',"unset":' + encode(unset) if unset else b"", own.rest)


def _of_plain_move(before: Table, change: Change, table: Table) -> Values:
    was, hand = before.game.hand, table.game.hand
    assert was and hand and isinstance(change, Moved)
    values: Values = {"view.turn": table.turn}
    if hand.to_act != was.to_act:
        values["view.to_act"] = hand.to_act
    if table.turn_seconds:
        values["view.deadline"] = turn_deadline(table)
    move, tricks = change.move, hand.tricks
    if type(move) is Bid:
        values[f"view.bids.{len(was.auction.calls)}"] = updates.SeatBid(change.seat, move)
        return values
    assert isinstance(move, Play)
    values[_CARDS[change.seat]] = len(hand.held[change.seat])
    if tricks.current:
        values[_IN_TRICK[len(tricks.current) - 1]] = updates.SeatCard(change.seat, move.card, move.suit)
    else:
        last = tricks.completed[-1]
        values["view.trick"] = ()
        values.update((_WON[side], won) for side, won in enumerate(tricks.won) if won != was.tricks.won[side])
        values["view.last_trick"] = cards_played(last.plays)
        if len(tricks.completed) == 1 or last.winner != tricks.completed[-2].winner:
            values["view.last_winner"] = last.winner
    return values


def _of_any_change(before: Table, change: Change, table: Table, parts: Parts, unset: list[str]) -> Values:
    """Field by field. The large fields are `Parts`, and so are the same objects unless they have changed."""
    old, new, values = view(before, parts), view(table, parts), Values()
    _compare("view", old, new, values, unset)
    if new.seats is old.seats:
        # `Parts` keeps the list while only the counts of cards change.
        counts = zip(_counts(before), _counts(table), strict=True)
        values.update((_CARDS[number], now) for number, (was, now) in enumerate(counts) if was != now)
    elif "view.seats" in values and len(new.seats) == len(old.seats):
        del values["view.seats"]
        encoded: list[Any] = list(zip(old.seats, new.seats, strict=True))
        for number, (was, now) in enumerate(encoded):
            if was != now:
                _compare_seats(f"view.seats.{number}", decode(was), decode(now), values, unset)
    if "view.bids" in values and type(change) is Moved and type(change.move) is Bid and before.game.hand:
        del values["view.bids"]
        values[f"view.bids.{len(before.game.hand.auction.calls)}"] = updates.SeatBid(change.seat, change.move)
    return values


def _compare_seats(
    name: str, old: Values | None, new: Values | None, values: Values, unset: list[str]
) -> None:
    if old and new and old["id"] == new["id"]:
        values.update((f"{name}.{key}", now) for key, now in new.items() if old.get(key, _ALWAYS_SENT) != now)
        unset.extend(f"{name}.{key}" for key in old if key not in new)
    else:
        values[name] = new


def _counts(table: Table) -> Iterator[int]:
    return map(len, table.game.hand.held if table.game.hand else [()] * len(table.seats))


def _compare(name: str, old: Struct, new: Struct, values: Values, unset: list[str]) -> None:
    for (path, default), was, now in zip(_paths(name, type(new)), astuple(old), astuple(new), strict=True):
        if was is not now and was != now:
            if now is default:
                unset.append(path)
            else:
                values[path] = now


@cache
def _paths(name: str, shape: type[Struct]) -> list[tuple[str, object]]:
    """Each field's path, and the value at which it is left out."""
    return [(f"{name}.{f.name}", _ALWAYS_SENT if f.required else f.default) for f in fields(shape)]
