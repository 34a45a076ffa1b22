"""The shuffle that anyone can check. docs/api/record.md specifies it: a change needs a new version."""

import hmac
import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from .deal import Deal
from .rules import Rules

VERSION = 1
# A record's, if the game took a new secret after a restore. Each deal is still version 1's.
RESTORED_VERSION = 2
SECRET_BYTES = 32
ENTROPY = re.compile("[0-9a-fA-F]{1,64}")


def commitment_to(secret: str) -> str:
    """The SHA-256 of a secret, which is published before the first deal. Both are in hexadecimal."""
    return sha256(bytes.fromhex(secret)).hexdigest()


@dataclass(frozen=True, slots=True)
class Shuffle:
    """The server's secret and each seat's entropy, from which every deal of a game follows."""

    secret: str
    entropy: tuple[str | None, ...]

    def deal(self, number: int, rules: Rules, dealer: int | None) -> Deal:
        """The game's deal of that number, from 1. With no dealer given, it picks one too."""
        stream, pack = self._stream(number), list(rules.pack)
        for last in range(len(pack) - 1, 0, -1):
            other = _below(last + 1, stream)
            pack[last], pack[other] = pack[other], pack[last]
        return Deal.from_pack(pack, _below(rules.players, stream) if dealer is None else dealer, rules)

    def _stream(self, number: int) -> Iterator[int]:
        key, entropy = bytes.fromhex(self.secret), ",".join(given or "" for given in self.entropy)
        for block in count():
            yield from hmac.digest(key, f"{VERSION},{entropy},{number},{block}".encode(), "sha256")


def _below(bound: int, stream: Iterator[int]) -> int:
    # The bytes past the last whole multiple of `bound` would favour the low numbers.
    return next(byte for byte in stream if byte < 256 - 256 % bound) % bound
