"""From a hand of self-play to a puzzle: cheap sieves, a small sample, and then a fresh, larger one."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from fivehundred import Bid, Discard, Hand, Move, Phase, Play
from fivehundred.bots.fast.translation import move_of
from fivehundred.bots.policy.plans import likeliest_plans

from .evidence import Evidence, Line
from .position import Position
from .themes import BID, CARD_THEMES, DISCARD, bid, discard
from .themes.terms import Reason
from .trials import Bar, Trials, by_policy, by_solver, by_winning, only_winner, side_on_edge

Row = dict[str, Any]

# Raise it to mine again after a release.
EDITION = 2

_CARD_SIEVES = (Bar(by_solver, 24, 0.08), Bar(by_policy, 40, 0.12))
_CARD_BY_SOLVER, _CARD_BY_POLICY = Bar(by_solver, 200, 0.05, 2), Bar(by_policy, 300, 0.1, 3)
_DISCARD_SIEVES = (Bar(by_policy, 12, 0.08), Bar(by_policy, 48, 0.12))
_HOPELESS, _DISCARD_BY_POLICY = Bar(by_policy, 128, 0.05, 2), Bar(by_policy, 400, 0.05, 2.5)
_BID_SIEVES = (Bar(by_winning, 16, 0.03), Bar(by_winning, 64, 0.05))
_HOPELESS_BID, _BID_BY_POLICY = Bar(by_winning, 128, 0.05, 2), Bar(by_winning, 400, 0.05, 2.5)
_BID_BY_CLONES = Bar(partial(by_winning, ordinary=True), 200, 0.02, 2)
_EVIDENCE_DEALS, _FEWEST_CARDS, _LEAST_CHANCE = 64, 3, 0.3
# A discard or a bid is tried only if the policy is this sure of it.
_CONFIDENT = 0.8
_MOST_EASY = 2 / 3


class Miner:
    """`found` counts what reached the confirming sample, and `kept` what passed it."""

    def __init__(self, themes: Sequence[str], wanted: int, random: np.random.Generator) -> None:
        self._themes, self._wanted, self._random = themes, wanted, random
        self.found, self.kept, self._easy = Counter[str](), Counter[str](), Counter[str]()
        self._calls = Counter[bool]()  # By whether they pass.

    def wants(self, theme: str, easy: bool = False) -> bool:
        """An easy puzzle is one that `steady` and `novice` both solve."""
        has_room = not easy or self._easy[theme] < self._wanted * _MOST_EASY
        return theme in self._themes and self.kept[theme] < self._wanted and has_room

    def puzzle_in(self, hand: Hand, moves: Sequence[Move]) -> Row | None:
        """At most one, so that no puzzle gives away another's cards."""
        side = None
        for move in moves:
            if self.wants(BID):
                if hand.phase is not Phase.AUCTION:
                    return None
                if isinstance(move, Bid) and (row := self._bid(hand, move)):
                    return row
            if hand.phase is Phase.EXCHANGE and self.wants(DISCARD):
                return self._discard(Position(hand))
            if hand.phase is Phase.PLAY and hand.tricks.completed:
                assert hand.to_act is not None
                if not hand.tricks.current:
                    if not _is_open(hand):
                        return None
                    side = side_on_edge(hand)
                if hand.to_act % 2 == side and (row := self._card(Position(hand))):
                    return row
            hand = hand.apply(move)
        return None

    def card_among(self, hand: Hand, moves: Sequence[Move], chosen: set[int]) -> Row | None:
        """Likewise, but it tries only the cards with these places in `moves`."""
        for step, move in enumerate(moves[: max(chosen) + 1]):
            if step in chosen and (row := self._card(Position(hand))):
                return row
            hand = hand.apply(move)
        return None

    def _card(self, at: Position) -> Row | None:
        legal = at.known.legal_cards
        if len(legal) < 2:
            return None
        themes = {name: theme for name, theme in CARD_THEMES.items() if self.wants(name)}
        if not any(theme.fits(at, card) for theme in themes.values() for card in legal) or len(at.alike) < 2:
            return None
        answer = only_winner(at)
        if not isinstance(answer, Play) or answer.suit:
            return None
        tempting = [move for move in at.natural if move != answer]
        names = [n for n in themes if self.wants(n, not tempting) and themes[n].fits(at, answer.card)]
        if not names:
            return None
        trials, rivals = Trials(at, self._random), [move for move in at.alike if move != answer]
        if not all(trials.chances(answer, rivals, bar) for bar in _CARD_SIEVES):
            return None
        deals = trials.deals(_EVIDENCE_DEALS)
        right = Line(at, answer, deals)
        for wrong in dict.fromkeys(tempting + rivals):
            assert isinstance(wrong, Play)
            seen = Evidence(at, deals, right, wrong)
            for name in names:
                if reason := themes[name].reason(at, answer.card, wrong.card, seen):
                    agreed = trials.chances(answer, rivals, _CARD_BY_SOLVER)
                    chances = agreed and trials.chances(answer, rivals, _CARD_BY_POLICY)
                    return self._row(at, name, answer, reason, chances)
        return None

    def _discard(self, at: Position) -> Row | None:
        plans = likeliest_plans(at.state, 3)
        answer, *others = (at.group_of(move_of(at.state, plan.actions)) for plan in plans)
        if plans[0].chance < _CONFIDENT or not (tempting := [move for move in at.natural if move != answer]):
            return None
        trials = Trials(at, self._random)
        near = [move for move in dict.fromkeys([*tempting, *others, *_nearest(at, answer)]) if move != answer]
        if not all(trials.chances(answer, near, bar) for bar in _DISCARD_SIEVES):
            return None
        deals = trials.deals(_EVIDENCE_DEALS)
        seen = Evidence(at, deals, Line(at, answer, deals), tempting[0])
        if not (reason := discard.reason(at, answer, tempting[0], seen)):
            return None
        rest = trials.contenders(
            answer, [move for move in at.alike if move not in (answer, *near)], _HOPELESS
        )
        return self._row(at, DISCARD, answer, reason, trials.chances(answer, near + rest, _DISCARD_BY_POLICY))

    def _bid(self, hand: Hand, answer: Bid) -> Row | None:
        """Half are answered by a pass, so that neither passing nor bidding is a habit that solves them."""
        standing, passes = hand.auction.contract, answer is Bid.PASS
        if (
            not (standing and standing.bid.tricks)
            or answer.is_misere
            or self._calls[passes] >= self._wanted / 2
        ):
            return None
        at = Position(hand)
        tempting = [move for move in at.natural if isinstance(move, Bid) and move != answer]
        wrong = next((move for move in tempting if bid.is_rash(answer, move) or move is Bid.PASS), None)
        if wrong is None or (plans := likeliest_plans(at.state, 3))[0].chance < _CONFIDENT:
            return None
        trials, others = Trials(at, self._random), [move_of(at.state, plan.actions) for plan in plans]
        near = [move for move in dict.fromkeys([*tempting, *others, Bid.PASS]) if move != answer]
        if not all(trials.chances(answer, near, bar) for bar in _BID_SIEVES):
            return None
        if not (reason := bid.reason(at, answer, wrong, trials.deals(_BID_BY_POLICY.deals))):
            return None
        rest = [move for move in at.alike if move not in (answer, *near)]
        rivals = near + trials.contenders(answer, rest, _HOPELESS_BID)
        agreed = trials.chances(answer, rivals, _BID_BY_CLONES)
        row = self._row(at, BID, answer, reason, agreed and trials.chances(answer, rivals, _BID_BY_POLICY))
        self._calls[passes] += bool(row)
        return row

    def _row(
        self, at: Position, theme: str, answer: Move, reason: Reason, chances: dict[Move, float] | None
    ) -> Row | None:
        self.found[theme] += 1
        if not chances or chances[answer] < _LEAST_CHANCE:
            return None
        self.kept[theme] += 1
        self._easy[theme] += all(move == answer for move in at.natural)
        deal = at.hand.deal
        cards = [" ".join(at.ranking.sorted(cards)) for cards in (*deal.hands, deal.kitty)]
        moves = " ".join(_written(move) for _, move, _ in at.hand.moves)
        ranked = sorted(chances, key=lambda move: -chances[move])
        return {
            "id": hashlib.sha256(f"{cards} {moves}".encode()).hexdigest()[:6],
            "theme": theme,
            "rating": _rating(at, answer),
            "dealer": deal.dealer,
            "cards": cards,
            "moves": moves,
            "chances": {" ".join(map(_written, at.alike[m])): round(100 * chances[m]) for m in ranked},
            "reason": [sentence.to_json() for sentence in reason],
            "labels": "model-labelled",
            "edition": EDITION,
        }


