"""Why to put these cards away, and what to call."""

from collections.abc import Iterator

from fivehundred_words import Message, m

from ...cards import Suit
from ...moves import Discard
from ...ranking import Ranking
from ..heuristics.suits import BySuit, by_suit
from .leading import LONG_SUIT
from .position import Position


def why_discard(at: Position, move: Discard) -> Iterator[Message]:
    ranking = Ranking.of(at.trumps, move.joker_suit)
    kept = by_suit((card for card in at.known.held if card not in move.cards), ranking)
    touched = [suit for suit in Suit if any(card in move.cards for card in at.mine[suit])]
    emptied = [suit for suit in touched if not kept[suit]]
    if at.known.tricks.is_misere:
        yield _in_misere(at, move, kept, touched, emptied)
        contractor, *partners = at.known.tricks.must_lose
        if partners and contractor == at.known.seat:
            yield m.reason.pass_to_partner(seat=partners[0])
    elif emptied and at.trumps and kept[at.trumps]:
        yield m.reason.empty_to_trump(suits=emptied)
    else:
        yield _keep(at, kept)
    if move.joker_suit:
        yield m.reason.joker_nominated(suit=move.joker_suit)
    if move.call:
        suit = ranking.suit_of(move.call)
        calls = [card for card in at.known.legal_calls if ranking.suit_of(card) is suit]
        if suit and move.call is calls[0]:
            yield m.reason.call_highest(card=move.call, suit=suit)
    elif at.known.legal_calls:
        yield m.reason.go_alone()


def _in_misere(
    at: Position, move: Discard, kept: BySuit, touched: list[Suit], emptied: list[Suit]
) -> Message:
    if jokers := [card for card in move.cards if card.is_joker]:
        return m.reason.shed_joker(card=jokers[0])
    if emptied and not kept[None]:
        return m.reason.empty_to_throw(suits=emptied)
    if tops := [suit for suit in touched if at.mine[suit][0] in move.cards]:
        return m.reason.put_away_tops(suits=tops)
    return m.reason.shorten(suits=touched)


def _keep(at: Position, kept: BySuit) -> Message:
    side = [card for suit, cards in kept.items() if suit is not at.trumps or not suit for card in cards]
    tops = sum(map(at.is_top, side))
    if at.trumps:
        return m.reason.keep_trumps(trumps=len(kept[at.trumps]), tops=tops)
    longest = max(Suit, key=lambda suit: len(kept[suit]))
    if len(kept[longest]) >= LONG_SUIT:
        return m.reason.keep_long_suit(suit=longest, count=len(kept[longest]), tops=tops)
    return m.reason.keep_tops(tops=tops)
