"""The chance of winning the game, from the score and from each result that a hand may have."""

from functools import lru_cache
from math import exp, sqrt

from ...deal import HAND_SIZE
from ...knowledge import Knowledge
from ...moves import Contract
from ...rules import Rules
from ...scoring import score
from ..four_seats import ByTeam, by_team, other_team, team_of

# A lead of this many points wins about three games in four.
_LEAD = 250
# From here a team can go out on trick points alone, so each point is worth more.
_BACK_DOOR, _BACK_DOOR_WEIGHT = 440, 1.5
_HANDS_IN_A_GAME = 3


def win_chances(known: Knowledge, contract: Contract | None) -> tuple[float, ...]:
    """Our chance of the game after each result of the hand.

    Results are by the tricks that the contractors take, or with no contract our own team. In a misère there
    are two: lost, and made.
    """
    return _win_chances(known.rules, contract, team_of(known.seat), known.scores, known.hands_played + 1)


def win_chance_after(known: Knowledge, points: float) -> float:
    """Our chance of the game if this hand moved the lead by about `points`, and did not end it."""
    return _chance(known.rules, team_of(known.seat), known.scores, known.hands_played, points)


@lru_cache(maxsize=256)
def _win_chances(
    rules: Rules, contract: Contract | None, team: int, before: ByTeam, number: int
) -> tuple[float, ...]:
    side = team_of(contract.seat) if contract else team
    chances = []
    for taken in (1, 0) if contract and contract.bid.is_misere else range(HAND_SIZE + 1):
        result = score(rules, contract, by_team(side, taken, HAND_SIZE - taken), before, number)
        if result.outcome:
            chances.append(0.5 if result.winner is None else float(result.winner == team))
        else:
            chances.append(_chance(rules, team, result.scores, number))
    return tuple(chances)


def _chance(rules: Rules, team: int, scores: ByTeam, played: int, more: float = 0) -> float:
    def standing(points: int) -> float:
        if rules.win == "any" and rules.trick_points:
            return points + _BACK_DOOR_WEIGHT * max(0, points - _BACK_DOOR)
        # Where it takes a contract to win, points beyond what any contract needs are only a cushion.
        return points - 0.7 * max(0, points - _BACK_DOOR)

    # At least one, since a stored game may have gone on after today's rules would have ended it.
    limit = _HANDS_IN_A_GAME if rules.hands is None else max(1, rules.hands - played)
    hands_left = min(_HANDS_IN_A_GAME, limit)
    lead = standing(scores[team]) - standing(scores[other_team(team)]) + more
    return 1 / (1 + exp(max(-50, min(50, -lead / (_LEAD * sqrt(hands_left / _HANDS_IN_A_GAME))))))
