"""Choosing the discard, by solving deals that fit."""

from dataclasses import replace
from itertools import product

from ...cards import Card
from ...knowledge import Knowledge
from ...moves import Discard, Move
from ..heuristics.suits import SUITS, by_suit
from ..solver import INDEX, Solver
from ..solver.search import GONE
from .advice import Advice
from .arrays import Ints
from .comparison import Budget, Goal, advice, compare
from .sampling import sample_deals

_MOST_CANDIDATES = 7


def advise_discard(known: Knowledge, natural: Move, solver: Solver, budget: Budget) -> Advice:
    assert isinstance(natural, Discard)
    goal = Goal.of(known)

    def outcomes(deal: Ints, live: list[Discard]) -> list[int]:
        found = [goal.need]
        for discard in live:
            owners = deal.copy()
            owners[[INDEX[card] for card in discard.cards]] = GONE
            solver.set_table(replace(known.tricks, joker_suit=discard.joker_suit), known.seat, known.seat)
            solver.set_owners(owners)
            found.append(solver.tricks(None, max(0, goal.need - 2), min(goal.high, goal.need + 1), found[-1]))
        return found[1:]

    verdict = compare(
        likely_discards(known, natural), sample_deals(known, budget.random), outcomes, goal, solver, budget
    )
    return advice(known, verdict)


def likely_discards(known: Knowledge, natural: Discard) -> list[Discard]:
    """The few discards worth solving, with the natural one first.

    A suit is shortened from the bottom, or in a misère from the top.
    """
    ranking, misere = known.tricks.ranking, known.tricks.sitting_out is not None
    suits = by_suit(known.held, ranking)
    piles = [suits[suit] if misere else suits[suit][::-1] for suit in SUITS if suit is not ranking.trumps]
    forced = suits[None] if misere else []

    def cost(cards: tuple[Card, ...]) -> float:
        emptied = sum(bool(pile) and pile[-1] in cards for pile in piles)
        if misere:
            return -sum(card.rank for card in cards) - 3 * emptied
        return sum(3 ** max(0, card.rank - 11) for card in cards) - 4 * emptied * bool(ranking.trumps)

    choices = [
        (*forced, *(card for pile, count in zip(piles, counts, strict=True) for card in pile[:count]))
        for counts in product(*(range(len(pile) + 1) for pile in piles))
        if sum(counts) + len(forced) == known.rules.kitty
    ]
    others = [cards for cards in sorted(choices, key=cost) if set(cards) != set(natural.cards)]
    discards = [natural, *(Discard(cards, natural.joker_suit) for cards in others[: _MOST_CANDIDATES - 1])]
    if known.joker_suits and Card.JOKER not in natural.cards:
        longest = max(SUITS, key=lambda suit: len(suits[suit]))
        discards.append(Discard(natural.cards, None if natural.joker_suit else longest))
    return discards
