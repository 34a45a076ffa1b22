"""Whether the chance of making is true: the chance given for each winning bid, beside what then happened."""

import argparse
import os
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import fmean, median
from time import process_time
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

from fivehundred import Bid, Deal, Game, Rules
from fivehundred.bots.advice import advise
from fivehundred.bots.advice.estimate import estimates
from fivehundred.bots.advice.trials import as_contracts
from fivehundred.bots.fast.translation import as_known
from fivehundred.bots.levels import make_bot
from fivehundred.question import Question
from fivehundred.scoring import is_made

_TIMED = 40
_BANDS = ((0, 0.5), (0.5, 0.65), (0.65, 0.8), (0.8, 0.9), (0.9, 1.01), (0, 1.01))
_OTHER_RULES = ("australian", "american", "new_zealand", "quebec", *(f"players={n}" for n in (2, 3, 5, 6)))


class Contract(NamedTuple):
    searched: float
    estimated: float
    made: bool
    question: Question


def played(level: str, rules: list[Rules], random: Random) -> Iterator[Contract]:
    """From whole games, which the engine runs."""
    bot = make_bot(level, think=0)
    while True:
        game = Game(random.choice(rules))
        while not game.outcome:
            game = game.deal(Deal.shuffled(random, game.rules, game.next_dealer))
            last = None
            while game.to_act is not None:
                move = bot.choose(known := game.knowledge(game.to_act))
                last = (known, move) if isinstance(move, Bid) and move.is_contract else last
                game = game.apply(move)
            if last and game.hand and (contract := game.hand.contract):
                known, bid = last
                own, sides = known.seat, len(known.scores)
                tops = [[pile.card or "" for pile in piles] for piles in known.piles] or [[], []]
                question = Question.read(
                    known.held,
                    [call.bid for call in known.auction.calls],
                    [known.scores[(own + each) % sides] for each in range(sides)],
                    game.rules,
                    piles=tops[own % 2],
                    their_piles=tops[1 - own % 2],
                )
                asked = question.known
                made = is_made(game.rules, contract, game.hand.tricks_won, game.hand.tricks.partner)
                yield Contract(
                    as_contracts(asked, [bid])[bid], estimates(as_known(asked), [bid])[bid], made, question
                )


def report(name: str, pairs: list[tuple[float, bool]]) -> Iterator[str]:
    for low, high in _BANDS:
        if band := [(chance, made) for chance, made in pairs if low <= chance < high]:
            said, made = fmean(chance for chance, _ in band), fmean(made for _, made in band)
            error = 1.96 * sqrt(made * (1 - made) / len(band))
            span = f"{low:.0%} to {min(high, 1):.0%}"
            yield f"{name} {span}: {len(band)}, said {said:.1%}, made {made:.1%} ±{error:.1%}"


def cpu_for(question: Question, search: bool) -> float:
    began = process_time()
    advise(question, search=search)
    return process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.advice", description=__doc__)
    parser.add_argument("--level", default="expert", help="who bids and plays, without search")
    parser.add_argument("--contracts", type=int, default=600)
    parser.add_argument("--other-rules", action="store_true", help="the other presets and numbers of players")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    rules = list(map(Rules.parse, _OTHER_RULES if options.other_rules else ["classic"]))
    coming = played(options.level, rules, Random(options.seed))
    found = [next(coming) for _ in range(options.contracts)]
    print(*report("Searched", [(each.searched, each.made) for each in found]), sep="\n")
    print(*report("Estimated", [(each.estimated, each.made) for each in found]), sep="\n")
    apart = sqrt(fmean((each.searched - each.estimated) ** 2 for each in found))
    print(f"The two differ by {apart:.1%}, as a root mean square.")
    for search in (True, False):
        seconds = [cpu_for(each.question, search) for each in found[:_TIMED]]
        print(f"CPU with search={search}: median {median(seconds):.3f} s, most {max(seconds):.3f} s")


if __name__ == "__main__":
    main()
