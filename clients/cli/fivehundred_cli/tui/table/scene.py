"""One moment at a table, as this viewer sees it."""

import time
from dataclasses import dataclass, field

from fivehundred_client import Json

from ...words.text import SEAT_NAMES, harmless
from ..palette import TEAMS

SOUTH = 2


@dataclass(frozen=True)
class Scene:
    update: Json
    # The update's finished trick is still on the felt.
    trick_up: bool = False
    arrived: float = field(default_factory=time.monotonic)

    @property
    def view(self) -> Json:
        view: Json = self.update["view"]
        return view

    @property
    def you(self) -> Json:
        return self.update["you"] or {}

    @property
    def seat(self) -> int | None:
        return self.you.get("seat")

    @property
    def phase(self) -> str:
        return "play" if self.trick_up else str(self.view["phase"])

    @property
    def turn(self) -> int:
        return int(self.view["turn"])

    @property
    def legal(self) -> Json:
        return {} if self.view.get("paused") else self.you.get("legal") or {}

    @property
    def hand(self) -> list[str]:
        return list(self.you.get("hand") or ())

    @property
    def teams(self) -> tuple[int, int]:
        """The viewer's team first."""
        return (1, 0) if self.seat in (1, 3) else (0, 1)

    def place(self, seat: int) -> int:
        """Where a seat is drawn, clockwise from the top. Once play starts the viewer is at the bottom."""
        if self.seat is None or self.phase == "waiting":
            return seat
        return (seat - self.seat + SOUTH) % 4

    def name(self, seat: int) -> str:
        player = self.view["seats"][seat]
        return harmless(player["name"]) if player else SEAT_NAMES[seat]

    def team_name(self, team: int) -> str:
        if self.seat is None:
            return ("N–S", "E–W")[team]
        return "Us" if team == self.teams[0] else "Them"

    def partners(self, team: int) -> str:
        return f"{self.name(team)} and {self.name(team + 2)}"

    def colour(self, seat_or_team: int) -> str:
        return TEAMS[self.teams.index(seat_or_team % 2)]

    def seconds_until(self, moment: int) -> float:
        """By the server's clock, which need not agree with this computer's."""
        return max(0.0, float(moment - self.update["now"]) / 1000 - (time.monotonic() - self.arrived))


def points(number: int, *, signed: bool = False) -> str:
    return (f"{number:+}" if signed and number else str(number)).replace("-", "−")
