"""How much data a measured server holds."""

from typing import NamedTuple

from fivehundred_server.daily.deals import MOST_RANKED
from fivehundred_server.protocol import limits


class Size(NamedTuple):
    """`own_games` are the measured player's. The `long_game` and a night's rounds are counted in hands."""

    users: int
    games: int
    own_games: int
    long_game: int
    tables: int
    nights: int
    entrants: int
    tries: int
    rounds: int = 4
    hands: int = 4

    def __str__(self) -> str:
        return (
            f"users, {self.users:,}; games, {self.games:,}; the player's games, {self.own_games:,}; "
            f"hands in the replay, {self.long_game}; open tables, {self.tables}; nights, {self.nights}; "
            f"entrants, {self.entrants:,}; the last night, {self.rounds} rounds of {self.hands} hands; "
            f"tries at the daily deal, {self.tries:,}"
        )

    def times(self, factor: int) -> "Size":
        """A bigger night has more entrants, and is no longer."""
        return Size._make(factor * count for count in self)._replace(rounds=self.rounds, hands=self.hands)


USUAL = Size(
    users=2000, games=10_000, own_games=500, long_game=8, tables=20, nights=10, entrants=32, tries=50
)
LARGEST = Size(
    users=MOST_RANKED,
    games=1,
    own_games=1,
    long_game=limits.DEALS_IN_A_GAME,
    tables=0,
    nights=100,
    entrants=limits.ENTRANTS,
    tries=MOST_RANKED,
    rounds=limits.ROUNDS,
    hands=limits.HANDS_IN_A_ROUND,
)
