"""Pairings for every size, on the model alone."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from fivehundred import Rules
from fivehundred_server.protocol import tournament_commands as c
from fivehundred_server.protocol.users import Person
from fivehundred_server.tournaments import entries as e
from fivehundred_server.tournaments.model import creation
from fivehundred_server.tournaments.model.apply import apply
from fivehundred_server.tournaments.model.rounds import next_round
from fivehundred_server.tournaments.model.scoring import matchpoints, standings, took_part

FORMATS = ("progressive", "round_robin", "swiss", "duplicate")


def after(t, change):
    return apply("id", t, "", change, 0)


def played(format, people, rounds, byes=False, comings_and_goings=False):
    """The tournament at its end. After each round, everyone who is in has exactly one seat or a bye."""
    random = Random(f"{format} {people}")
    command = c.Create(format=format, rounds=rounds, hands=1, byes=byes)
    t = after(None, creation.create(Person("d", "D"), command, Rules(), "id"))
    for number in range(people):
        t = after(t, e.Entered(e.User(f"u{number}", "U")))
    for number in range(rounds):
        if comings_and_goings:
            t = after(t, e.Withdrew(random.choice(t.people).person.id)) if random.random() < 0.6 else t
            for late in range(random.randrange(not t.people, 3)):
                t = after(t, e.Entered(e.User(f"late{number}-{late}", "L")))
        t = after(t, next_round(t, random))
        seats = [user for match in t.in_play.matches.values() for user in match.seats]
        resting = [user for line in t.in_play.byes for user in t.lines[line] if t.is_in(user)]
        assert len(set(seats + resting)) == len(seats + resting)
        assert {user for user in seats + resting if user[:4] != "bot:"} == {
            each.person.id for each in t.people
        }
        assert format != "duplicate" or len(t.in_play.matches) >= 2
        results = (e.HandResult((random.randrange(-3, 4) * 100, 20), (5, 5)) for _ in seats)
        t = after(
            t,
            e.Reported(tuple(e.Progress(table, (next(results),), True, True) for table in t.in_play.matches)),
        )
    assert t.over
    return t


def partnerships(t):
    return Counter(frozenset(match.lines[side::2]) for match in t.matches() for side in (0, 1))


def oppositions(t):
    return Counter(frozenset(two) for m in t.matches() for two in set(product(m.lines[::2], m.lines[1::2])))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("byes", [False, True])
def test_everyone_has_one_place_whoever_comes_and_goes(format, byes):
    for people in range(1, 26):
        t = played(format, people, 4, byes, comings_and_goings=True)
        rows = [row for _, row in standings(t) if not row.bot]
        keys = [(took_part(row.how), row.score, row.difference or 0) for row in rows]
        assert [row.rank for row in rows] == [1 + sum(other > key for other in keys) for key in keys]


@pytest.mark.parametrize("people", [*range(1, 21), 24])
def test_a_partner_is_repeated_only_once_everyone_has_been_one(people):
    seats = -(-people // 4) * 4
    t = played("progressive", people, seats - 1)
    assert set(partnerships(t).values()) == {1} and max(oppositions(t).values()) <= 4


@pytest.mark.parametrize("people", [*range(21, 64, 3), 512])
def test_on_an_ordinary_night_nobody_meets_a_partner_or_an_opponent_twice(people):
    t = played("progressive", people, 4)
    assert set(partnerships(t).values()) == set(oppositions(t).values()) == {1}


@pytest.mark.parametrize("format", ["round_robin", "duplicate"])
@pytest.mark.parametrize("byes", [False, True])
def test_in_a_round_robin_each_pair_meets_every_other_once(format, byes):
    for pairs in range(4, 15):
        t = played(format, 2 * pairs, pairs - 1 + pairs % 2, byes)
        lines = pairs + (pairs % 2 and not byes)
        assert list(oppositions(t).values()) == [1] * (lines * (lines - 1) // 2)


@pytest.mark.parametrize("pairs", [*range(7, 31, 2), 256])
def test_a_swiss_repeats_no_meeting_and_brings_the_leaders_together(pairs):
    t = played("swiss", 2 * pairs, 4)
    assert set(oppositions(t).values()) == {1}
    first = {line: row.rounds[0] for line, row in standings(t)}
    assert sum(first[m.lines[0]] != first[m.lines[1]] for m in t.rounds[1].matches.values()) <= 2


@pytest.mark.parametrize("format", FORMATS)
def test_byes_are_shared_fairly(format):
    for people in range(5, 24):
        t = played(format, people, 6, byes=True)
        byes = [row.how.count("bye") for _, row in standings(t) if not row.bot]
        assert max(byes) - min(byes) <= 1


def test_matchpoints_are_two_for_each_worse_result_and_one_for_each_tie():
    assert matchpoints([200, -100, 200, 40]) == [5, 0, 5, 2]
