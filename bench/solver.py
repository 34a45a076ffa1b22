"""python -m bench.solver: the time to solve a hand, beside plain alpha-beta where that can finish."""

from collections.abc import Callable
from random import Random
from statistics import mean, median, quantiles
from time import perf_counter

from fivehundred import Bid, Deal, Game, Phase
from fivehundred.bots import Steady
from fivehundred.bots.solver import Solver

HANDS = 200


def brute_force(game: Game, contractor: int, floor: int = -1, ceiling: int = 11) -> int:
    """Plain alpha-beta over every legal move: the contractors' tricks, or for a misère 1 if it is made."""
    if game.to_act is None:
        assert game.hand and game.hand.contract
        taken = game.hand.tricks_won[contractor % 2]
        return int(taken == 0) if game.hand.contract.bid.is_misere else taken
    ours = game.to_act % 2 == contractor % 2
    for move in game.legal_moves():
        value = brute_force(game.apply(move), contractor, floor, ceiling)
        floor, ceiling = (max(floor, value), ceiling) if ours else (floor, min(ceiling, value))
        if floor >= ceiling:
            break
    return floor if ours else ceiling


def position(random: Random, kind: str, tricks_left: int) -> Game:
    """A contract that `steady` bid, played by it so far."""
    while True:
        game = Game().deal(Deal.shuffled(random))
        while game.hand and game.to_act is not None:
            if (contract := game.hand.contract) and _kind(contract.bid) != kind:
                break
            if game.phase is Phase.PLAY and len(game.hand.tricks.completed) == 10 - tricks_left:
                return game
            game = game.apply(Steady().choose(game.knowledge(game.to_act)))


def _kind(bid: Bid) -> str:
    return "misère" if bid.is_misere else "trumps" if bid.trumps else "no-trumps"


def _timed(games: list[Game], work: Callable[[Game], object]) -> str:
    times = []
    for game in games:
        started = perf_counter()
        work(game)
        times.append(1000 * (perf_counter() - started))
    return f"{median(times):.2f} / {mean(times):.2f} / {quantiles(times, n=20)[-1]:.2f}"


def main() -> None:
    solver = Solver()

    def contractor(game: Game) -> int:
        assert game.hand and game.hand.contract
        return game.hand.contract.seat

    def exact(game: Game) -> int:
        assert game.hand and game.to_act is not None
        solver.set_up(game.hand.tricks, game.to_act, contractor(game), game.hand.held)
        return solver.tricks(guess=len(game.hand.held[game.to_act]) * 3 // 4)

    def every_lead(game: Game) -> list[int]:
        value = exact(game)
        return [solver.tricks(move, guess=value) for move in game.legal_moves()]  # type: ignore[arg-type]

    exact(position(Random(0), "trumps", 4))
    print("| ms: median / mean / p95 | Exact result | Every lead | Alpha-beta on the engine |")
    for kind, left in (("trumps", 10), ("no-trumps", 10), ("misère", 10), ("trumps", 8), ("trumps", 4)):
        random = Random(f"{kind} {left}")
        games = [position(random, kind, left) for _ in range(HANDS)]
        peer = _timed(games, lambda game: brute_force(game, contractor(game))) if left <= 4 else ""
        print(f"| {kind}, {left} tricks | {_timed(games, exact)} | {_timed(games, every_lead)} | {peer} |")


if __name__ == "__main__":
    main()
