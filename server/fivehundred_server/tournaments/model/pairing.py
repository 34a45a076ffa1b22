"""Matching lines two by two, for one round or several, so that meetings and byes repeat the least."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from heapq import nsmallest
from itertools import combinations
from random import Random

import rustworkx

Two = tuple[int, int]
Pairing = list[Two]
# How many times each two have met, under `frozenset((one, other))`.
Meetings = Counter[frozenset[int]]
# The order of sitting out, lowest first. A bye adds `TURN`, and less than that only breaks a tie.
Queue = Mapping[int, int]

# The opponent of a line that has no game against people.
NOBODY = -1
TURN = 32
# The cost of each earlier meeting. A bye out of turn costs more, and any preference less.
REPEAT = 10**12
# Searches are bounded by a count and not by the clock, so that a draw depends on its `Random` alone.
EDGES_TO_WEIGH = 50_000

_OUT_OF_TURN, _OUT_OF_ORDER = 1000 * REPEAT, REPEAT // TURN**2
# A matching first tries only those this near in the order, which keeps a big one quick.
_NEAR = 24
_TRIES_FOR_EACH_ROUND = 40


class Costs:
    """What each meeting would cost, after those that there have been and those that are planned."""

    def __init__(self, met: Meetings, queue: Queue) -> None:
        self._met, self._queue, self._planned = met, queue, Meetings()
        self._first_out = min(queue.values(), default=0) // TURN

    def __call__(self, one: int, other: int, later: int = 0) -> int:
        """`later` more meetings come before it."""
        two = frozenset((one, other))
        times = self._planned.get(two, 0) + later
        if NOBODY in two:
            turns, behind = divmod(self._queue[max(two)], TURN)
            return _OUT_OF_TURN * (turns - self._first_out + times) + _OUT_OF_ORDER * behind
        return REPEAT * (self._met.get(two, 0) + times)

    def add(self, pairing: Pairing) -> int:
        cost = sum(self(*two) for two in pairing)
        self._planned.update(map(frozenset, pairing))
        return cost

    def remove(self, pairing: Pairing) -> int:
        self._planned.subtract(map(frozenset, pairing))
        return sum(self(*two) for two in pairing)

    def of(self, rounds: Sequence[Pairing]) -> int:
        cost = sum(map(self.add, rounds))
        for pairing in rounds:
            self.remove(pairing)
        return cost

    def least(self, fields: Sequence[Sequence[int]]) -> int:
        """No pairings of these rounds cost less than the cheapest meetings and byes, taken freely."""
        lines = {line for field in fields for line in field} - {NOBODY}
        byes = sum(field.count(NOBODY) for field in fields)
        games = sum(map(len, fields)) // 2 - byes

        def cheapest(count: int, twos: list[Two]) -> int:
            firsts = nsmallest(count, twos, key=lambda two: self(*two))
            return sum(nsmallest(count, (self(*two, n) for two in firsts for n in range(len(fields)))))

        return cheapest(games, list(combinations(lines, 2))) + cheapest(byes, [(n, NOBODY) for n in lines])


def spread(
    fields: Sequence[Sequence[int]], costs: Costs, random: Random, edges: int = EDGES_TO_WEIGH
) -> list[Pairing]:
    """A pairing of each round's field, which has `NOBODY` once for each line that is to sit out.

    The rounds are matched in turn. Then a few at a time are matched again, and kept if they are no worse.
    """

    def matched(number: int) -> Pairing:
        return best_matching(random.sample(fields[number], len(fields[number])), costs)

    if len(fields) <= 1:
        return [matched(number) for number in range(len(fields))]
    rounds, excess = [], -costs.least(fields)
    for number in range(len(fields)):
        rounds.append(matched(number))
        excess += costs.add(rounds[-1])
    for _ in range(min(_TRIES_FOR_EACH_ROUND * len(fields), edges // len(fields[0]) ** 2)):
        if not excess:
            break
        dearest = max(random.sample(range(len(rounds)), len(rounds)), key=lambda n: _share(costs, rounds[n]))
        chosen = list({dearest, *random.choices(range(len(rounds)), k=random.randint(1, 3))})
        random.shuffle(chosen)
        before = {number: rounds[number] for number in chosen}
        change = -sum(map(costs.remove, before.values()))
        for number in chosen:
            rounds[number] = matched(number)
            change += costs.add(rounds[number])
        if change <= 0:
            excess += change
            continue
        for number, pairing in before.items():
            costs.remove(rounds[number])
            costs.add(pairing)
            rounds[number] = pairing
    for pairing in rounds:
        costs.remove(pairing)
    return rounds


def best_matching(
    order: Sequence[int], cost: Callable[[int, int], int], barred: Collection[Two] = ()
) -> Pairing:
    """Pair off an even number at the least cost. The near ones alone will do if none of them repeats."""
    count = len(order)
    near = {(a, b) for a in range(count) for b in range(a + 1, min(a + _NEAR, count))}
    byes = {(min(a, b), max(a, b)) for a in range(count) if order[a] == NOBODY for b in range(count)}
    pairs = _matching(order, near | byes, cost, barred)
    if count > _NEAR and any(cost(*two) >= REPEAT for two in pairs):
        return _matching(order, combinations(range(count), 2), cost, barred)
    return pairs


def is_in_turn(resting: Iterable[Iterable[int]], queue: Queue) -> bool:
    """Whether those who sit out each of these rounds are first in the queue by then."""
    places = dict(queue)
    for lines in map(list, resting):
        if sorted(places[line] for line in lines) != nsmallest(len(lines), places.values()):
            return False
        places.update({line: places[line] + TURN for line in lines})
    return True


def twos(seats: Sequence[int]) -> Pairing:
    return list(zip(seats[::2], seats[1::2], strict=True))


def _matching(
    order: Sequence[int], edges: Iterable[Two], cost: Callable[[int, int], int], barred: Collection[Two]
) -> Pairing:
    allowed = ((a, b) for a, b in edges if order[a] != order[b] and (order[a], order[b]) not in barred)
    costs = [(a, b, cost(order[a], order[b])) for a, b in allowed]
    most = max((each for *_, each in costs), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(order)
    graph.add_edges_from(costs)
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=lambda each: most - each)
    return [(order[a], order[b]) for a, b in sorted(map(sorted, found))]


def _share(costs: Costs, pairing: Pairing) -> int:
    """What the games of a planned round add to the cost of the rest."""
    return sum(costs(*two, -1) for two in pairing if NOBODY not in two)
