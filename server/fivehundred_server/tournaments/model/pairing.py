"""Who meets whom. These are pure functions of numbers, and of how often each two have met."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice
from random import Random

import rustworkx

Two = tuple[int, int]
# How many times each two have met, under `frozenset((one, other))`.
Meetings = Counter[frozenset[int]]

# A matching first tries only those this near in the order, which keeps a big one quick.
_NEAR = 24
_REPEAT = 1_000_000
_WORK_FOR_TRIES = 2000


def partners_and_tables(
    players: Sequence[int], partnered: Meetings, opposed: Meetings, rounds: int, random: Random
) -> list[tuple[Two, Two]]:
    """A progressive's round, for a multiple of four. `rounds` is how many there are to be in all."""

    def against(one: Two, other: Two) -> int:
        return sum(
            opposed[frozenset((a, b))] ** 2 * 4 + (frozenset((a, b)) in partnered) for a in one for b in other
        )

    def seated(pairs: list[Two]) -> tuple[int, int, list[tuple[Two, Two]]]:
        random.shuffle(pairs)
        met = best_matching(range(len(pairs)), lambda a, b: against(pairs[a], pairs[b]), good_enough=1)
        tables = [(pairs[a], pairs[b]) for a, b in met]
        return _repeats(pairs, partnered), sum(against(*table) for table in tables), tables

    def at_random() -> list[Two]:
        order = random.sample(players, len(players))
        return best_matching(
            order,
            lambda a, b: _REPEAT * partnered[frozenset((a, b))] ** 2 + opposed[frozenset((a, b))],
            good_enough=1,
        )

    tries = max(1, min(40, _WORK_FOR_TRIES // len(players) // 4))
    # With few rounds any partners leave a way on. With more, only a circle's turns are sure to.
    turns = [] if rounds <= len(players) // 2 else [t for t in _circle(players) if not _repeats(t, partnered)]
    best = None
    for pairs in islice(turns, tries) if turns else (at_random() for _ in range(tries)):
        found = seated(pairs)
        best = found if best is None or found[:2] < best[:2] else best
        if best[:2] == (0, 0):
            break
    assert best is not None
    return best[2]


def round_robin(lines: Sequence[int], met: Meetings) -> list[Two]:
    """The turn of a circle with the fewest repeats, unless comings and goings have left a better way."""
    turn = min(_circle(lines), key=lambda pairs: _repeats(pairs, met))
    if not _repeats(turn, met):
        return turn
    other = best_matching(lines, lambda a, b: _REPEAT * met[frozenset((a, b))] ** 2)
    return other if _repeats(other, met) < _repeats(turn, met) else turn


def swiss(by_standing: Sequence[int], met: Meetings) -> list[Two]:
    place = {line: index for index, line in enumerate(by_standing)}
    return best_matching(
        by_standing,
        lambda a, b: _REPEAT * len(place) * met[frozenset((a, b))] ** 2 + (place[a] - place[b]) ** 2,
    )


def best_matching(
    order: Sequence[int], cost: Callable[[int, int], int], good_enough: int = _REPEAT
) -> list[Two]:
    """Pair off an even number at the least cost. The near ones alone will do if each two cost little."""
    near = ((a, b) for a in range(len(order)) for b in range(a + 1, min(a + _NEAR, len(order))))
    pairs = _matching(order, near, cost)
    if len(order) > _NEAR and any(cost(*two) >= good_enough for two in pairs):
        return _matching(order, combinations(range(len(order)), 2), cost)
    return pairs


def _matching(order: Sequence[int], edges: Iterable[Two], cost: Callable[[int, int], int]) -> list[Two]:
    costs = [(a, b, cost(order[a], order[b])) for a, b in edges]
    most = max((each for *_, each in costs), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(order)
    graph.add_edges_from(costs)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda each: most - each)
    return [(order[a], order[b]) for a, b in sorted(map(sorted, found))]


def _circle(entrants: Sequence[int]) -> Iterator[list[Two]]:
    """One stays while the rest move round, so that each meets every other once."""
    *moving, still = entrants
    for turn in range(len(moving)):
        across = (
            (moving[(turn + step) % len(moving)], moving[turn - step])
            for step in range(1, len(entrants) // 2)
        )
        yield [(moving[turn], still), *across]


def _repeats(pairs: Iterable[Two], met: Meetings) -> int:
    return sum(met[frozenset(two)] ** 2 for two in pairs)
