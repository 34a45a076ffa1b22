"""Checking a server's record: its commitment, each deal, each move and the score."""

import re
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from fivehundred_words import Message, either, joined, m

from .. import shuffle
from ..bids import Bid
from ..cards import Card, Suit
from ..deal import Deal
from ..errors import InvalidRecord
from ..game import Game
from ..notation import quoted
from ..rules import Rules
from .json_fields import Json, errors_at, field, optional, parse, read_cards
from .record import read_deal, replay_checking

_SECRET = re.compile(f"[0-9a-fA-F]{{{2 * shuffle.SECRET_BYTES}}}")
_CHECKSUM_DIGITS = 4
_VERSIONS = (shuffle.VERSION, shuffle.RESTORED_VERSION)


def verify(record: Json | str | bytes) -> Game:
    """As `replay`, and also check that the deals follow from the secret that the server committed to."""
    document = parse(record)
    with errors_at(m.record.whole()):
        field(document, "format", int)
        if "shuffle" not in document:
            raise InvalidRecord(m.record.no_shuffle())
        rules = Rules.from_dict(field(document, "rules", dict))
        sums, hands = field(document, "checksums", list), field(document, "hands", list)
    with errors_at(m.record.shuffle()):
        shuffles, set_hands = _read_shuffle(document, rules.players)

    def check(game: Game, number: int, hand: Any) -> None:
        if number > set_hands:
            dealing = shuffles[max(first for first in shuffles if first <= number)]
            _compare(read_deal(hand), dealing.deal(number, game.rules, game.next_dealer), rules)
        expected = str(sums[number - 1]).split() if number <= len(sums) else []
        for move, checksum in zip_longest(_read_moves(hand), expected):
            if move is None:
                raise InvalidRecord(m.record.move_missing())
            where, label, code = move
            if _checksum(code) != checksum:
                raise InvalidRecord(m.list.labelled(first=where, last=m.record.other_move(move=label)))

    game = replay_checking(document, check)
    if len(sums) > len(hands):
        raise InvalidRecord(
            m.list.labelled(first=m.record.whole(), last=m.record.hand_missing(number=len(hands) + 1))
        )
    return game


def checksums(hand: Json) -> str:
    """A hand's checksums, one word for each move.

    Without them, a bid changed to another legal one could go unnoticed.
    """
    return " ".join(_checksum(code) for _, _, code in _read_moves(hand))


def _read_shuffle(document: Json, players: int) -> tuple[dict[int, shuffle.Shuffle], int]:
    """Each shuffle, under the number of its first deal, and how many deals were set."""
    given = field(document, "shuffle", dict)
    if (version := field(given, "version", int)) not in _VERSIONS:
        raise InvalidRecord(
            m.record.unknown_version(version=quoted(version), known=either(map(str, _VERSIONS)))
        )
    secrets = {1: _read_secret(given)}
    for restore in field(given, "restores", list) if version == shuffle.RESTORED_VERSION else ():
        if (first := field(restore, "from_hand", int)) < max(secrets):
            raise InvalidRecord(m.record.bad_restores())
        secrets[first] = _read_secret(restore)
    entropy = field(given, "entropy", list)
    if len(entropy) != players or not all(map(_is_entropy, entropy)):
        raise InvalidRecord(m.record.bad_entropy())
    set_hands = field(given, "set_hands", int)
    if (set_hands > 0) != bool(document.get("set")):
        raise InvalidRecord(m.record.bad_set_hands())
    return {first: shuffle.Shuffle(secret, tuple(entropy)) for first, secret in secrets.items()}, set_hands


def _read_secret(given: Json) -> str:
    if not _SECRET.fullmatch(secret := field(given, "secret", str)):
        raise InvalidRecord(m.record.bad_secret(digits=2 * shuffle.SECRET_BYTES))
    if shuffle.commitment_to(secret) != field(given, "commitment", str).lower():
        raise InvalidRecord(m.record.other_secret())
    return secret


def _is_entropy(given: object) -> bool:
    return given is None or (isinstance(given, str) and shuffle.ENTROPY.fullmatch(given) is not None)


def _compare(recorded: Deal, due: Deal, rules: Rules) -> None:
    compass = rules.variant.compass
    shares = zip_longest(
        (*recorded.hands[: len(compass)], recorded.kitty), (*due.hands, due.kitty), fillvalue=()
    )
    for seat, (cards, right) in zip((*compass, None), shares, strict=True):
        for card in cards:
            if card not in right:
                raise InvalidRecord(m.record.other_card(seat=seat, card=card))
    if recorded.piles != due.piles:
        raise InvalidRecord(m.record.other_piles())
    if recorded.dealer != due.dealer:
        raise InvalidRecord(m.record.other_dealer(seat=compass[due.dealer]))


def _read_moves(hand: Any) -> Iterator[tuple[Message, Message, str]]:
    """Each move of a hand: where it stands, the move in words, and the text that is checksummed."""
    for number, call in enumerate(field(hand, "bids", list), 1):
        with errors_at(where := m.record.bid(number=number)):
            bid = Bid.parse(field(call, "bid", str))
        yield where, m.form.short(value=bid), bid.value
    if discards := read_cards(hand.get("discards"), "discards"):
        suit, called = optional(hand, "joker_suit", Suit.parse), optional(hand, "call", Card.parse)
        code = "".join(sorted(discards)) + (suit or "") + (called or "")
        yield m.record.discard(), joined(m.form.index(value=card) for card in discards[:6]), code
    if "partner_discards" in hand:
        discards = read_cards(hand["partner_discards"], "partner_discards")
        label = joined(m.form.index(value=card) for card in discards[:6])
        yield m.record.partner_discard(), label, "".join(sorted(discards))
    for number, played in enumerate(field(hand, "plays", list), 1):
        with errors_at(where := m.record.card(number=number)):
            card = Card.parse(field(played, "card", str))
            code = card + (optional(played, "suit", Suit.parse) or "")
        yield where, m.form.the(value=card), code


@lru_cache(maxsize=256)
def _checksum(code: str) -> str:
    return sha256(code.encode()).hexdigest()[:_CHECKSUM_DIGITS]