def _is_open(hand: Hand) -> bool:
    """Whether the contract is undecided, with enough cards left to think about."""
    assert hand.contract and hand.to_act is not None
    (seat, bid), won = hand.contract, hand.tricks.won
    is_undecided = bid.is_misere or (won[seat % 2] < bid.tricks and won[1 - seat % 2] <= 10 - bid.tricks)
    return is_undecided and len(hand.held[hand.to_act]) >= _FEWEST_CARDS


def _nearest(at: Position, answer: Move) -> list[Move]:
    """The discards that swap one card for its neighbour in the suit, which are the hardest to beat."""
    assert isinstance(answer, Discard)
    return [
        at.group_of(Discard(tuple({*answer.cards} ^ {one, other})))
        for cards in at.memory.mine.values()
        for one, other in pairwise(cards)
        if (one in answer.cards) != (other in answer.cards)
    ]


def _rating(at: Position, answer: Move) -> int:
    """A guess at the difficulty, from which bots go wrong and how much there is to choose among."""
    plans = likeliest_plans(at.state, 3)
    found = sum(plan.chance for plan in plans if at.group_of(move_of(at.state, plan.actions)) == answer)
    steady, novice = (move != answer for move in at.natural)
    breadth = 40 * min(len(at.alike), 6) + 20 * min(len(at.known.held), 10)
    return int(round(800 + 250 * steady + 150 * novice + 400 * (1 - found) + breadth, -1))


def _written(move: Move) -> str:
    if isinstance(move, Bid):
        return move.value
    if isinstance(move, Discard):
        return "+".join(move.cards)
    return f"{move.card}:{move.suit}" if move.suit else move.card.value
