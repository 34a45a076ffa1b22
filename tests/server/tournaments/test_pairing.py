"""Who meets whom over a whole night, on the model alone."""

from collections import Counter
from itertools import combinations, count, pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

from fivehundred import Rules
from fivehundred_server.protocol import tournament_commands as c
from fivehundred_server.protocol.users import Person
from fivehundred_server.tournaments import entries as e
from fivehundred_server.tournaments.model import creation
from fivehundred_server.tournaments.model.apply import apply
from fivehundred_server.tournaments.model.rounds import next_round, rounds_needed
from fivehundred_server.tournaments.model.scoring import matchpoints, standings, took_part

FORMATS = ("progressive", "round_robin", "swiss", "duplicate")


def is_bot(user):
    return user.startswith("bot:")


class Night:
    """After each draw, everyone who is in has exactly one seat or a bye."""

    def __init__(self, format, people, rounds, seed=0, **settings):
        self.t, self.random, self._numbers = None, Random(f"{format} {people} {seed}"), count()
        command = c.Create(format=format, rounds=rounds, hands=1, **settings)
        self.make(creation.create(Person("d", "D"), command, Rules(), "id")).enter(people)

    def make(self, change):
        self.t = apply("id", self.t, "", change, 0)
        return self

    def enter(self, people):
        for _ in range(people):
            self.make(e.Entered(e.User(f"u{next(self._numbers)}", "U")))
        return self

    def go_home(self, *lines):
        for user in (user for line in lines for user in self.t.lines[line]):
            self.make(e.Withdrew(user))
        return self

    def set_rounds(self, rounds):
        return self.make(e.Configured(replace(self.t.settings, rounds=rounds)))

    def draw(self, **changes):
        t = self.make(replace(next_round(self.t, self.random), **changes)).t
        seats = [user for match in t.in_play.matches.values() for user in match.seats]
        resting = {user for line in t.in_play.byes for user in t.lines[line] if t.is_in(user)}
        assert seats and len(set(seats)) == len(seats)
        assert {user for user in {*seats, *resting} if not is_bot(user)} == {u.person.id for u in t.people}
        assert (t.has_real_cards and t.in_pairs) or resting.isdisjoint(seats)
        assert not (t.has_real_cards and any(map(is_bot, t.entrants)))
        assert not t.is_duplicate or len(t.in_play.matches) >= 2
        return self

    def play(self, rounds=None, **changes):
        """Some rounds, or the rest. One table in seven is a tie."""
        for _ in range(self.t.settings.rounds - len(self.t.rounds) if rounds is None else rounds):
            tables = self.draw(**changes).t.in_play.matches
            hands = {table: e.HandResult((self.random.randrange(-3, 4) * 100, 0), (5, 5)) for table in tables}
            self.make(e.Reported(tuple(e.Progress(table, (hands[table],), True, True) for table in tables)))
        return self

    @property
    def lines(self):
        """Those with a person who is still in."""
        people = {each.person.id for each in self.t.people}
        return [line for line, players in self.t.lines.items() if people.intersection(players)]

    @property
    def rounds(self):
        return [[match.lines for match in each.matches.values()] for each in self.t.rounds if not each.void]

    def _times(self, twos):
        """The numbers of times that occur, among all the twos of lines."""
        met = Counter(map(frozenset, twos))
        return {met[frozenset(two)] for two in combinations(self.lines, 2)}

    @property
    def partners(self):
        return self._times(table[side::2] for each in self.rounds for table in each for side in (0, 1))

    @property
    def opponents(self):
        tables = (table for each in self.rounds for table in each)
        return self._times(two for table in tables for two in set(product(table[::2], table[1::2])))

    @property
    def same_cards(self):
        sides = ([table[side] for table in each] for each in self.rounds for side in (0, 1))
        return self._times(two for lines in sides for two in combinations(lines, 2))

    def assert_byes_are_in_turn(self):
        had = Counter(dict.fromkeys(self.lines, 0))
        for each in self.t.rounds:
            had.update(() if each.void else each.byes)
            assert max(had.values()) - min(had.values()) <= 1


