"""The standings, from the rounds that are over."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from ...protocol.tournaments import Standing
from ...tables.model.house_bots import is_house_bot
from .tournament import Match, Round, Tournament

How = Literal["played", "bye", "missed"]
_FOR_A_WIN, _FOR_A_TIE = 2, 1


class Score(NamedTuple):
    """`extra` is the points difference or, in a duplicate, the matchpoints that were on offer."""

    points: Fraction
    extra: Fraction


def matchpoints(results: Sequence[int]) -> list[int]:
    """For each of the results that were had with the same cards."""
    ordered = sorted(results)
    return [bisect_left(ordered, each) + bisect_right(ordered, each) - 1 for each in results]


def boards(played: Round) -> Iterator[list[tuple[Match, tuple[int, int]]]]:
    """For each hand of a duplicate's round: the tables that played it, with each side's matchpoints."""
    for hand in range(max(len(match.hands) for match in played.matches.values())):
        matches = [match for match in played.matches.values() if hand < len(match.hands)]
        won = matchpoints([match.hands[hand].points[0] - match.hands[hand].points[1] for match in matches])
        yield [(match, (each, top_of(matches) - each)) for match, each in zip(matches, won, strict=True)]


def top_of(results: Sequence[object]) -> int:
    return _FOR_A_WIN * (len(results) - 1)


def percentage(won: int, on_offer: int) -> int | float:
    return _shown(_percentage(Score(Fraction(won), Fraction(on_offer))))


def standings(t: Tournament) -> list[tuple[int, Standing]]:
    """Each line's number and its row, best first. There are none until a round is over."""
    rounds = [(each, _scores(t, each)) for each in t.finished_rounds]
    lowest = [min(scores.values(), key=_percentage if t.is_duplicate else tuple) for _, scores in rounds]
    found = []
    for line in t.lines if rounds else ():
        played = [scores[line] for _, scores in rounds if line in scores]
        average = Score(*(Fraction(part, max(1, len(played))) for part in _total(played)))
        by_round: list[tuple[How, Score]] = [
            ("played", scores[line])
            if line in scores
            else ("bye", average)
            if line in each.byes
            else ("missed", low)
            for (each, scores), low in zip(rounds, lowest, strict=True)
        ]
        total = _total([score for _, score in by_round])
        key = (
            (_shown(_percentage(total)), 0) if t.is_duplicate else (_shown(total.points), _shown(total.extra))
        )
        found.append((key, line, by_round))
    found.sort(key=lambda each: each[0], reverse=True)
    rows, ahead, rank = [], 0, 1
    for index, (key, line, by_round) in enumerate(found):
        rank = rank if index and key == found[index - 1][0] else ahead + 1
        is_bots = all(map(is_house_bot, t.lines[line]))
        ahead += not is_bots
        row = Standing(
            rank=rank,
            players=t.lines[line],
            score=key[0],
            rounds=tuple(
                _shown(_percentage(score) if t.is_duplicate else score.points) for _, score in by_round
            ),
            how=tuple(how for how, _ in by_round),
            difference=key[1] if t.in_pairs and not t.is_duplicate else None,
            bot=is_bots,
        )
        rows.append((line, row))
    return rows


def _scores(t: Tournament, played: Round) -> dict[int, Score]:
    """By line, for those that played in a round."""
    scores = {}
    for match in played.matches.values():
        for seat, line in enumerate(match.lines):
            own, other = match.scores[seat % 2], match.scores[1 - seat % 2]
            result = _FOR_A_WIN if own > other else _FOR_A_TIE * (own == other)
            points, extra = (0, 0) if t.is_duplicate else (result, own - other) if t.in_pairs else (own, 0)
            scores[line] = Score(Fraction(points), Fraction(extra))
    for board in boards(played) if t.is_duplicate else ():
        for match, won in board:
            for line, points in zip(match.lines, won, strict=False):
                scores[line] = Score(scores[line].points + points, scores[line].extra + top_of(board))
    return scores


def _total(scores: Sequence[Score]) -> Score:
    return Score(Fraction(sum(each.points for each in scores)), Fraction(sum(each.extra for each in scores)))


def _percentage(score: Score) -> Fraction:
    """Who has been compared with nobody is average."""
    return 100 * score.points / score.extra if score.extra else Fraction(50)


def _shown(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else round(float(number), 1)
