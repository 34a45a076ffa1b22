"""What the standings and the ladder must be, worked out by hand from the tables' results."""

from fractions import Fraction

import pytest


def check_standings(night, attendance, boards):
    """`boards` gives a duplicate's hands by round."""
    rows, finished = night["standings"], night["round"] - (night["status"] == "playing")
    people = [user for row in rows for user in row["players"]]
    assert len(set(people)) == len(people), "someone has two scores"
    assert all(len(row["rounds"]) == len(row["how"]) == finished for row in rows)
    for index in range(finished):
        tables = [table for table in night["tables"] if table["round"] == index + 1]
        _check_round(night, index, tables, attendance, boards)
    assert not rows or any(how != "void" for how in rows[0]["how"])
    for row in rows:
        played = [score for how, score in zip(row["how"], row["rounds"], strict=True) if how == "played"]
        if night["format"] != "duplicate":
            assert row["score"] == _about(sum(row["rounds"]), finished)
            byes = [score for how, score in zip(row["how"], row["rounds"], strict=True) if how == "bye"]
            assert not played or all(score == _about(sum(played) / len(played)) for score in byes)
        else:
            counted = [score for how, score in zip(row["how"], row["rounds"], strict=True) if how != "void"]
            assert min(50, *counted) - 0.1 <= row["score"] <= max(50, *counted) + 0.1
        assert row["rank"] == 1 + sum(_merit(other) > _merit(row) for other in rows if not other.get("bot"))


def _check_round(night, index, tables, attendance, boards):
    tables = [table for table in tables if not table.get("void")]
    rows, scored = night["standings"], [table for table in tables if table["hands"] or is_on_paper(table)]
    is_void = not rows or all(row["how"][index] == "void" for row in rows)
    if not any(is_on_paper(table) or attendance.anyone_came(table) for table in scored):
        assert is_void, "a round in which nothing was scored counts"
    # In a duplicate the director can only correct a hand, and cannot enter a game that was played on paper.
    is_entered = night["format"] != "duplicate" and any(map(is_on_paper, tables))
    if is_entered or any(map(attendance.anyone_moved, scored)):
        assert not is_void, f"a round that was played does not count: {tables}"
    if is_void:
        assert not any(row["rounds"][index] for row in rows)
        return
    results = (
        _duplicate(scored, boards(index + 1)) if night["format"] == "duplicate" else _plain(night, scored)
    )
    for row in rows:
        how, score = row["how"][index], row["rounds"][index]
        assert how != "void"
        if how == "missed":
            assert score == _about(min(results.values())), "a missed round scores other than the lowest"
        if how == "played":
            assert score in map(_about, results.values())
        if attendance.stood_in & {*row["players"]} or row.get("bot"):
            continue
        people = [user for user in row["players"] if not user.startswith("bot:")]
        places = [place for table in tables for place in attendance.places(table, people)]
        if night["settings"]["pairs"]:
            places += [(table, seat ^ 2) for table, seat in places]
        moved = [(table, seat % 2) for table, seat in places if (table, seat) in attendance.moved]
        if moved and moved[0] in results:
            assert (how, score) == ("played", _about(results[moved[0]])), row
        on_paper = {table["table"] for table in tables if is_on_paper(table)}
        if places and not any(place in attendance.came or place[0] in on_paper for place in places):
            assert how == "missed", f"{row} never came"
        assert places or how != "played", f"{row} had no table"


def is_on_paper(table):
    return "note" in table or table.get("result_by") == "director"


def _plain(night, tables):
    """The score of each table's two sides."""

    def score(own, other):
        by_points = night["format"] == "progressive" or night["settings"]["ranked_by"] == "points"
        return own if by_points else 2 * (own > other) + (own == other)

    return {
        (table["table"], side): score(table["scores"][side], table["scores"][1 - side])
        for table in tables
        for side in (0, 1)
    }


def _duplicate(tables, boards):
    found = {}
    for table in tables:
        own = [(each, hand) for hand in boards for each in hand["results"] if each["table"] == table["table"]]
        for side in (0, 1):
            assert table["scores"][side] == sum(result["points"][side] for result, _ in own)
            margins = [
                _margin(result, side) - _margin(other, side)
                for result, hand in own
                for other in hand["results"]
                if other is not result
            ]
            won = sum(2 * (margin > 0) + (margin == 0) for margin in margins)
            found[table["table"], side] = 50 * won / len(margins) if margins else 50
    return found


def ladder_points(night):
    """By user. It may include a pair's partner who never came, who gets none."""
    rows = [row for row in night["standings"] if not row.get("bot") and _merit(row)[0]]
    return {
        user: int(Fraction(100 * (len(rows) - row["rank"] + 1), len(rows)) + Fraction(1, 2))
        for row in rows
        for user in row["players"]
    }


def _merit(row):
    took_part = "played" in row["how"] or "missed" not in row["how"]
    lacks_a_partner = "difference" in row and len(row["players"]) == 1
    return took_part and not lacks_a_partner, row["score"], row.get("difference", 0)


def _margin(result, side):
    return result["points"][side] - result["points"][1 - side]


def _about(score, roundings=1):
    return pytest.approx(score, abs=0.051 * (roundings + 1))


class Attendance:
    """Who really came to which seat, and who made a move there, by the machine's own count."""

    def __init__(self):
        self.came, self.moved, self.seated, self.first_seats = set(), set(), set(), {}
        # Those who took another's score, whose rounds are therefore not all their own.
        self.stood_in = set()

    def places(self, table, users):
        return [
            (table["table"], n) for n, user in enumerate(self.first_seats[table["table"]]) if user in users
        ]

    def anyone_came(self, table):
        return any(place == table["table"] for place, _ in self.came)

    def anyone_moved(self, table):
        return any(place == table["table"] for place, _ in self.moved)

    def rename(self, old, new):
        self.first_seats = {
            t: [new if u == old else u for u in seats] for t, seats in self.first_seats.items()
        }
        self.seated |= {(table, new) for table, user in self.seated if user == old}
        self.stood_in |= {new} if old in self.stood_in else set()
