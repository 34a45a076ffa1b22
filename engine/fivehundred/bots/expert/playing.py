"""Choosing a card, by solving deals that fit."""

from itertools import groupby

from ...cards import Card
from ...knowledge import Knowledge
from ...moves import Move, Play
from ..memory import Memory
from ..solver import Solver
from .advice import Advice
from .shuffling import Ints
from .trials import Budget, Goal, compare, reason
from .worlds import worlds


def advise_card(known: Knowledge, natural: Move, solver: Solver, budget: Budget) -> Advice:
    assert isinstance(natural, Play)
    plays = _candidates(Memory(known), natural)
    if len(plays) == 1:
        return Advice(natural, "There is no real choice here.")
    goal = Goal.of(known)
    solver.set_table(known.tricks, known.seat, goal.side)

    def outcomes(deal: Ints, live: list[Play]) -> list[int]:
        solver.set_owners(deal)
        found = [goal.need]
        for play in live:
            found.append(solver.tricks(play, goal.low, goal.high, guess=found[-1]))
        return found[1:]

    verdict = compare(plays, worlds(known, budget.random), outcomes, goal, solver, budget)
    return Advice(verdict.move, reason(known, verdict, f"After the {verdict.move.card.label}"))


def _candidates(memory: Memory, natural: Play) -> list[Play]:
    """One card of each run of equals: the top to lead and the bottom to follow. The natural one is first."""
    known, ranking = memory.known, memory.ranking
    between = [played.card for played in memory.trick]
    if known.contract and known.contract.seat != known.seat:
        between += known.open_hand or ()

    def run(card: Card) -> tuple[object, int]:
        suit, height = ranking.suit_of(card), ranking.height(card)
        over = sum(ranking.suit_of(other) is suit and ranking.height(other) > height for other in between)
        return suit, memory.above(card) + over

    plays = []
    for _, equals in groupby(memory.legal, run):
        cards = list(equals)
        card = natural.card if natural.card in cards else cards[-1 if memory.trick else 0]
        suits = known.joker_suits if card is Card.JOKER else ()
        plays += [Play(card, suit) for suit in suits or (None,)]
    return sorted(plays, key=lambda play: (play != natural, play.card.rank))
