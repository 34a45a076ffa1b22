"""Duck: playing low, with a card in hand that might take the trick."""

from fivehundred import Card, Suit
from fivehundred.bots.reasons.wording import listed

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, run_of, suit_in, takes_the_lead, the

# How often a card must win before a reason may say that it takes the trick.
_SURE = 0.8


def _winners(at: Position, duck: Card) -> list[Card]:
    """The cards that might take the trick which `duck` gives up."""
    memory = at.memory
    if not memory.trick:
        return [card for card in memory.mine[at.ranking.suit_of(duck)] if memory.is_master(card)]
    return [card for card in memory.legal if takes_the_lead(at, card)]


def fits(at: Position, card: Card) -> bool:
    memory = at.memory
    if at.contract.bid.is_misere or card.is_joker or not _winners(at, card):
        return False
    if not memory.trick:
        return memory.above(card) > 1 and card not in at.ranking.trump_cards
    is_theirs = at.ranking.winning(memory.trick).seat != at.partner
    return is_theirs and at.ranking.suit_of(card) is memory.led and not takes_the_lead(at, card)


def _why_low_lead(at: Position, card: Card, wrong: Card, seen: Evidence) -> str | None:
    suit, ours = suit_in(at, card), (at.seat, at.partner)
    gain = seen.right.tricks(suit, *ours) - seen.wrong.tricks(suit, *ours)
    if wrong not in _winners(at, card) or gain < TELLING or seen.right.wins(wrong) < 0.5:
        return None
    return (
        f"Duck a round: lead {run_of(at, card)}, "
        f"and keep the {wrong.label}. It will still win later, when the "
        f"other side has fewer {suit.label} left. Cash it at once, "
        f"and your side takes fewer {suit.label} in all."
    )


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> str | None:
    if not at.memory.trick:
        return _why_low_lead(at, card, wrong, seen)
    if wrong not in _winners(at, card):
        return None
    memory, suit, right, rash = at.memory, suit_in(at, card), seen.right, seen.wrong
    best, mine = at.ranking.winning(memory.trick), memory.mine[suit]
    duck = f"Duck with {run_of(at, card)}, and keep the {wrong.label}"
    higher = [each for each in memory.unseen[suit] if memory.strength(each) > memory.strength(best.card)]
    partners_gain = right.tricks(suit, at.partner) - rash.tricks(suit, at.partner)
    if at.partner in memory.yet_to_play and partners_gain >= TELLING and seen.holds(at.partner, higher) > 0.3:
        return (
            f"{duck}. Your partner has still to play, and may well beat the {best.card.label}. "
            f"Then your {wrong.label} is left for another trick, "
            "and your side's high cards do not fall together."
        )
    if right.wins(*mine) - rash.wins(*mine) >= TELLING and right.wins(wrong) > 0.5 and len(mine) > 2:
        left = the(each for each in mine if each is not card)
        return (
            f"{duck}. Let this round go, and you still have {left}. They can expect more tricks "
            f"than if you spend the {wrong.label} on the {best.card.label}."
        )
    theirs = memory.opponents
    if rash.wins(wrong) < _SURE:
        if right.wins(wrong) - rash.wins(wrong) < TELLING:
            return None
        return (
            f"{duck}. Played now, it may well be beaten. It has a better chance of a trick on a later round."
        )
    if suit is not memory.trumps and rash.tricks(suit, *theirs) - right.tricks(suit, *theirs) >= TELLING:
        return (
            f"{duck} as your stopper. Take the trick at once, and the other side can run their {suit.label} "
            f"later. Hold it up, and they take fewer {suit.label} in all."
        )
    for other in Suit:
        cards = memory.mine[other]
        if other is not suit and cards and right.wins(*cards) - rash.wins(*cards) >= TELLING:
            if right.wins(wrong) > 0.5 and len(cards) > 1 and all(map(memory.is_master, cards[:2])):
                return f"{duck} to win a later round. It is then your way to get in for your {other.label}."
            if not memory.yet_to_play and not memory.is_master(cards[-1]):
                return (
                    f"{duck}. Winning would put you on lead, and your {listed([c.label for c in cards])} "
                    f"can expect more if {at.name(best.seat)} has to lead instead."
                )
    return None
