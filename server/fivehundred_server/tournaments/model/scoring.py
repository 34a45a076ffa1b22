"""The standings, from the rounds that are over."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ...protocol.rounding import to_a_tenth
from ...protocol.tournaments import How, Standing
from ...tables.model.house_bots import is_house_bot
from .tournament import Match, Round, Tournament

_FOR_A_WIN, _FOR_A_TIE = 2, 1


class Score(NamedTuple):
    """`extra` is the points difference or, in a duplicate, the matchpoints that were on offer."""

    points: Fraction | int
    extra: Fraction | int


def matchpoints(results: Sequence[int]) -> list[int]:
    """For each of the results that were had with the same cards."""
    ordered = sorted(results)
    return [matchpoints_among(ordered, each) - _FOR_A_TIE for each in results]


def matchpoints_among(ordered: Sequence[int], result: int) -> int:
    """Two for each that is worse, and one for each that is the same."""
    return bisect_left(ordered, result) + bisect_right(ordered, result)


def boards(played: Round) -> Iterator[list[tuple[Match, tuple[int, int]]]]:
    """For each hand of a duplicate's round: the tables that played it, with each side's matchpoints."""
    for hand in range(max(len(match.hands) for match in played.matches.values())):
        matches = [match for match in played.matches.values() if hand < len(match.hands)]
        won = matchpoints([match.hands[hand].points[0] - match.hands[hand].points[1] for match in matches])
        yield [(match, (each, top_of(matches) - each)) for match, each in zip(matches, won, strict=True)]


def top_of(results: Sequence[object]) -> int:
    return _FOR_A_WIN * (len(results) - 1)


def ranks(scores: Iterable[tuple[object, bool]]) -> Iterator[int]:
    """For scores that come best first, each with whether it takes up a place. Equal scores share a rank."""
    ahead, rank, last = 0, 1, None
    for score, takes_a_place in scores:
        rank, last = rank if score == last else ahead + 1, score
        ahead += takes_a_place
        yield rank


def standings(t: Tournament) -> list[tuple[int, Standing]]:
    """Each line's number and its row, best first. There are none until a round has counted."""
    rounds = [_scored(t, each) for each in t.finished_rounds]
    found = []
    for line in t.lines if any(rounds) else ():
        by_round = _by_round(line, rounds)
        total, hows = _total([score for _, score in by_round]), tuple(how for how, _ in by_round)
        shown = (percentage(*total), Fraction(0)) if t.is_duplicate else total
        # Byes score the average, which someone who is still waiting for a partner has done nothing to earn.
        is_alone = t.in_pairs and len(t.lines[line]) == 1
        found.append(((took_part(hows) and not is_alone, *map(to_a_tenth, shown)), line, by_round))
    found.sort(key=lambda each: each[0], reverse=True)
    bots = {line for line, players in t.lines.items() if all(map(is_house_bot, players))}
    rows, places = [], ranks((key, line not in bots) for key, line, _ in found)
    for rank, (key, line, by_round) in zip(places, found, strict=True):
        row = Standing(
            rank=rank,
            players=t.lines[line],
            score=key[1],
            rounds=tuple(
                to_a_tenth(percentage(*score) if t.is_duplicate and how != "void" else score.points)
                for how, score in by_round
            ),
            how=tuple(how for how, _ in by_round),
            difference=key[2] if t.in_pairs and not t.is_duplicate else None,
            bot=line in bots,
        )
        rows.append((line, row))
    return rows


def placings(t: Tournament) -> tuple[dict[str, Standing], int]:
    """The row of each person who took part, and the number of such rows."""
    rows = [row for _, row in standings(t) if not row.bot and took_part(row.how)]

    def came(user: str) -> bool:
        places = [(each, each.seen[user]) for each in t.rounds if user in each.seen and not each.void]
        return not places or not all(each.matches[table].missed(seat) for each, (table, seat) in places)

    return {user: row for row in rows for user in row.players if came(user)}, len(rows)


def took_part(hows: Collection[How]) -> bool:
    """Whoever did not is placed below all who did."""
    return "played" in hows or "missed" not in hows


class _Scored(NamedTuple):
    """A round that counts. `resting` are the lines that were there, and had no game to score."""

    played: dict[int, Score]
    resting: set[int]
    lowest: Score
    average: Score


def _by_round(line: int, rounds: Sequence[_Scored | None]) -> list[tuple[How, Score]]:
    played = [each.played[line] for each in rounds if each and line in each.played]

    def score(scored: _Scored | None) -> tuple[How, Score]:
        if scored is None:
            return "void", _total([])
        if line in scored.played:
            return "played", scored.played[line]
        if line in scored.resting:
            return "bye", _average(played) if played else scored.average
        return "missed", scored.lowest

    return list(map(score, rounds))


def _scored(t: Tournament, played: Round) -> _Scored | None:
    """None for a round that was made void, or in which no person's game was scored or entered."""
    matches = [match for match in played.matches.values() if match.corrected or t.hands_played(match)]
    if played.void or all(match.is_void for match in matches):
        return None
    scores = {}
    for match in matches:
        for seat, line in enumerate(match.lines):
            own, other = match.scores[seat % 2], match.scores[1 - seat % 2]
            result = _FOR_A_WIN if own > other else _FOR_A_TIE * (own == other)
            by_wins = t.in_pairs and t.settings.scoring == "wins"
            score = Score(result if by_wins else own, own - other if t.in_pairs else 0)
            scores[line] = Score(0, 0) if t.is_duplicate else score
    for board in boards(played) if t.is_duplicate else ():
        top = top_of(board)
        for match, won in board:
            for line, points in zip(match.lines, won, strict=False):
                scores[line] = Score(scores[line].points + points, scores[line].extra + top)
    peoples = {place for user, place in played.seen.items() if not is_house_bot(user)}
    came = {
        line for match in played.matches.values() for line in match.lines if not _missed(match, line, peoples)
    }
    return _Scored(
        {line: score for line, score in scores.items() if line in came},
        (came - scores.keys()) | set(played.byes),
        # What stand-ins scored is among these, so that missing a round never gains on playing it.
        min(scores.values(), key=(lambda score: percentage(*score)) if t.is_duplicate else tuple),
        _average(list(scores.values())),
    )


def _missed(match: Match, line: int, peoples: Collection[tuple[str, int]]) -> bool:
    """Whether a line had people at a table, and none of them came. `peoples` are people's seats."""
    seats = [seat for seat, own in enumerate(match.lines) if own == line]
    return all(map(match.missed, seats)) and any((match.table, seat) in peoples for seat in seats)


def _average(scores: Sequence[Score]) -> Score:
    return Score(*(Fraction(part, len(scores)) for part in _total(scores)))


def _total(scores: Sequence[Score]) -> Score:
    return Score(sum(each.points for each in scores), sum(each.extra for each in scores))


def percentage(won: Fraction | int, on_offer: Fraction | int) -> Fraction:
    """Who has been compared with nobody is average."""
    return Fraction(100 * won, on_offer) if on_offer else Fraction(50)
