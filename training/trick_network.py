"""Learn `expert`'s trick network: `.venv/bin/python -m training.trick_network`.

Each round bids every deal again, the first with `steady` and the later ones with `expert` in most seats.
What a bidder knew is paired with the solver's result for each contract that they had to weigh.
Misères are played out instead, since open cards are too harsh on them.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

import numpy as np

from fivehundred import Bid, Contract, Deal, Discard, Game, Knowledge, Phase, Rules, Suit, Tricks
from fivehundred.bots import Steady
from fivehundred.bots.expert import trick_network
from fivehundred.bots.expert.arrays import Floats
from fivehundred.bots.expert.bidding import advise_bid
from fivehundred.bots.expert.candidate_bids import strains
from fivehundred.bots.heuristics.hand_strength import misere_risk
from fivehundred.bots.solver import Solver

from .fitting import fit, save

Solved = dict[tuple[int, int, Suit | None], int]

RULES = [Rules()] * 3 + [Rules.of("australian"), Rules.of("american")]
DEALS_IN_A_JOB = 500
UNITS = 64
STEADY = Steady()


def dealt(number: int) -> Game:
    rules = RULES[number % len(RULES)]
    return Game(rules).deal(Deal.shuffled(Random(f"training {number}"), rules))


def open_cards_tricks(solver: Solver, game: Game, seat: int, trumps: Suit | None) -> int:
    assert game.hand is not None
    tricks = Tricks(game.rules, Contract(seat, Bid(f"7{trumps or 'NT'}")))
    held = tricks.ranking.sorted(game.hand.held[seat] + game.hand.deal.kitty)
    discard = STEADY.choose(
        replace(game.knowledge(seat), phase=Phase.EXCHANGE, to_act=seat, held=held, tricks=tricks)
    )
    assert isinstance(discard, Discard)
    hands = list(game.hand.held)
    hands[seat] = tuple(card for card in held if card not in discard.cards)
    solver.set_up(replace(tricks, joker_suit=discard.joker_suit), seat, seat, hands)
    return solver.tricks(guess=7)


def bid_deals(first: int, solved: Solved, round_: int) -> tuple[Floats, Floats, Solved]:
    trick_network.load_weights.cache_clear()
    solver, rows, results = Solver(), [], []
    for number in range(first, first + DEALS_IN_A_JOB):
        game, random = dealt(number), Random(f"{round_} {number}")
        experts = [round_ > 0 and random.random() < 0.6 for _ in range(4)]
        while game.phase is Phase.AUCTION and game.to_act is not None:
            known = game.knowledge(game.to_act)
            weighed = [(known.seat, trumps) for trumps in strains(known)]
            if (standing := known.auction.contract) and standing.bid.tricks:
                weighed.append((standing.seat, standing.bid.trumps))
            for seat, trumps in weighed:
                if (number, seat, trumps) not in solved:
                    solved[number, seat, trumps] = open_cards_tricks(solver, dealt(number), seat, trumps)
                rows.append(trick_network.features(known, seat, trumps))
                results.append(solved[number, seat, trumps])
            game = game.apply(advise_bid(known).move if experts[known.seat] else STEADY.choose(known))
    return np.array(rows), np.array(results, np.float32), solved


def play_miseres(first: int, bid: Bid) -> list[tuple[Floats, bool]]:
    outcomes = []
    for number in range(first, first + DEALS_IN_A_JOB):
        game = dealt(number)
        while game.phase is Phase.AUCTION and game.to_act is not None:
            known = game.knowledge(game.to_act)
            if (
                bid in known.legal_bids
                and misere_risk(known.held, known.rules) < trick_network.MOST_RISK[bid]
            ):
                outcomes.append((trick_network.misere_features(known), is_made(game.apply(bid), known)))
            game = game.apply(STEADY.choose(known))
    return outcomes


def is_made(game: Game, bidder: Knowledge) -> bool:
    while game.to_act is not None:
        pass_prospect = game.phase is Phase.AUCTION
        game = game.apply(Bid.PASS if pass_prospect else STEADY.choose(game.knowledge(game.to_act)))
    return game.sheet[-1].result.points[bidder.seat % 2] > 0


def fit_miseres(outcomes: list[tuple[Floats, bool]]) -> Floats:
    """Logistic regression, by Newton's method."""
    rows, made = np.array([row for row, _ in outcomes]), np.array([made for _, made in outcomes])
    weights, ridge = np.zeros(rows.shape[1]), np.eye(rows.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * (chances * (1 - chances))) @ rows + ridge
        weights += np.linalg.solve(curvature, rows.T @ (made - chances) - weights)
    print(f"{len(made)} misères played, {made.mean():.0%} made")
    return weights


def slope_of_log_loss(outputs: Floats, results: Floats) -> Floats:
    """The loss is that of "at least so many tricks"."""
    surprise = trick_network.at_least(outputs) - (results[:, None] >= trick_network.TRICKS)
    spread = np.exp(outputs[:, 1:])
    margins = (outputs[:, :1] - trick_network.TRICKS + 0.5) / spread
    return np.stack([(surprise / spread).sum(1), -(surprise * margins).sum(1)], 1)


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn expert's trick network.")
    parser.add_argument("--deals", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=2)
    choices = parser.parse_args()
    firsts = range(0, choices.deals, DEALS_IN_A_JOB)
    with ProcessPoolExecutor() as pool:
        miseres = {
            bid.name.lower(): fit_miseres(
                [one for job in pool.map(play_miseres, firsts, [bid] * len(firsts)) for one in job]
            )
            for bid in trick_network.MOST_RISK
        }
        solved: list[Solved] = [{} for _ in firsts]
        for round_ in range(choices.rounds):
            rows, results, known = zip(
                *pool.map(bid_deals, firsts, solved, [round_] * len(firsts)), strict=True
            )
            solved = list(known)
            weights = fit(
                np.concatenate(rows), np.concatenate(results), UNITS, [6.5, -0.3], slope_of_log_loss
            )
            save(trick_network.WEIGHTS, weights | miseres)


if __name__ == "__main__":
    main()
