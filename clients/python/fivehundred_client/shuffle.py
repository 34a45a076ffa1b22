"""The shuffle of docs/api/record.md, written apart from the engine's so that it can check a server's."""

import hmac
from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from .protocol import RecordedShuffle

VERSION, RESTORED_VERSION = 1, 2
_HAND, _PILES = 10, 5
_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "T", "11", "12", "13", "J", "Q", "K", "A")
# By the number of players and the size of the kitty: the lowest black rank, the lowest red, and the jokers.
_PACKS = {
    (2, 3): ("5", "4", ["JK"]),
    (3, 3): ("7", "7", ["JK"]),
    (4, 3): ("5", "4", ["JK"]),
    (4, 5): ("4", "4", ["JK"]),
    (4, 6): ("4", "4", ["JK", "JL"]),
    (5, 3): ("2", "2", ["JK"]),
    (6, 3): ("2", "2", ["JK"]),
}


class Deal(NamedTuple):
    """`hands` is by seat. So is `piles`, whose pairs are the card under and the card on top."""

    hands: list[set[str]]
    piles: list[list[tuple[str, str]]]
    kitty: set[str]
    dealer: int


def can_deal(shuffle: RecordedShuffle, players: int, kitty: int) -> bool:
    return shuffle["version"] in (VERSION, RESTORED_VERSION) and (players, kitty) in _PACKS


def deal_again(shuffle: RecordedShuffle, number: int, players: int, kitty: int, dealer: int | None) -> Deal:
    """The deal of that number, from 1, that follows from the secret and the seats' randomness.

    With no dealer given, it picks one too.
    """
    pack, stream = _pack(players, kitty), _bytes(shuffle, number)
    for top in reversed(range(1, len(pack))):
        pick = _number_below(top + 1, stream)
        pack[top], pack[pick] = pack[pick], pack[top]
    cards = iter(pack)
    hands = [set(islice(cards, _HAND)) for _ in range(players)]
    piles = [[(next(cards), next(cards)) for _ in range(_PILES)] for _ in hands if players == 2]
    return Deal(hands, piles, set(cards), _number_below(players, stream) if dealer is None else dealer)


def _pack(players: int, kitty: int) -> list[str]:
    black, red, jokers = _PACKS[players, kitty]
    pack = []
    for suit, lowest in zip("SCDH", (black, black, red, red), strict=True):
        absent = ("11", "12", "13") if players != 6 else ("13",) if suit in "SC" else ()
        pack += [rank + suit for rank in _RANKS[_RANKS.index(lowest) :] if rank not in absent]
    return pack + jokers


def _bytes(shuffle: RecordedShuffle, number: int) -> Iterator[int]:
    words = [VERSION, *(entropy or "" for entropy in shuffle["entropy"]), number]
    later = [each["secret"] for each in shuffle.get("restores", ()) if each["from_hand"] <= number]
    secret = bytes.fromhex(later[-1] if later else shuffle["secret"])
    for block in count():
        text = ",".join(map(str, [*words, block]))
        yield from hmac.digest(secret, text.encode(), "sha256")


def _number_below(bound: int, stream: Iterator[int]) -> int:
    return next(byte % bound for byte in stream if byte < 256 // bound * bound)