@pytest.mark.parametrize(
    "format, settings",
    [
        *product(FORMATS, [{}, {"byes": True}]),
        *product(FORMATS[:3], [{"cards": "real"}]),
        *(("progressive", {"movement": "winners_move", "cards": cards}) for cards in ("online", "real")),
    ],
)
def test_everyone_has_one_place_whoever_comes_and_goes(format, settings):
    for people in (*range(1, 11), 15, 22):
        night = Night(format, people, 4, **settings)
        for _ in range(4):
            if night.random.random() < 0.6:
                night.make(e.Withdrew(night.random.choice(night.t.people).person.id))
            night.enter(night.random.randrange(3))
            while not night.t.has_enough_people:
                night.enter(1)
            night.play(1)
        rows = [row for _, row in standings(night.t) if not row.bot]
        keys = [(took_part(row.how), row.score, row.difference or 0) for row in rows]
        assert [row.rank for row in rows] == [1 + sum(other > key for other in keys) for key in keys]


@pytest.mark.parametrize("format", FORMATS)
def test_a_draw_depends_on_its_chance_alone(format):
    assert (
        Night(format, 14, 3).play(1).enter(4).play().rounds
        == Night(format, 14, 3).play(1).enter(4).play().rounds
    )


@pytest.mark.parametrize("people", [4, 5, 8, 9, 12, 13, 16, 17])
@pytest.mark.parametrize("settings", [{}, {"byes": True}, {"cards": "real"}])
def test_a_whist_has_each_partner_once_and_each_opponent_twice(people, settings):
    night = Night("progressive", people, 1, **settings)
    assert rounds_needed(night.t) == people - 1 + people % 2
    night.set_rounds(rounds_needed(night.t)).play()
    assert (night.partners, night.opponents) == ({1}, {2})
    # So the one over has sat out, or has played with the bots, once.
    with_people = Counter(
        n for each in night.rounds for table in each if {*table} <= {*night.lines} for n in table
    )
    assert set(with_people.values()) == {people - 1}


def test_a_whist_goes_on_through_void_rounds_and_a_longer_night():
    night = Night("progressive", 16, 4).draw().make(e.RoundVoided(1)).play(3).make(e.RoundVoided(3))
    night.draw().make(e.RoundVoided(5))
    night.set_rounds(rounds_needed(night.t)).play()
    assert (len(night.rounds), night.partners, night.opponents) == (15, {1}, {2})


@pytest.mark.parametrize("latecomers", [0, 1])
def test_a_whist_goes_on_when_a_bot_or_a_latecomer_takes_a_leavers_places(latecomers):
    night = Night("progressive", 12, 11).play(4).go_home(3).enter(latecomers).play()
    night.go_home(*[12] * latecomers)
    assert (night.partners, night.opponents) == ({1}, {2})


def test_a_night_that_is_twice_as_long_is_two_whists():
    night = Night("progressive", 9, 18, byes=True).play()
    assert (night.partners, night.opponents) == ({2}, {4})


@pytest.mark.parametrize("people, rounds", [(6, 7), (9, 11), (18, 19)])
def test_with_bots_a_partner_is_repeated_only_once_every_seat_has_been_one(people, rounds):
    assert Night("progressive", people, rounds).play().partners == {1}


@pytest.mark.parametrize(
    "people, rounds",
    [(8, 3), (12, 4), (13, 4), (16, 7), (17, 4), (20, 5), (24, 6), (29, 4), (31, 4), (200, 4)],
)
def test_on_an_ordinary_night_nobody_has_a_partner_or_an_opponent_twice(people, rounds):
    night = Night("progressive", people, rounds, cards="real").play()
    assert night.partners == night.opponents == {0, 1}


@pytest.mark.parametrize("people, rounds", [(7, 7), (10, 6), (14, 8)])
def test_a_search_evens_out_a_night_that_has_no_movement(people, rounds):
    night = Night("progressive", people, rounds, byes=True).play()
    assert night.partners == {0, 1} and max(night.opponents) == 2


