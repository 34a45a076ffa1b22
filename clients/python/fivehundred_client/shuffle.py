"""The shuffle of docs/fair-deals.md, written apart from the engine's so that it can check a server's."""

import hmac
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from .protocol import RecordedShuffle

VERSION = 1
SEATS = 4
_HAND = 10


class Deal(NamedTuple):
    """`piles` has each seat's cards, and then the kitty's."""

    piles: list[set[str]]
    dealer: int


def deal_again(shuffle: RecordedShuffle, number: int, kitty: int, last_dealer: int | None) -> Deal:
    """The deal of that number, from 1, that follows from the secret and the seats' randomness."""
    pack = [rank + suit for suit in "SCDH" for rank in "456789TJQKA"] + ["JK"]
    if len(pack) > SEATS * _HAND + kitty:
        pack = [card for card in pack if card not in ("4S", "4C")]
    stream = _bytes(shuffle, number)
    for top in reversed(range(1, len(pack))):
        pick = _number_below(top + 1, stream)
        pack[top], pack[pick] = pack[pick], pack[top]
    piles = [set(pack[start : start + _HAND]) for start in range(0, len(pack), _HAND)]
    return Deal(piles, _number_below(SEATS, stream) if last_dealer is None else (last_dealer + 1) % SEATS)


def _bytes(shuffle: RecordedShuffle, number: int) -> Iterator[int]:
    words = [VERSION, *(entropy or "" for entropy in shuffle["entropy"]), number]
    for block in count():
        text = ",".join(map(str, [*words, block]))
        yield from hmac.digest(bytes.fromhex(shuffle["secret"]), text.encode(), "sha256")


def _number_below(bound: int, stream: Iterator[int]) -> int:
    return next(byte % bound for byte in stream if byte < 256 // bound * bound)
