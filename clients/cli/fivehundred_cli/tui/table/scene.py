"""One update of a table, with the look-ups that drawing it needs."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from fivehundred_client.protocol import (
    Action,
    ActionName,
    Legal,
    Phase,
    Update,
    View,
    You,
)

from ...updates import find_action, partners_of, side_of
from ...words.seating import player_name
from ...words.text import SEAT_NAMES
from ..palette import OTHER_SIDE, OUR_SIDE

SOUTH = 2


@dataclass(frozen=True)
class Scene:
    update: Update
    # The update's finished trick is still on the felt.
    trick_up: bool = False
    arrived: float = field(default_factory=time.monotonic)

    @property
    def view(self) -> View:
        return self.update["view"]

    @property
    def you(self) -> You | None:
        return self.update["you"]

    @property
    def seat(self) -> int | None:
        return self.you["seat"] if self.you else None

    @property
    def seat_count(self) -> int:
        return len(self.view["seats"])

    @property
    def phase(self) -> Phase:
        return "play" if self.trick_up else self.view["phase"]

    @property
    def turn(self) -> int:
        return self.view["turn"]

    @property
    def legal(self) -> Legal:
        return (self.you["legal"] or {}) if self.you and not self.view.get("paused") else {}

    @property
    def hand(self) -> list[str]:
        return self.you["hand"] if self.you else []

    @property
    def offers(self) -> Sequence[str]:
        return self.you.get("offers", []) if self.you else []

    @property
    def sides(self) -> list[int]:
        """The sides' indices, with the viewer's first."""
        own = None if self.seat is None else side_of(self.view, self.seat)
        return sorted(range(len(self.view["sides"])), key=lambda side: side != own)

    @property
    def partners(self) -> list[int]:
        return [] if self.seat is None else partners_of(self.view, self.seat)

    @property
    def changeable(self) -> list[str]:
        """The settings that the viewer may change now."""
        configure = self.action("table.configure")
        return configure["needs"] if configure else []

    def action(self, command: ActionName, **fields: object) -> Action | None:
        return find_action(self.update, command, **fields)

    def place(self, seat: int) -> int:
        """Where a seat is drawn, clockwise from the top. Once play starts the viewer is at the bottom."""
        if self.seat is None or self.phase == "waiting":
            return seat
        return (seat - self.seat + SOUTH) % self.seat_count

    def name(self, seat: int) -> str:
        return player_name(self.view, seat)

    def side_label(self, side: int) -> str:
        if self.seat is None:
            return "–".join(SEAT_NAMES[seat][0] for seat in self.view["sides"][side])
        return "Us" if side == self.sides[0] else "Them"

    def side_colour(self, side: int) -> str:
        return OUR_SIDE if side == self.sides[0] else OTHER_SIDE

    def seat_colour(self, seat: int) -> str:
        return self.side_colour(side_of(self.view, seat))

    def seconds_until(self, moment: int) -> float:
        """By the server's clock, which need not agree with this computer's."""
        return max(0.0, float(moment - self.update["now"]) / 1000 - (time.monotonic() - self.arrived))


def points(number: int, *, signed: bool = False) -> str:
    return (f"{number:+}" if signed and number else str(number)).replace("-", "−")
