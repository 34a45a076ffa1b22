"""Learn what the rest of an auction does to a bid: `.venv/bin/python -m training.auction_network`.

Each deal is bid at a random score, by `steady` and `expert` in random seats. At each of `expert`'s turns a
pass and every bid worth weighing are tried in turn, the auction is finished, and the contract is solved.
Each round has new deals, and an `expert` that has learned from those before.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from random import Random

import numpy as np

from fivehundred import Bid, Contract, Deal, Game, Hand, Knowledge, Phase, Suit
from fivehundred.bots.expert import auction_network, trick_network
from fivehundred.bots.expert.arrays import Floats
from fivehundred.bots.expert.bidding import advise_bid, is_content_to_pass, worth_weighing
from fivehundred.bots.expert.candidate_bids import bid_prospects, pass_prospect
from fivehundred.bots.expert.win_chance import win_chance_after, win_chances
from fivehundred.bots.four_seats import SEATS, team_of
from fivehundred.bots.solver import Solver
from fivehundred.deal import HAND_SIZE

from .fitting import fit, save
from .trick_network import DEALS_IN_A_JOB, RULES, STEADY, open_cards_tricks

UNITS = 48
# How tricks with hidden cards differ from those with open ones, and how often.
SLIPS = {-2: 0.04, -1: 0.25, 0: 0.59, 1: 0.12}
# Of the misères that `steady` fails to beat, the share that get past a better defence.
MISERES_THAT_HOLD = 0.92


class Trial:
    def __init__(self, number: int, solver: Solver, with_experts: bool) -> None:
        random, rules = Random(f"competing {number}"), RULES[number % len(RULES)]
        self._game, self._solver = Game(rules).deal(Deal.shuffled(random, rules)), solver
        one, other = (10 * max(-48, min(49, round(random.gauss(14, 20)))) for _ in range(2))
        self._scores = (0, 0) if random.random() < 0.2 else (one, other)
        self._learners = {seat for seat in SEATS if random.random() < 0.5}
        self._experts = self._learners if with_experts else set()
        self._tricks: dict[tuple[int, Suit | None], int] = {}
        self._miseres: dict[Contract, bool] = {}

    def lessons(self) -> Iterator[tuple[Floats, float]]:
        """A bid's features, and how much more it gained on a pass than its prospect said."""
        hand = self._game.hand
        while hand and hand.phase is Phase.AUCTION:
            known = self._known(hand)
            if known.seat in self._learners and not is_content_to_pass(known):
                passed = pass_prospect(known)
                if bids := worth_weighing(known, list(bid_prospects(known, passed))):
                    surprise = self._wins_game(hand.apply(Bid.PASS), known) - passed.wins_game
                    for row, bid in zip(auction_network.features(known, passed, bids), bids, strict=True):
                        yield row, self._wins_game(hand.apply(bid.bid), known) - bid.wins_game - surprise
            hand = self._next(hand)

    def _known(self, hand: Hand) -> Knowledge:
        assert hand.to_act is not None
        return Knowledge.of(hand, hand.to_act, self._scores, 0)

    def _next(self, hand: Hand) -> Hand:
        known = self._known(hand)
        by_expert = known.seat in self._experts and hand.phase is Phase.AUCTION
        return hand.apply(advise_bid(known).move if by_expert else STEADY.choose(known))

    def _wins_game(self, hand: Hand, known: Knowledge) -> float:
        while hand.phase is Phase.AUCTION:
            hand = self._next(hand)
        if (contract := hand.contract) is None:
            return win_chance_after(known, 0)
        worth = win_chances(known, contract)
        if contract.bid.is_misere:
            if contract not in self._miseres:
                while hand.to_act is not None:
                    hand = self._next(hand)
                self._miseres[contract] = not hand.tricks_won[team_of(contract.seat)]
            return worth[0] + MISERES_THAT_HOLD * self._miseres[contract] * (worth[1] - worth[0])
        if (key := (contract.seat, contract.bid.trumps)) not in self._tricks:
            self._tricks[key] = open_cards_tricks(self._solver, self._game, *key)
        tricks = self._tricks[key]
        return sum(share * worth[max(0, min(HAND_SIZE, tricks + slip))] for slip, share in SLIPS.items())


def study(first: int, with_experts: bool) -> list[tuple[Floats, float]]:
    trick_network.load_weights.cache_clear()
    solver, numbers = Solver(), range(first, first + DEALS_IN_A_JOB)
    return [lesson for number in numbers for lesson in Trial(number, solver, with_experts).lessons()]


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn what the rest of an auction does to a bid.")
    parser.add_argument("--deals", type=int, nargs="+", default=[15_000, 45_000], help="for each round")
    lessons, done = [], 0
    with ProcessPoolExecutor() as pool:
        for deals in parser.parse_args().deals:
            firsts = range(done, done + deals, DEALS_IN_A_JOB)
            lessons += [each for job in pool.map(study, firsts, [done > 0] * len(firsts)) for each in job]
            done += deals
            rows, gains = map(np.array, zip(*lessons, strict=True))
            weights = fit(
                rows, auction_network.SCALE * gains, UNITS, [0], lambda got, right: got - right[:, None]
            )
            save(auction_network.WEIGHTS, weights)


if __name__ == "__main__":
    main()
