"""Deciding a round: the lines that play it, the bots or byes that make up the numbers, and the tables.

Each round is stored with the plan for those after it. The next draw follows that plan, or amends it.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from random import Random

from ...protocol import limits
from ...protocol.ids import new_secret, new_table_id
from ...tables.model.house_bots import is_house_bot, nth_house_bot
from .. import entries as e
from . import fixed_pairs, movements, progressive
from .pairing import NOBODY, TURN, Pairing, Queue, Two, twos
from .progressive import Seating
from .scoring import standings
from .tournament import SEATS, Match, Round, Tournament

_FEWEST_DUPLICATE_TABLES = 2


def spare_bots(t: Tournament) -> Iterator[str]:
    """The ids of bots that have no line, and no seat in the round that is being played."""
    taken = t.with_lines.union(t.in_play.seen if t.in_play else ())
    return (bot for number in count() if (bot := nth_house_bot(number).id) not in taken)


def next_round(t: Tournament, random: Random) -> e.RoundStarted:
    """With real cards, there must be four people."""
    lines = _Lines(t, random)
    draw = _Draw(t, lines, random)
    tables = draw.in_pairs() if t.in_pairs else draw.progressive()
    shared = new_secret() if t.is_duplicate else None
    seatings = tuple(
        e.Seating(
            new_table_id(),
            shared or new_secret(),
            lines.seats(table),
            (table[0], table[1], table[2], table[3]),
        )
        for table in tables
    )
    changed = {number: players for number, players in lines.players.items() if t.lines.get(number) != players}
    return e.RoundStarted(seatings, changed, (*draw.byes, *lines.short), tuple(map(tuple, draw.plan)))


def rounds_needed(t: Tournament) -> int | None:
    """How many rounds the night takes in all for each pair to meet every other, or for a full whist.

    It is for those who are in now. There is no such number in a Swiss, if winners move, once pairs that have
    all met go round again, or after the start if there are too many pairs for any night.
    """
    people, counted = len(t.people), _counted(t)
    if t.settings.format == "swiss" or t.settings.movement == "winners_move" or people < SEATS or t.over:
        return None
    if not t.in_pairs:
        bots = 0 if t.settings.byes or _has_one_over(people) else -people % SEATS
        return len(t.rounds) - len(counted) + progressive.full_whist(people + bots)
    if counted and fixed_pairs.full_round_robin(people // 2) > limits.ROUNDS:
        return None
    field = fixed_pairs.Field(dict.fromkeys(_Lines(t, Random(0)).playing, 0), list(map(_pairing, counted)))
    if field.cycles:
        return len(t.rounds) if field.cycles == 1 and not field.met else None
    return len(t.rounds) + field.rounds_needed()


class _Lines:
    """The lines as they are to be in the next round, with the newcomers given theirs.

    `playing` are those that have people. With real cards, those that lack a player are `short` instead.
    """

    def __init__(self, t: Tournament, random: Random) -> None:
        self._t, self._random, self._bots = t, random, spare_bots(t)
        self.players = dict(t.lines)
        placed = t.with_lines
        newcomers = [each.person.id for each in t.people if each.person.id not in placed]
        if t.in_pairs:
            self._make_pairs(newcomers)
        else:
            self.players.update(enumerate(((user,) for user in newcomers), len(self.players)))
        self.playing = [line for line in self.players if self._present(line)]
        self.short: list[int] = []
        self._made_up: dict[int, tuple[str, ...]] = {}
        if t.in_pairs and t.has_real_cards:
            self._make_up_pairs()

    def seats(self, table: Sequence[int]) -> tuple[str, str, str, str]:
        """Online, a bot plays beside whoever's partner has left."""
        sides = (self._made_up.get(line) or self.players[line] for line in table)
        named = (players[seat // 2 % len(players)] for seat, players in enumerate(sides))
        north, east, south, west = (
            u if is_house_bot(u) or self._t.is_in(u) else next(self._bots) for u in named
        )
        return north, east, south, west

    def of_bots(self, wanted: int) -> list[int]:
        old = [line for line, players in self.players.items() if all(map(is_house_bot, players))]
        size = 2 if self._t.in_pairs else 1
        return old[:wanted] + [
            self._new(*(next(self._bots) for _ in range(size))) for _ in range(wanted - len(old))
        ]

    def _make_pairs(self, newcomers: list[str]) -> None:
        entrants, single = self._t.entrants, dict.fromkeys(newcomers)
        for user in newcomers:
            wanted = entrants[user].partner
            if user in single and wanted in single and wanted != user and entrants[wanted].partner == user:
                del single[user], single[wanted]
                self._new(user, wanted)
        rest = self._random.sample(list(single), len(single))
        # Whoever has sat out for want of a partner is the first to be given one.
        for line, players in self.players.items():
            if rest and len(players) == 1 and self._present(line):
                rest.sort(key=lambda user: entrants[user].partner == players[0])
                self.players[line] = (*players, rest.pop())
        while len(rest) > 1:
            self._new(rest.pop(), rest.pop())
        for user in rest:
            # The odd one out takes the place of a bot that has been someone's partner.
            with_bots = (line for line, players in self.players.items() if any(map(is_house_bot, players)))
            if (found := next(filter(self._present, with_bots), None)) is None:
                self._new(user, *(() if self._t.has_real_cards else (next(self._bots),)))
            else:
                self.players[found] = tuple(
                    user if is_house_bot(each) else each for each in self.players[found]
                )

    def _make_up_pairs(self) -> None:
        """Two who lack partners play together, for the line of one. The other's line has a bye."""
        lacking = [line for line in self.playing if len(self._present(line)) == 1]
        lacking.sort(key=lambda line: len(self.players[line]) == 1)
        hosts, self.short = lacking[: len(lacking) // 2], lacking[len(lacking) // 2 :]
        self.playing = [line for line in self.playing if line not in self.short]
        games = Counter(user for each in _counted(self._t) for user in each.seen) if hosts else Counter()
        guests = sorted((self._present(line)[0] for line in self.short), key=games.__getitem__)
        for line, guest in zip(hosts, guests, strict=False):
            self._made_up[line] = (*self._present(line), guest)

    def _present(self, line: int) -> list[str]:
        return [user for user in self.players[line] if self._t.is_in(user) and not is_house_bot(user)]

    def _new(self, *players: str) -> int:
        self.players[len(self.players)] = players
        return len(self.players) - 1


class _Draw:
    """It gives each table's four lines, and leaves the `byes` and the `plan`, whose first round this is."""

    def __init__(self, t: Tournament, lines: _Lines, random: Random) -> None:
        self._t, self._lines, self._random = t, lines, random
        self._played, self._left = _counted(t), max(1, t.settings.rounds - len(t.rounds))
        self.byes: list[int] = []
        self.plan: list[list[int]] = []

    def progressive(self) -> list[list[int]]:
        t, people = self._t, self._lines.playing
        is_planned, has_byes = t.settings.movement == "planned", t.settings.byes and len(people) > SEATS
        # Each in turn plays with three bots, so that the people have their own whist. That would repeat
        # partners on a night that is a round or two longer, which is the length of a whist with the bots.
        one_over = (
            is_planned and _has_one_over(len(people)) and t.rounds_that_count - len(people) not in (1, 2)
        )
        bots = [] if has_byes or one_over else self._lines.of_bots(-len(people) % SEATS)
        queue, played = self._queue([*people, *bots]), list(map(_seating, self._played))
        if is_planned:
            self.plan = progressive.planned(queue, played, self._ahead(queue), self._left, self._random)
            seating = self.plan[0]
        else:
            order = sorted(self._random.sample(list(queue), len(queue)), key=queue.__getitem__)
            out, playing = order[: len(order) % SEATS], order[len(order) % SEATS :]
            results = [self._result(match) for each in self._played[-1:] for match in each.matches.values()]
            seating = progressive.winners_move(playing, results, played, self._random) + out
        if has_byes:
            self.byes = progressive.resting(seating)
        elif one_over:
            seating = seating + self._random.sample(self._lines.of_bots(SEATS - 1), SEATS - 1)
        return progressive.tables(seating)

    def in_pairs(self) -> list[list[int]]:
        t = self._t
        plan = self._pairings()
        self.plan = [[line for two in each for line in two] for each in plan]
        games = [two for two in plan[0] if NOBODY not in two]
        idle = [two for two in plan[0] if NOBODY in two]
        if t.settings.byes and games:
            self.byes, idle = [max(two) for two in idle], []
        if t.is_duplicate and len(games) + len(idle) < _FEWEST_DUPLICATE_TABLES:
            idle.append((NOBODY, NOBODY))
        bots = iter(self._lines.of_bots(sum(two.count(NOBODY) for two in idle)))
        tables = [[next(bots) if line == NOBODY else line for line in two] for two in (*games, *idle)]
        return [(table if t.is_duplicate else self._random.sample(table, 2)) * 2 for table in tables]

    def _pairings(self) -> list[Pairing]:
        t, is_swiss = self._t, self._t.settings.format == "swiss"
        queue = self._queue(self._by_standing() if is_swiss else self._lines.playing)
        field = fixed_pairs.Field(queue, list(map(_pairing, self._played)))
        ahead = [[two for two in twos(each) if max(two) != NOBODY] for each in self._ahead(queue)]
        if is_swiss:
            return fixed_pairs.swiss(field, ahead, self._left, self._random)
        ever = sum(not all(map(is_house_bot, players)) for players in self._lines.players.values())
        once = t.rounds_that_count <= fixed_pairs.full_round_robin(ever)
        plan = fixed_pairs.round_robin(field, ahead, self._left, self._random, once=once)
        if not t.is_duplicate:
            return plan
        return fixed_pairs.balanced(field, plan, self._left, self._random, byes=t.settings.byes)

    def _ahead(self, lines: Iterable[int]) -> list[list[int]]:
        """What is left of the plan, for these lines. Newcomers take over the places that are free."""
        if not self._played:
            return []
        plan, done = self._played[-1].plan, {seats for each in self._played for seats in each.plan[:1]}
        # A round of this plan that was made void after a later one was drawn is still to be played.
        voided = (each.plan[0] for each in self._t.rounds if each.void and plan and plan[0] in each.plan)
        rounds = list(dict.fromkeys((*plan[1:], *(seats for seats in voided if seats not in done))))
        now = set(lines)
        before = set(rounds[0] if rounds else ())
        free, newcomers = sorted(before - now, reverse=True), iter(sorted(now - before))
        heirs = {line: next(newcomers, NOBODY) for line in free}
        amended = ([heirs.get(line, line) for line in seats] for seats in rounds)
        wanted = sorted(now)
        return [s for s in amended if sorted(n for n in s if n != NOBODY or not self._t.in_pairs) == wanted]

    def _queue(self, lines: Sequence[int]) -> Queue:
        """Whoever comes late or comes back plays at once, and then waits behind those with the fewest byes.

        Online, a game against bots alone is a turn at sitting out.
        """
        bots = {line for line, players in self._lines.players.items() if all(map(is_house_bot, players))}
        places: dict[int, int] = {}
        before: set[int] = set()

        def arrive(present: set[int], behind: Callable[..., int]) -> None:
            least = behind((places[line] + 1 for line in before & present), default=0)
            places.update({line: max(places.get(line, 0), least) for line in present - before})

        for each in self._played:
            tables = [set(match.lines) - bots for match in each.matches.values()]
            arrive(present := set(each.byes).union(*tables), min)
            for line in (*each.byes, *(line for table in tables if len(table) == 1 for line in table)):
                places[line] += TURN
            before = present
        arrive(set(lines), max)
        return {line: places[line] for line in lines}

    def _by_standing(self) -> list[int]:
        lines = self._lines.playing
        place = {line: index for index, (line, _) in enumerate(standings(self._t))}
        return sorted(self._random.sample(lines, len(lines)), key=lambda line: place.get(line, len(place)))

    def _result(self, match: Match) -> tuple[Two, Two]:
        """The winners and the losers. Lots are drawn for a tie, as a table would cut the cards."""
        side = max(self._random.sample((0, 1), 2), key=match.scores.__getitem__)
        return (match.lines[side], match.lines[side + 2]), (match.lines[1 - side], match.lines[3 - side])


def _has_one_over(people: int) -> bool:
    return people % SEATS == 1 and movements.has_whist(people)


def _counted(t: Tournament) -> list[Round]:
    return [each for each in t.rounds if not each.void]


def _seating(played: Round) -> Seating:
    return [line for match in played.matches.values() for line in match.lines]


def _pairing(played: Round) -> Pairing:
    return [(match.lines[0], match.lines[1]) for match in played.matches.values()]
