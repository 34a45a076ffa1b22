"""Choosing a card, by solving deals that fit."""

from itertools import groupby

from ...cards import Card
from ...knowledge import Knowledge
from ...moves import Move, Play
from ..heuristics.memory import Memory
from ..solver import Solver
from .advice import Advice
from .arrays import Ints
from .comparison import Budget, Goal, advice, compare
from .sampling import sample_deals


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
            found.append(solver.tricks(play, 0, goal.high, guess=found[-1]))
        return found[1:]

    verdict = compare(plays, sample_deals(known, budget.random), outcomes, goal, solver, budget)
    return advice(known, verdict)


def _candidates(memory: Memory, natural: Play) -> list[Play]:
    """The cards worth solving, with the natural one first.

    Of each run of equals it takes one: the top to lead and the bottom to follow.
    """
    known, plays = memory.known, []
    for _, equals in groupby(memory.legal, lambda card: equivalence_key(memory, card)):
        cards = list(equals)
        card = natural.card if natural.card in cards else cards[-1 if memory.trick else 0]
        suits = known.joker_suits if card is Card.JOKER else ()
        plays += [Play(card, suit) for suit in suits or (None,)]
    plays = [play for play in plays if play == natural or not _looks_absurd(memory, play.card)]
    return sorted(plays, key=lambda play: (play != natural, play.card.rank))


def equivalence_key(memory: Memory, card: Card) -> tuple[object, int]:
    """A key shared by cards that play alike, since nobody else has one that lies between them."""
    known, ranking = memory.known, memory.ranking
    between = [played.card for played in memory.trick]
    if known.contract and known.contract.seat != known.seat:
        between += known.open_hand or ()
    suit, height = ranking.suit_of(card), ranking.height(card)
    over = sum(ranking.suit_of(other) is suit and ranking.height(other) > height for other in between)
    return suit, memory.above(card) + over


def _looks_absurd(memory: Memory, card: Card) -> bool:
    """Whether a card is one that open cards may narrowly prefer, but a partner would not forgive."""
    known, ranking, trick = memory.known, memory.ranking, memory.trick
    if not trick:
        trumps = memory.mine[memory.trumps] if memory.trumps else []
        has_top_two = len(trumps) > 2 and memory.is_master(trumps[1])
        is_contractor = known.contract is not None and known.contract.seat == known.seat
        return is_contractor and has_top_two and card in trumps and not memory.is_master(card)
    winning = ranking.winning(trick)
    if winning.seat not in memory.partners or memory.strength(card) < memory.strength(winning.card):
        return False
    if known.tricks.sitting_out is not None:
        return card is Card.JOKER and not memory.yet_to_play and len(known.held) > 2
    return not any(
        memory.strength(other) > memory.strength(winning.card)
        for seat in memory.yet_to_play
        for suit, others in memory.unseen.items()
        if memory.may_hold(seat, suit)
        for other in others
    )
