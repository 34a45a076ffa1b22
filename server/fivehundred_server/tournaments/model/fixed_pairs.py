"""The rounds to come for fixed pairs: a round robin, a duplicate or a Swiss. The first is played now."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from math import ceil
from random import Random

from . import movements
from .pairing import (
    EDGES_TO_WEIGH,
    NOBODY,
    REPEAT,
    TURN,
    Costs,
    Meetings,
    Pairing,
    Queue,
    Two,
    best_matching,
    is_in_turn,
    spread,
    twos,
)

# With more than this, no night is long enough for a draw to spoil a later one.
_MOST_IN_A_MOVEMENT = 64
_SWISS_DRAWS_TO_TRY = 12
_FLIPS_FOR_EACH_TABLE, _SIDES_TO_COMPARE, _HEAT = 60, 100_000, 1.0


def full_round_robin(pairs: int) -> int:
    return pairs - 1 + pairs % 2


class Field:
    """The pairs that play the next round, and the meetings that they still owe.

    Once each has met every other, they owe the same meetings again.
    """

    def __init__(self, queue: Queue, played: Sequence[Pairing]) -> None:
        self.lines, self.queue, self.played = list(queue), queue, played
        self.places = [*self.lines, *[NOBODY] * (len(self.lines) % 2)]
        met = Meetings(
            frozenset(two) for each in played for two in each if two[0] in queue and two[1] in queue
        )
        everyone = len(self.lines) * (len(self.lines) - 1) // 2
        self.cycles = min(met.values(), default=0) if len(met) == everyone else 0
        self.met = Meetings({two: times - self.cycles for two, times in met.items() if times > self.cycles})
        self.costs = Costs(self.met, queue)
        opponents = Counter(line for two in self.met for line in two)
        self.owed = {line: len(self.lines) - 1 - opponents[line] for line in self.lines}
        self.games_owed = everyone - len(self.met)

    def rounds_needed(self) -> int:
        """For the meetings that are owed. Very rarely it takes one more, which only a search would show."""
        crowded = (ceil(sum(self.owed[n] for n in each) / 2 / (len(each) // 2)) for each in self._groups())
        return max([0, *self.owed.values(), *crowded])

    def rounds_to_plan(self, left: int) -> int:
        """One is enough while each pair will still have half the field to choose from (Dirac's theorem)."""
        is_loose = min(self.owed.values()) - left >= len(self.lines) / 2
        return 1 if is_loose else max(1, min(left, self.rounds_needed()))

    def repeats(self, rounds: Sequence[Pairing]) -> int:
        return self.costs.of([_games(each) for each in rounds]) // REPEAT

    def in_order(self, rounds: Sequence[Pairing]) -> list[Pairing]:
        """Byes come in their turn, and rematches last."""

        def last_out(pairing: Pairing) -> int:
            return max((self.queue[line] for line in _resting(pairing)), default=-1)

        return sorted(rounds, key=lambda each: (last_out(each), self.repeats([each])))

    def is_complete(self, rounds: Sequence[Pairing]) -> bool:
        games = {frozenset(two) for each in rounds for two in _games(each)}
        return len(games - self.met.keys()) == self.games_owed

    def is_sound(self, rounds: Sequence[Pairing], left: int) -> bool:
        """Whether a plan fills the tables, with no rematch or unfair bye, for as far as one must look."""
        due = rounds[: self.rounds_to_plan(left)]
        is_full = all(len(each) == len(self.places) // 2 for each in due)
        is_fair = is_in_turn(map(_resting, due), self.queue)
        return len(due) == self.rounds_to_plan(left) and is_full and is_fair and not self.repeats(due)

    def _groups(self) -> Iterator[set[int]]:
        """Those who owe meetings to each other. A group of an odd number always has one idle."""
        rest = {line for line in self.lines if self.owed[line]}
        while rest:
            group = [rest.pop()]
            for line in group:
                found = {other for other in rest if frozenset((line, other)) not in self.met}
                rest -= found
                group += found
            yield set(group)


def round_robin(
    field: Field, ahead: list[Pairing], left: int, random: Random, *, once: bool
) -> list[Pairing]:
    """`ahead` is the plan so far, and is given back if it stands.

    `once` says that the night was not meant to go beyond one meeting each.
    """
    needed, count = field.rounds_needed(), len(field.lines)
    # Pairs sit out sooner than meet again, but not more than half of them, since people came to play.
    may_idle = not field.cycles and (needed == left or (once and needed < left))
    may_idle = may_idle and field.games_owed >= left * max(1, count // 4)
    ahead = field.in_order([each for each in ahead if _games(each)])
    if (len(ahead) == left and field.is_complete(ahead)) if may_idle else field.is_sound(ahead, left):
        return ahead
    if not field.met and count <= _MOST_IN_A_MOVEMENT and not (may_idle and needed < left):
        places = [*random.sample(field.lines, count), *field.places[count:]]
        return field.in_order([twos(each) for each in movements.howell(places)])
    if may_idle and (rounds := _completed(field, left, random)):
        return field.in_order(rounds)
    rounds = spread([field.places] * field.rounds_to_plan(left), field.costs, random)
    if needed == left and not field.is_complete(rounds):
        # That all should meet comes before the order of the byes.
        rounds = [_filled(field, each) for each in _completed(field, left, random)] or rounds
    return field.in_order(rounds)


def swiss(field: Field, ahead: list[Pairing], left: int, random: Random) -> list[Pairing]:
    """The closest draw that leaves the rounds after it as good a way on as any. The field is best first."""
    place = {line: index for index, line in enumerate(field.places)}

    def cost(one: int, other: int) -> int:
        gap = abs(place[one] - place[other])
        return field.costs(one, other) + (gap * len(place) ** 2 // 4 if NOBODY in (one, other) else gap**2)

    def draws() -> Iterator[Pairing]:
        """Closest first. Each next one does without some table of an earlier one."""
        found: list[tuple[int, Pairing, list[Two]]] = []
        seen: list[Pairing] = []
        to_try: list[list[Two]] = [[]]
        while True:
            for barred in to_try:
                draw = best_matching(field.places, cost, barred)
                if 2 * len(draw) == len(place) and draw not in seen:
                    seen.append(draw)
                    heappush(found, (sum(cost(*two) for two in draw), draw, barred))
            if not found:
                return
            _, draw, barred = heappop(found)
            yield draw
            to_try = [[*barred, two] for two in draw]

    fields = [field.places] * field.rounds_to_plan(left)
    if len(fields) == 1:
        return [next(draws())]
    safe = ahead[: len(fields)] if field.is_sound(ahead, left) else spread(fields, field.costs, random)
    safe = field.in_order(sorted(safe, key=lambda each: sum(cost(*two) for two in each)))
    tries = max(1, min(_SWISS_DRAWS_TO_TRY, EDGES_TO_WEIGH // (len(place) ** 2 * (len(fields) + len(place)))))
    costs = field.costs
    for draw in islice(draws(), tries):
        costs.add(draw)
        rest = spread(fields[1:], costs, random, EDGES_TO_WEIGH // tries)
        costs.remove(draw)
        if costs.of([draw]) <= costs.of(safe[:1]) and costs.of([draw, *rest]) <= costs.of(safe):
            return [draw, *field.in_order(rest)]
    return safe


def balanced(field: Field, plan: list[Pairing], left: int, random: Random, *, byes: bool) -> list[Pairing]:
    """Turn a duplicate's tables round, so that each two pairs hold the same cards as often as any other two.

    The first of each two is north-south. It comes to making each two rounds agree on the direction of half
    the pairs, which is quicker to count. The plan is given back unless it is bettered.
    """
    now = [list(each) for each in plan[:left]]
    sides = [
        {
            line: side
            for two in (_games(each) if byes else each)
            for line, side in zip(two, (1, -1), strict=True)
            if line in field.queue
        }
        for each in (*now, *field.played)
    ]
    agree = [[sum(side * b.get(n, 0) for n, side in a.items()) for b in sides] for a in sides[: len(now)]]
    tables = [
        (n, table) for n, each in enumerate(now) for table, two in enumerate(each) if max(two) in sides[n]
    ]
    best, excess, least = plan, 0, 0
    flips = min(_FLIPS_FOR_EACH_TABLE * len(tables), _SIDES_TO_COMPARE // len(sides))
    for flip in range(flips):
        number, table = random.choice(tables)
        one, other = now[number][table]
        gains = [2 * (each.get(other, 0) - each.get(one, 0)) for each in sides]
        gains[number] = 0
        change = sum(gain * (2 * was + gain) for was, gain in zip(agree[number], gains, strict=True))
        if change > random.expovariate(1) * _HEAT * len(sides) * (1 - flip / flips):
            continue
        now[number][table], excess = (other, one), excess + change
        sides[number].update({line: -sides[number][line] for line in (one, other) if line != NOBODY})
        agree[number] = [was + gain for was, gain in zip(agree[number], gains, strict=True)]
        for row, agreed in zip(agree, agree[number], strict=False):
            row[number] = agreed
        if excess < least:
            best, least = [*map(list, now), *plan[left:]], excess
    return best


def _completed(field: Field, left: int, random: Random) -> list[Pairing]:
    """Just the meetings that are owed, spread over the rounds that are left. Empty if no way is found."""
    games = [(field.games_owed + number) // left for number in range(left)]
    fields = [[*field.lines, *[NOBODY] * (len(field.lines) - 2 * each)] for each in games]
    # Whoever owes the most can least afford to sit out.
    rounds = spread(fields, Costs(field.met, {line: TURN * n for line, n in field.owed.items()}), random)
    return [] if field.repeats(rounds) else rounds


def _filled(field: Field, pairing: Pairing) -> Pairing:
    """With rematches for those who would be idle."""
    return [
        *_games(pairing),
        *best_matching([*_resting(pairing), *field.places[len(field.lines) :]], field.costs),
    ]


def _games(pairing: Pairing) -> Pairing:
    return [two for two in pairing if NOBODY not in two]


def _resting(pairing: Pairing) -> list[int]:
    return [max(two) for two in pairing if NOBODY in two]
