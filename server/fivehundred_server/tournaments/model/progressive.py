"""The rounds to come in a progressive. The first is to be played now.

A round is a list of lines: each table's north, east, south and west, and then those who sit out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import ceil, comb
from operator import itemgetter
from random import Random

from . import movements
from .pairing import EDGES_TO_WEIGH, TURN, Costs, Meetings, Queue, Two, is_in_turn, spread
from .tournament import SEATS

Seating = list[int]
Table = Sequence[int]

# What each earlier meeting of the same kind adds to the cost of another. One of either kind adds 1.
_PARTNERS, _OPPONENTS = 200, 4
# With more than this, a round at a time does as well.
_MOST_TO_PLAN_WHOLE = 64
_MOVES, _MOVES_FOR_EACH_SEAT, _MOVES_AT_A_TABLE, _MOST_STARTS = 90_000, 200, 12, 8
_HEAT = 1.5


def full_whist(players: int) -> int:
    """The rounds in which each could partner every other, with any who are over sitting out."""
    return ceil(comb(players, 2) / (players // SEATS * 2))


def planned(
    queue: Queue, played: Sequence[Seating], ahead: list[Seating], left: int, random: Random
) -> list[Seating]:
    """`queue` has everyone who is in. `ahead` is the plan so far, and `played` has only whole tables."""
    ahead = ahead if is_in_turn(map(resting, ahead), queue) else []
    if ahead and _completes_a_whist(list(queue), played, ahead):
        return ahead
    movement = _whist(queue, played, random)
    unevenness = _unevenness(queue, [*played, *movement[:left]]) if movement else None
    if unevenness == (0, 0):
        return movement
    found = _searched(queue, played, ahead, left, random)
    # The first rounds of some movements repeat an opponent sooner than a short night need.
    return found if unevenness is None or _unevenness(queue, [*played, *found]) < unevenness else movement


def winners_move(
    players: Sequence[int], results: Sequence[tuple[Two, Two]], played: Sequence[Seating], random: Random
) -> Seating:
    """`results` are the last round's winners and losers, by table. Whoever had none fills a gap."""
    count, present = len(players) // SEATS, set(players)
    moved: list[list[int]] = [[] for _ in range(count)]
    for number, (winners, losers) in enumerate(results[:count]):
        moved[number] += (line for line in losers if line in present)
        moved[(number + 1) % count] += (line for line in winners if line in present)
    placed = {line for table in moved for line in table}
    others = [line for line in random.sample(players, len(players)) if line not in placed]
    split = {frozenset(two) for result in results for two in result}
    partnered = _partnerships(played)

    def cost(table: Table) -> tuple[int, int]:
        sides = frozenset(table[::2]), frozenset(table[1::2])
        return sum(side in split for side in sides), sum(partnered[side] for side in sides)

    seating: Seating = []
    for table in moved:
        a, b, c, d = random.sample([*table, *(others.pop() for _ in range(SEATS - len(table)))], SEATS)
        seating += min((a, b, c, d), (a, c, d, b), (a, d, b, c), key=cost)
    return seating


def tables(seating: Seating) -> list[list[int]]:
    return [seating[start : start + SEATS] for start in range(0, len(seating) - SEATS + 1, SEATS)]


