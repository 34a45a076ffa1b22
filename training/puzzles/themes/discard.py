"""The discard: which three cards to put away."""

from fivehundred import Discard, Move, Suit
from fivehundred_words import m

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, Reason


def reason(at: Position, answer: Move, wrong: Move, seen: Evidence) -> Reason | None:
    assert isinstance(answer, Discard) and isinstance(wrong, Discard)
    mine, right, rash = at.memory.mine, seen.right, seen.wrong
    kept = {suit: [card for card in mine[suit] if card not in answer.cards] for suit in Suit}
    left = {suit: [card for card in mine[suit] if card not in wrong.cards] for suit in Suit}
    if at.contract.bid.is_misere:
        danger = max(Suit, key=lambda suit: rash.tricks(suit, at.seat) - right.tricks(suit, at.seat))
        is_put_away = set(left[danger]) > set(kept[danger])
        if rash.tricks(danger, at.seat) - right.tricks(danger, at.seat) < 0.1 or not is_put_away:
            return None
        guarded = [
            m.puzzle.guarded(high=cards[0], count=len(cards) - 1, suit=suit)
            for suit, cards in kept.items()
            if len(cards) > 1 and cards[0] in wrong.cards and cards[-1].rank <= 7
        ]
        return [m.puzzle.dangerous_suit(suit=danger), *guarded]
    trumps = at.ranking.trumps
    said = [
        m.puzzle.keep_length(count=len(kept[suit]), suit=suit)
        for suit in Suit
        if suit is not trumps and len(kept[suit]) > max(1, len(left[suit]))
        if right.tricks(suit, at.seat) - rash.tricks(suit, at.seat) >= TELLING
    ]
    ruffs_more = right.ruffs(at.seat) - rash.ruffs(at.seat) >= TELLING
    voids = [suit for suit in Suit if suit is not trumps and mine[suit] and not kept[suit]]
    if trumps and voids and (said or (ruffs_more and any(left[s] and not kept[s] for s in Suit))):
        said.insert(0, m.puzzle.voids(suits=voids))
    return said or None
