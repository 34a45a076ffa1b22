"""Draw trumps: leading one, so that the defenders cannot trump a winner."""

from fivehundred import Card
from fivehundred.bots.reasons.wording import number

from ..evidence import Evidence
from ..position import Position
from .terms import TELLING, run_of, the


def _may_be_trumped(at: Position) -> bool:
    return any(at.memory.may_trump(seat) for seat in at.memory.opponents)


def fits(at: Position, card: Card) -> bool:
    is_trump_lead = not at.memory.trick and card in at.ranking.trump_cards
    return is_trump_lead and at.is_declaring and _may_be_trumped(at)


def reason(at: Position, card: Card, wrong: Card, seen: Evidence) -> str | None:
    memory, theirs = at.memory, at.memory.opponents
    if wrong in at.ranking.trump_cards or seen.wrong.ruffs(*theirs) - seen.right.ruffs(*theirs) < TELLING:
        return None
    out = memory.unseen[memory.trumps]
    higher = out[: memory.above(card)]
    unseen = f"{the(out)} {'is' if len(out) == 1 else 'are'}" if len(out) < 3 else f"{number(len(out))} are"
    how = f"{run_of(at, card)} cannot be beaten"
    if higher:
        how = f"leading {run_of(at, card)} is worth it even if the {higher[0].label} takes the trick"
    return (
        f"Draw trumps: {unseen} still unseen, and {how}. "
        f"Lead the {wrong.label} first, and the defenders are more likely to trump one of your side's tricks."
    )