def resting(seating: Seating) -> list[int]:
    return seating[len(seating) // SEATS * SEATS :]


def _whist(queue: Queue, played: Sequence[Seating], random: Random) -> list[Seating]:
    """What is left of a movement, if one can begin now or could have begun with the only round so far."""
    if not movements.has_whist(len(queue)):
        return []
    order = random.sample(list(queue), len(queue))
    if len(played) == 1:
        seated = [line for table in tables(played[0]) if set(table) <= set(queue) for line in table]
        rounds = movements.whist([*seated, *(line for line in order if line not in seated)])[1:]
    else:
        rounds = sorted(movements.whist(order), key=lambda each: [queue[line] for line in resting(each)])
    is_whole = len(set(_meetings(order, [*played, *rounds]).values())) == 1
    return rounds if is_whole and is_in_turn(map(resting, rounds), queue) else []


def _completes_a_whist(players: list[int], played: Sequence[Seating], ahead: list[Seating]) -> bool:
    """It still does for the rest, when someone has taken over a leaver's places."""
    if not movements.has_whist(len(players)):
        return False
    rounds = [*played, *ahead]
    games = Counter(line for each in rounds for table in tables(each) for line in table)
    most = max(games[line] for line in players)
    regulars = {line for line in players if games[line] == most}
    meetings = _meetings(players, rounds)
    theirs = {counts for two, counts in meetings.items() if two <= regulars}
    cycles = max(partners for partners, _ in meetings.values())
    return 2 * len(regulars) > len(players) and theirs == {(cycles, 2 * cycles)}


def _unevenness(players: Iterable[int], rounds: Sequence[Seating]) -> tuple[int, int]:
    """For partners and for opponents: the meetings beyond one more than the fewest that any two have."""
    counts = _meetings(players, rounds).values()

    def excess(kind: list[int]) -> int:
        allowed = min(kind) + 1
        return sum(max(0, times - allowed) for times in kind)

    return excess([partners for partners, _ in counts]), excess([opponents for _, opponents in counts])


def _meetings(players: Iterable[int], rounds: Sequence[Seating]) -> dict[frozenset[int], Two]:
    """How often each two are partners, and how often opponents."""
    partnered = _partnerships(rounds)
    together = Meetings(
        frozenset(two) for r in rounds for table in tables(r) for two in combinations(table, 2)
    )
    everyone = map(frozenset, combinations(players, 2))
    return {two: (partnered[two], together[two] - partnered[two]) for two in everyone}


def _partnerships(rounds: Sequence[Seating]) -> Meetings:
    return Meetings(frozenset(table[side::2]) for each in rounds for table in tables(each) for side in (0, 1))


def _searched(
    queue: Queue, played: Sequence[Seating], ahead: list[Seating], left: int, random: Random
) -> list[Seating]:
    """The plan so far is bettered, if it is long enough. Otherwise a small night has time for many starts."""
    search, players = _Search(list(queue), played, random), list(queue)
    if len(players) > _MOST_TO_PLAN_WHOLE:
        return search.bettered(_start(queue, played, 1, random, 0), _MOVES)[1]
    count = _rounds_to_plan(players, played, left)
    moves = min(_MOVES, _MOVES_FOR_EACH_SEAT * count * len(players))

    def is_even(rounds: list[Seating]) -> bool:
        return _unevenness(players, [*played, *rounds]) == (0, 0)

    if len(kept := ahead[:count]) == count:
        return kept if is_even(kept) else search.bettered(kept, moves)[1]
    found, starts = [], min(_MOST_STARTS, _MOVES // moves)
    for _ in range(starts):
        start = _start(queue, played, count, random, EDGES_TO_WEIGH // starts)
        found.append(search.bettered(start, moves))
        if is_even(found[-1][1]):
            return found[-1][1]
    return min(found)[1]


def _rounds_to_plan(players: list[int], played: Sequence[Seating], left: int) -> int:
    """No further than new partners could last, so that a repeat comes as late as it can."""
    partnered, a_round = _partnerships(played), len(players) // SEATS * 2
    counts = [partnered[frozenset(two)] for two in combinations(players, 2)]
    fresh = counts.count(min(counts))
    return min(left, (fresh if fresh >= a_round else fresh + len(counts)) // a_round)


def _start(queue: Queue, played: Sequence[Seating], count: int, random: Random, edges: int) -> list[Seating]:
    """Rounds with fair byes. If new partners will run short, they are shared out first."""
    places, rounds = dict(queue), []
    for _ in range(count):
        order = random.sample(list(places), len(places))
        out = sorted(order, key=places.__getitem__)[: len(order) % SEATS]
        places.update({line: places[line] + TURN for line in out})
        rounds.append([*(line for line in order if line not in out), *out])
    if len(played) + count <= len(queue) // 2:
        return rounds
    fields = [each[: len(each) // SEATS * SEATS] for each in rounds]
    pairings = spread(fields, Costs(_partnerships(played), queue), random, edges)
    return [
        [line for (a, c), (b, d) in zip(pairs[::2], pairs[1::2], strict=True) for line in (a, b, c, d)]
        + resting(each)
        for pairs, each in zip(pairings, rounds, strict=True)
    ]


def _rearrangements() -> Iterator[list[int]]:
    """Of the seats of two tables: the first has other partners, or they exchange a player or a side."""
    within = [[(0, 1)], [(0, 3)]]
    sides = [[(0, 4), (2, 6)], [(0, 5), (2, 7)]]
    for swaps in (*within, *sides * 3, *([(a, b)] for a in range(4) for b in range(4, 8))):
        seats = list(range(8))
        for a, b in swaps:
            seats[a], seats[b] = b, a
        yield seats


_REARRANGEMENTS = [itemgetter(*seats) for seats in _rearrangements()]


class _Search:
    """Simulated annealing. One round at a time is taken out of the plan, and rearranged against the rest."""

    def __init__(self, players: list[int], played: Sequence[Seating], random: Random) -> None:
        self._random = random
        # Leavers share one spare place, which is never read.
        self._players, self._places = players, {line: place for place, line in enumerate(players)}
        size = len(players) + 1
        # What it would cost each two to meet once more.
        self._as_partners = [[0] * size for _ in range(size)]
        self._as_opponents = [[0] * size for _ in range(size)]
        for each in played:
            self._count(tables([self._places.get(line, -1) for line in each]), 1)

    def bettered(self, start: list[Seating], moves: int) -> tuple[int, list[Seating]]:
        """The best plan that it finds, after its cost."""
        rounds: list[list[Table]] = [list(tables([self._places[line] for line in each])) for each in start]
        cost = 0
        for each in rounds:
            cost += sum(self._cost(*table) for table in each)
            self._count(each, 1)
        least, best, made = cost, [list(each) for each in rounds], 0
        while least and made < moves:
            for each in rounds:
                self._count(each, -1)
                change, tried = self._rearrange(each, _HEAT * max(0.1, 1 - made / moves))
                self._count(each, 1)
                cost, made = cost + change, made + tried + SEATS * len(each)
                if cost < least:
                    least, best = cost, [list(each) for each in rounds]
        for each in rounds:
            self._count(each, -1)
        seated = ([self._players[place] for table in each for place in table] for each in best)
        return least, [seats + resting(each) for seats, each in zip(seated, start, strict=True)]

    def _rearrange(self, tables: list[Table], heat: float) -> tuple[int, int]:
        """Gives the change in cost, and the number of moves that were tried."""
        cost, chance, count = self._cost, self._random.random, len(tables)
        costs = [cost(*table) for table in tables]
        if count == 1:
            a, b, c, d = tables[0]
            ways = (a, b, c, d), (a, c, d, b), (a, d, b, c)
            tables[0] = min(ways, key=lambda way: cost(*way) - self._random.expovariate(1 / heat))
            return cost(*tables[0]) - costs[0], _MOVES_AT_A_TABLE
        before, dear = sum(costs), [number for number in range(count) if costs[number]]
        for one in dear:
            allowed = self._random.expovariate(1 / heat)
            for _ in range(_MOVES_AT_A_TABLE):
                other = (one + 1 + int(chance() * (count - 1))) % count
                seats = _REARRANGEMENTS[int(chance() * len(_REARRANGEMENTS))]((*tables[one], *tables[other]))
                first, second = seats[:SEATS], seats[SEATS:]
                ours, theirs = cost(*first), cost(*second)
                if ours + theirs <= costs[one] + costs[other] + allowed:
                    tables[one], tables[other], costs[one], costs[other] = first, second, ours, theirs
                    allowed = self._random.expovariate(1 / heat)
        return sum(costs) - before, _MOVES_AT_A_TABLE * len(dear)

    def _cost(self, north: int, east: int, south: int, west: int) -> int:
        partners, norths, souths = self._as_partners, self._as_opponents[north], self._as_opponents[south]
        opposing = norths[east] + norths[west] + souths[east] + souths[west]
        return partners[north][south] + partners[east][west] + opposing

    def _count(self, tables: Iterable[Table], times: int) -> None:
        partners, opponents = self._as_partners, self._as_opponents
        as_partners, as_opponents = times * (_PARTNERS + 1), times * (_OPPONENTS + 1)
        for north, east, south, west in tables:
            for a, b in ((north, south), (east, west)):
                partners[a][b] = partners[b][a] = partners[a][b] + as_partners
                opponents[a][b] = opponents[b][a] = opponents[a][b] + times
            for a, b in ((north, east), (north, west), (south, east), (south, west)):
                partners[a][b] = partners[b][a] = partners[a][b] + times
                opponents[a][b] = opponents[b][a] = opponents[a][b] + as_opponents