@pytest.mark.parametrize(
    "format, people, rounds, played",
    [("progressive", 16, 15, 1), ("round_robin", 20, 9, 4), ("duplicate", 8, 3, 1)],
)
def test_a_night_that_was_begun_with_no_plan_is_finished_evenly(format, people, rounds, played):
    night = Night(format, people, rounds).play(played, plan=()).play()
    assert night.opponents == ({2} if format == "progressive" else {1})
    assert format != "duplicate" or night.same_cards == {1}


@pytest.mark.parametrize("cards", ["online", "real"])
def test_in_a_round_robin_each_pair_meets_every_other_once(cards):
    for pairs in range(2, 15):
        night = Night("round_robin", 2 * pairs, 1, cards=cards)
        assert rounds_needed(night.t) == pairs - 1 + pairs % 2
        assert night.set_rounds(rounds_needed(night.t)).play().opponents == {1}


@pytest.mark.parametrize(
    "format, settings", [("round_robin", {}), ("round_robin", {"cards": "real"}), ("duplicate", {})]
)
@pytest.mark.parametrize("pairs, leavers", [(5, 1), (6, 1), (6, 2), (7, 1), (8, 1)])
def test_when_pairs_go_home_the_rest_meet_once_each(format, settings, pairs, leavers):
    rounds = pairs - 1 + pairs % 2
    for played in range(1, rounds, 2):
        night = Night(format, 2 * pairs, rounds, played, **settings).play(played).go_home(*range(leavers))
        assert night.play().opponents == {1}


@pytest.mark.parametrize("pairs, come", [(5, 1), (6, 1), (6, 2), (7, 2), (7, -1), (8, -2)])
def test_a_round_robin_that_is_given_the_rounds_that_it_needs_has_all_meet_once(pairs, come):
    for played in (1, 2, 3):
        night = Night("round_robin", 2 * pairs, pairs - 1 + pairs % 2, played, cards="real").play(played)
        night.enter(2 * come).go_home(*range(-come))
        assert night.set_rounds(rounds_needed(night.t)).play().opponents == {1}


def test_a_late_pair_takes_the_place_of_the_bye():
    night = Night("round_robin", 10, 5, byes=True).play(2).enter(2).play()
    assert [len(each.byes) for each in night.t.rounds] == [1, 1, 0, 0, 0]
    assert night.opponents == {0, 1} and night.go_home(5).opponents == {1}


def test_pairs_meet_again_only_once_all_have_met_and_nobody_idles():
    night = Night("round_robin", 8, 6, byes=True)
    assert (night.play(3).opponents, night.play().opponents) == ({1}, {2})
    assert not any(each.byes for each in night.t.rounds)


@pytest.mark.parametrize("pairs, rounds", [(5, 5), (6, 4), (6, 5), (7, 6), (8, 6), (8, 7), (10, 9)])
def test_a_swiss_has_no_rematch_whatever_the_results(pairs, rounds):
    for seed in range(10):
        assert max(Night("swiss", 2 * pairs, rounds, seed, byes=seed % 2 == 0).play().opponents) == 1


@pytest.mark.parametrize("pairs", [6, 7, 8, 13, 30, 100])
def test_a_swiss_brings_the_leaders_together(pairs):
    night = Night("swiss", 2 * pairs, 4, byes=True).play()
    first = {line: row.rounds[0] for line, row in standings(night.t)}
    assert sum(first[table[0]] != first[table[1]] for table in night.rounds[1]) <= 2
    assert max(night.opponents) == 1


@pytest.mark.parametrize("pairs", [*range(4, 27, 2), 3, 7])
def test_in_a_duplicate_each_two_pairs_hold_the_same_cards_equally_often(pairs):
    tables = (pairs + 1) // 2
    night = Night("duplicate", 2 * pairs, 2 * tables - 1).play()
    assert night.opponents == {1}
    # With an odd number of tables that cannot be.
    assert night.same_cards <= ({tables - 2, tables - 1, tables} if tables % 2 else {tables - 1})


