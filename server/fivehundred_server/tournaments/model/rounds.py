"""Deciding a round: the lines that play it, the bots or byes that make up the numbers, and the tables."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, product
from random import Random

from ...protocol.ids import new_secret, new_table_id
from ...tables.model.house_bots import is_house_bot, nth_house_bot
from .. import entries as e
from . import pairing
from .pairing import Meetings, Two
from .scoring import standings
from .tournament import Tournament

_SEATS, _FEWEST_DUPLICATE_TABLES = 4, 2
_BYE = -1


def spare_bots(t: Tournament) -> Iterator[str]:
    """The ids of bots that have no line, and no seat in the round that is being played."""
    taken = t.with_lines.union(t.in_play.seen if t.in_play else ())
    return (bot for number in count() if (bot := nth_house_bot(number).id) not in taken)


def next_round(t: Tournament, random: Random) -> e.RoundStarted:
    plan = _Plan(t, random)
    tables = plan.in_pairs() if t.in_pairs else plan.progressive()
    shared = new_secret() if t.is_duplicate else None
    seatings = tuple(
        e.Seating(new_table_id(), shared or new_secret(), plan.seats(lines), lines) for lines in tables
    )
    changed = {number: players for number, players in plan.lines.items() if t.lines.get(number) != players}
    return e.RoundStarted(seatings, changed, tuple(plan.byes))


class _Plan:
    def __init__(self, t: Tournament, random: Random) -> None:
        self._t, self._random, self._bots = t, random, spare_bots(t)
        self.lines, self.byes = dict(t.lines), list[int]()
        placed = t.with_lines
        self._newcomers = [each.person.id for each in t.people if each.person.id not in placed]

    def progressive(self) -> list[e.Four]:
        for user in self._newcomers:
            self._new_line(user)
        playing = self._with_people()
        if self._t.settings.byes and len(playing) > _SEATS:
            self._give_byes(playing, len(playing) % _SEATS)
        playing += self._bots_lines(-len(playing) % _SEATS, playing)
        partnered, opposed = Meetings(), Meetings()
        for match in self._t.matches():
            ours, theirs = match.lines[::2], match.lines[1::2]
            partnered.update(map(frozenset, (ours, theirs)))
            opposed.update(map(frozenset, product(ours, theirs)))
        tables = pairing.partners_and_tables(
            playing, partnered, opposed, self._t.settings.rounds, self._random
        )
        return [(ours[0], theirs[0], ours[1], theirs[1]) for ours, theirs in tables]

    def in_pairs(self) -> list[e.Four]:
        self._make_pairs()
        t, playing = self._t, self._with_people()
        met = Meetings(frozenset(match.lines) for match in t.matches())
        has_bye = t.settings.byes and len(playing) % 2 and len(playing) > 1
        if has_bye and t.settings.format == "swiss":
            self._give_byes(playing, 1)
        elif has_bye:
            met.update(frozenset((line, _BYE)) for each in t.rounds for line in each.byes)
            playing.append(_BYE)
        playing += self._bots_lines(len(playing) % 2, playing)
        matches = (
            pairing.swiss(self._by_standing(playing), met)
            if t.settings.format == "swiss"
            else pairing.round_robin(playing, met)
        )
        self.byes += [max(two) for two in matches if _BYE in two]
        matches = [two for two in matches if _BYE not in two]
        if t.is_duplicate and len(matches) < _FEWEST_DUPLICATE_TABLES:
            one, other = self._bots_lines(2, playing)
            matches.append((one, other))
        return [(ours, theirs, ours, theirs) for ours, theirs in map(self._facing, matches)]

    def seats(self, lines: e.Four) -> tuple[str, str, str, str]:
        """A bot plays beside whoever's partner has left."""
        named = (self.lines[line][seat // 2 * self._t.in_pairs] for seat, line in enumerate(lines))
        north, east, south, west = (
            u if is_house_bot(u) or self._t.is_in(u) else next(self._bots) for u in named
        )
        return north, east, south, west

    def _make_pairs(self) -> None:
        entrants, single = self._t.entrants, dict.fromkeys(self._newcomers)
        for user in self._newcomers:
            wanted = entrants[user].partner
            if user in single and wanted in single and wanted != user and entrants[wanted].partner == user:
                del single[user], single[wanted]
                self._new_line(user, wanted)
        rest = self._random.sample(list(single), len(single))
        while len(rest) > 1:
            self._new_line(rest.pop(), rest.pop())
        for user in rest:
            # The odd one out takes the place of a bot that has been someone's partner.
            line = next((n for n in self._with_people() if any(map(is_house_bot, self.lines[n]))), None)
            if line is None:
                self._new_line(user, next(self._bots))
            else:
                self.lines[line] = tuple(user if is_house_bot(other) else other for other in self.lines[line])

    def _with_people(self) -> list[int]:
        return [
            number
            for number, players in self.lines.items()
            if any(self._t.is_in(user) and not is_house_bot(user) for user in players)
        ]

    def _bots_lines(self, wanted: int, beside: list[int]) -> list[int]:
        old = [n for n, players in self.lines.items() if all(map(is_house_bot, players)) and n not in beside]
        size = 2 if self._t.in_pairs else 1
        return old[:wanted] + [
            self._new_line(*(next(self._bots) for _ in range(size))) for _ in range(wanted - len(old))
        ]

    def _give_byes(self, playing: list[int], wanted: int) -> None:
        """To those who have had the fewest. Of them a latecomer is last, and a Swiss's lowest first."""
        had = Counter(line for each in self._t.rounds for line in each.byes)
        is_swiss = self._t.settings.format == "swiss"
        order = self._by_standing(playing)[::-1] if is_swiss else self._random.sample(playing, len(playing))
        self.byes = sorted(order, key=lambda line: (had[line], line not in self._t.lines))[:wanted]
        playing[:] = [line for line in playing if line not in self.byes]

    def _by_standing(self, lines: list[int]) -> list[int]:
        place = {line: index for index, (line, _) in enumerate(standings(self._t))}
        return sorted(self._random.sample(lines, len(lines)), key=lambda line: place.get(line, len(place)))

    def _facing(self, two: Two) -> Two:
        return two if self._random.random() < 0.5 else (two[1], two[0])

    def _new_line(self, *players: str) -> int:
        self.lines[len(self.lines)] = players
        return len(self.lines) - 1
