"""Trying moves on deals that fit what a seat knows. A move succeeds if the contract goes that seat's way."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from fivehundred import Bid, Hand, Move, Play
from fivehundred.bots.fast import fields as f
from fivehundred.bots.fast.primitives import Floats, Ints
from fivehundred.bots.fast.tables import BIDS
from fivehundred.bots.fast.translation import actions_of
from fivehundred.bots.policy.network import clones, networks_for
from fivehundred.bots.search.batches import MADE, Batch
from fivehundred.bots.search.playouts import Goal, Playouts, play_out
from fivehundred.bots.search.win_chance import chances_after
from fivehundred.bots.solver import CARDS, INDEX, Solver
from fivehundred.bots.solver.search import GONE

from .playing import PACK, RULES, PlayedOut
from .position import Position

# Gives 1 or 0 by move and deal, or for a bid the chance of going on to win the game.
Judge = Callable[[Position, Sequence[Move], Ints], np.ndarray]

_solver = cache(Solver)
_IN_SOLVER = [INDEX[card] for card in PACK]
_LARGEST_BATCH = 2048


class Bar(NamedTuple):
    """What an answer must clear on `deals` deals: a lead of `margin`, and of `errors` standard errors."""

    judge: Judge
    deals: int
    margin: float
    errors: float = 0


def by_policy(position: Position, moves: Sequence[Move], deals: Ints) -> Ints:
    """Everyone plays on as `expert` would at once, seeing only their own cards."""
    step = max(1, _LARGEST_BATCH // len(deals))
    made = [played_out(position, moves[at : at + step], deals).made() for at in range(0, len(moves), step)]
    return _ours(position, np.concatenate(made).reshape(len(moves), len(deals)))


def played_out(position: Position, moves: Sequence[Move], deals: Ints) -> PlayedOut:
    plans = [actions_of(position.state, move) for move in moves]
    return PlayedOut(np.tile(deals, (len(moves), 1)), [plan for plan in plans for _ in deals])


def by_winning(position: Position, moves: Sequence[Move], deals: Ints, ordinary: bool = False) -> Floats:
    """For bids. Everyone plays on as `expert` would, or if they are `ordinary` as `steady` would."""
    batch = _after_bids(position, moves, deals, ordinary)
    chances = chances_after(batch.states, batch.results())[:, position.seat % 2]
    return chances.reshape(len(moves), len(deals))


def making(position: Position, bid: Bid, deals: Ints) -> int | None:
    """In per cent of the deals on which it becomes the contract, unless those are few."""
    batch = _after_bids(position, [bid], deals)
    made = batch.results()[batch.states[:, f.BID] == BIDS.index(bid), 0, MADE]
    return round(100 * float(made.mean())) if len(made) >= len(deals) / 2 else None


def _after_bids(position: Position, moves: Sequence[Move], deals: Ints, ordinary: bool = False) -> Batch:
    plans = [actions_of(position.state, move) for move in moves]
    batch = Batch(np.tile(deals, (len(moves), 1)), [plan for plan in plans for _ in deals])
    play_out(batch, networks_for(RULES.players) | (clones() if ordinary else {}))
    return batch


def by_solver(position: Position, moves: Sequence[Move], deals: Ints) -> Ints:
    """Everyone plays on perfectly, with the cards face up."""
    owners = np.full((len(deals), len(CARDS)), GONE)
    for seat in range(4):
        owners[:, _IN_SOLVER] = np.where(holdings(deals, seat), seat, owners[:, _IN_SOLVER])
    solver, made = _solver(), np.zeros((len(moves), len(deals)), np.int64)
    solver.set_table(position.known.tricks, position.seat, position.contract.seat)
    for at, row in enumerate(owners):
        solver.set_owners(row)
        made[:, at] = [_makes(position, move) for move in moves]
    return _ours(position, made)


def side_on_edge(hand: Hand) -> int | None:
    """The side that succeeds with open cards, if it has no trick to spare. Only it can have much to lose."""
    assert hand.contract and hand.to_act is not None
    (seat, bid), solver = hand.contract, _solver()
    solver.set_up(hand.tricks, hand.to_act, seat, hand.held)
    if bid.is_misere:
        return None if solver.tricks() else 1 - seat % 2
    needed = bid.tricks - hand.tricks.won[seat % 2]
    spare = solver.tricks(None, max(0, needed - 2), needed + 1, needed) - needed
    return {0: seat % 2, -1: 1 - seat % 2}.get(spare)


def only_winner(position: Position) -> Move | None:
    """The one card that succeeds as the cards really lie, if there is just one. It is a cheap first sieve."""
    _solver().set_up(position.known.tricks, position.seat, position.contract.seat, position.hand.held)
    found = None
    for move in position.alike:
        if _makes(position, move) == position.is_declaring:
            if found:
                return None
            found = move
    return found


def _makes(position: Position, move: Move) -> bool:
    assert isinstance(move, Play)
    seat, bid = position.contract
    needed = 1 if bid.is_misere else bid.tricks - position.known.tricks.won[seat % 2]
    return _solver().tricks(move, needed - 1, needed, needed) >= needed


def _ours(position: Position, made: Ints) -> Ints:
    return made if position.is_declaring else 1 - made


def holdings(deals: Ints, seat: int) -> Ints:
    """By deal and card: whether the seat holds it."""
    return deals[:, f.HELD + seat, None] >> np.arange(len(PACK)) & 1


class Trials:
    """Each call deals afresh, so no test sees the deals that an earlier one was passed on."""

    def __init__(self, position: Position, random: np.random.Generator) -> None:
        self._position, self.deals = position, Playouts(position.state, random, Goal()).deals

    def chances(self, answer: Move, rivals: Sequence[Move], bar: Bar) -> dict[Move, float] | None:
        """Each move's rate of success, or None unless the answer clears the bar against every rival."""
        deals = self.deals(bar.deals)
        if len(deals) < bar.deals:
            return None
        found = bar.judge(self._position, [answer, *rivals], deals)
        lead, error = _leads(found[0], found[1:])
        if (lead < np.maximum(bar.margin, bar.errors * error)).any():
            return None
        return dict(zip([answer, *rivals], found.mean(1).tolist(), strict=True))

    def contenders(self, answer: Move, rivals: Sequence[Move], bar: Bar) -> list[Move]:
        """The rivals that are left once those that surely lose by the bar's margin are set aside.

        A discard has some two hundred rivals, and most are hopeless enough to show it in a few deals.
        """
        deals, live = self.deals(bar.deals), list(rivals)
        found, done = np.zeros((1 + len(live), 0), np.int64), 0
        while live and done < len(deals):
            more = deals[done : done + max(16, done // 2)]
            found = np.hstack([found, bar.judge(self._position, [answer, *live], more)])
            done += len(more)
            lead, error = _leads(found[0], found[1:])
            kept = np.flatnonzero(lead - bar.errors * error < bar.margin)
            live, found = [live[at] for at in kept], found[[0, *(kept + 1)]]
        return live


def _leads(answer: Ints, rivals: Ints) -> tuple[np.ndarray, np.ndarray]:
    leads = answer - rivals
    # One imagined deal that goes the other way keeps a short, unbroken run from looking certain.
    return leads.mean(1), np.sqrt(leads.var(1) * len(answer) + 1) / len(answer)
