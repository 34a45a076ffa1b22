"""Playing a sampled deal to its end, with the solver and with `steady`."""

from typing import NamedTuple

from ...deal import HAND_SIZE
from ...hand import Hand, Phase
from ...knowledge import Knowledge
from ...moves import Contract
from ...scoring import is_made, score
from ..expert.win_chance import win_chance_after, win_chances
from ..four_seats import ByTeam, by_team, other_team, team_of
from ..solver import OutOfTime, Solver
from ..steady import Steady

_MOST_POSITIONS = 400_000
_POSITIONS_IN_A_MOVE = 400
_STEADY = Steady()


class Ending(NamedTuple):
    """How a simulated hand ended for the judged player's team. `points` is net of the other team's."""

    points: float
    wins_game: float
    makes: float
    contract: Contract | None


class Simulator:
    """Finishes hands. `effort` counts the work that it has done, in moves."""

    def __init__(self) -> None:
        self.effort = 0
        self._solver = Solver()

    def advance_to_play(self, hand: Hand, known: Knowledge) -> Hand:
        while hand.phase in (Phase.AUCTION, Phase.EXCHANGE):
            hand = self._move(hand, known)
            self.effort += 2  # A bid or a discard takes longer than a card.
        return hand

    def ending(self, hand: Hand, known: Knowledge) -> Ending:
        """Finish a hand twice, perfectly with open cards and by `steady` with hidden ones, and average them.

        The first flatters whoever has a guess to make, and the second has habits. Neither alone is fair.
        Open cards beat nearly every misère, so those are only played out.
        """
        if hand.ended_by == "passes":
            return Ending(0, win_chance_after(known, 0), 0, None)
        perfect = self.perfect_tricks(hand, _MOST_POSITIONS) if hand.tricks.sitting_out is None else None
        while hand.to_act is not None:
            hand = self._move(hand, known)
        one, other = (
            _ending(known, hand.contract, won) for won in (hand.tricks_won, perfect or hand.tricks_won)
        )
        points, wins_game, makes = ((a + b) / 2 for a, b in zip(one[:3], other[:3], strict=True))
        return Ending(points, wins_game, makes, hand.contract)

    def perfect_tricks(self, hand: Hand, positions: int | None = None) -> ByTeam | None:
        """Each team's tricks with open cards and perfect play. None if the search meets its limit."""
        if hand.to_act is None:
            return hand.tricks_won
        side, solver = hand.contract.seat if hand.contract else 0, self._solver
        solver.limit(positions)
        solver.set_up(hand.tricks, hand.to_act, side, hand.held)
        left = HAND_SIZE - len(hand.tricks.completed)
        try:
            found = solver.tricks(None, 0, left, left * 2 // 3)
        except OutOfTime:
            return None
        finally:
            self.effort += 2 + (
                (positions - solver.positions_left) // _POSITIONS_IN_A_MOVE if positions else 0
            )
        taken = 1 - found if hand.tricks.sitting_out is not None else hand.tricks.won[team_of(side)] + found
        return by_team(team_of(side), taken, HAND_SIZE - taken)

    def _move(self, hand: Hand, known: Knowledge) -> Hand:
        assert hand.to_act is not None
        self.effort += 1
        return hand.apply(_STEADY.choose(Knowledge.of(hand, hand.to_act, known.scores, known.hands_played)))


def _ending(known: Knowledge, contract: Contract | None, won: ByTeam) -> Ending:
    team = team_of(known.seat)
    points = score(known.rules, contract, won, known.scores, known.hands_played + 1).points
    made = contract is not None and is_made(known.rules, contract, won)
    result = (
        made if contract and contract.bid.is_misere else won[team_of(contract.seat) if contract else team]
    )
    return Ending(
        points[team] - points[other_team(team)], win_chances(known, contract)[result], made, contract
    )
