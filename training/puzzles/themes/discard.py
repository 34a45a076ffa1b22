"""The discard: which three cards to put away."""

from fivehundred import Discard, Move, Suit
from fivehundred.bots.reasons.wording import sentence

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, the


def reason(at: Position, answer: Move, wrong: Move, seen: Evidence) -> str | None:
    assert isinstance(answer, Discard) and isinstance(wrong, Discard)
    mine, right, rash = at.memory.mine, seen.right, seen.wrong
    kept = {suit: [card for card in mine[suit] if card not in answer.cards] for suit in Suit}
    left = {suit: [card for card in mine[suit] if card not in wrong.cards] for suit in Suit}
    put, clauses = f"Put away {the(answer.cards)}.", []
    if at.contract.bid.is_misere:
        danger = max(Suit, key=lambda suit: rash.tricks(suit, at.seat) - right.tricks(suit, at.seat))
        if rash.tricks(danger, at.seat) - right.tricks(danger, at.seat) < 0.1 or left[danger] == kept[danger]:
            return None
        clauses.append(
            f"{danger.label} are the danger: with {the(left[danger])} you could be made to win one"
        )
        for top, *guards in filter(None, kept.values()):
            if guards and top in wrong.cards and guards[-1].rank <= 7:
                clauses.append(f"the {top.label} is less of a risk, with {the(guards)} under it")
        return " ".join([put, *map(sentence, clauses)])
    trumps = at.ranking.trumps
    for suit in Suit:
        if (
            suit is not trumps
            and len(kept[suit]) > len(left[suit])
            and right.tricks(suit, at.seat) - rash.tricks(suit, at.seat) >= TELLING
        ):
            worth = (
                "the length is worth tricks" if len(kept[suit]) > 2 else "you can expect more tricks there"
            )
            clauses.append(f"keep {the(kept[suit])}: {worth}")
    ruffs_more = right.ruffs(at.seat) - rash.ruffs(at.seat) >= TELLING
    voids = [suit.label for suit in Suit if suit is not trumps and mine[suit] and not kept[suit]]
    if trumps and voids and (clauses or (ruffs_more and any(left[s] and not kept[s] for s in Suit))):
        clauses.insert(0, f"that leaves you no {' or '.join(voids)}, so you can trump them at once")
    return " ".join([put, *map(sentence, clauses)]) if clauses else None