def test_a_duplicate_with_a_bye_is_balanced_too():
    assert Night("duplicate", 14, 7, byes=True).play().same_cards == {2}


@pytest.mark.parametrize(
    "format, settings, numbers",
    [
        ("progressive", {}, (5, 6, 7, 14, 29, 30, 31)),
        ("progressive", {"movement": "winners_move"}, (5, 6, 7, 14, 29, 30, 31)),
        ("round_robin", {}, (6, 10, 14, 30)),
        ("swiss", {}, (6, 10, 14, 30)),
    ],
)
def test_nobody_sits_out_twice_before_all_have_once_and_a_latecomer_is_not_first(format, settings, numbers):
    for people in numbers:
        Night(format, people, 7, cards="real", **settings).play().assert_byes_are_in_turn()
        late = 1 if format == "progressive" else 2
        night = Night(format, people - late, 4, cards="real", **settings).play(2).enter(late).play(1)
        assert night.t.rounds[-1].byes and night.lines[-1] not in night.t.rounds[-1].byes


def test_a_void_rounds_byes_do_not_count():
    night = Night("progressive", 6, 3, cards="real").play(1).draw().make(e.RoundVoided(2)).play()
    assert sorted(line for each in night.t.rounds if not each.void for line in each.byes) == night.lines


def test_with_real_cards_an_odd_person_has_byes_until_a_partner_comes():
    night = Night("round_robin", 9, 4, cards="real").play(2)
    ((line, (odd,)),) = (each for each in night.t.lines.items() if len(each[1]) == 1)
    assert [each.byes for each in night.t.rounds] == [(line,), (line,)]
    night.enter(1).play(1)
    assert night.t.lines[line] == (odd, "u9") and odd in night.t.rounds[-1].seen


def test_with_real_cards_two_whose_partners_have_left_play_together():
    night = Night("round_robin", 10, 5, cards="real").play(1)
    (stays, leaves), (stays_too, leaves_too) = night.t.lines[0], night.t.lines[1]
    assert stays not in night.make(e.Withdrew(leaves)).play(1).t.rounds[-1].seen
    seen = night.make(e.Withdrew(leaves_too)).play(1).t.rounds[-1].seen
    assert seen[stays_too] == (seen[stays][0], seen[stays][1] ^ 2)


def test_with_real_cards_a_latecomer_plays_for_a_leaver_who_keeps_their_score():
    night = Night("swiss", 8, 2, cards="real").play(1)
    stays, leaves = night.t.lines[0]
    seen = night.make(e.Withdrew(leaves)).enter(1).play().t.rounds[-1].seen
    assert seen["u8"] == (seen[stays][0], seen[stays][1] ^ 2) and night.t.lines[0] == (stays, leaves)


@pytest.mark.parametrize("people", [4, 8, 13, 16, 22, 31])
def test_winners_go_on_a_table_and_losers_stay_and_both_split(people):
    night = Night("progressive", people, 6, movement="winners_move", cards="real").play(2)
    night.go_home(0).enter(1).play(1).draw().make(e.RoundVoided(4)).play()
    counted = [each for each in night.t.rounds if not each.void]
    for before, after in pairwise(counted):
        now = {line: match for match in after.matches.values() for line in match.lines}
        for match in before.matches.values():
            sides = [[line for line in match.lines[side::2] if line in now] for side in (0, 1)]
            ours, theirs = ({now[line].number for line in side} for side in sides)
            here, on = {match.number}, {match.number % (people // 4) + 1}
            assert (match.scores[0] >= match.scores[1] and ours <= on and theirs <= here) or (
                match.scores[0] <= match.scores[1] and ours <= here and theirs <= on
            )
            assert not any(
                {*side} == {*now[line].lines[n::2]} for side in sides for line in side for n in (0, 1)
            )


def test_matchpoints_are_two_for_each_worse_result_and_one_for_each_tie():
    assert matchpoints([200, -100, 200, 40]) == [5, 0, 5, 2]
