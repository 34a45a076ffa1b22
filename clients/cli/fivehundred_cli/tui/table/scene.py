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

from ...updates import find_action, has_teams, partners_of, side_of
from ...words.seating import initials, player_name, seat_name
from ..canvas import clip
from ..palette import OTHER_SIDE, OUR_SIDE, THIRD_SIDE

# By the number of seats: the way to each, clockwise from the top. Two fit on the left or the right.
_PLACES = {
    2: ((0, -1), (0, 1)),
    3: ((0, -1), (1, 0), (-1, 0)),
    4: ((0, -1), (1, 0), (0, 1), (-1, 0)),
    5: ((0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)),
    6: ((0, -1), (1, -1), (1, 1), (0, 1), (-1, 1), (-1, -1)),
}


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
        """Those whom the viewer knows to be their partners, for the game or for this hand."""
        if not self.you:
            return []
        contract, seat = self.view["contract"], self.you["seat"]
        pair = (
            (contract["seat"], seat if self.you.get("partner") else self.view["partner"]) if contract else ()
        )
        called = [other for other in pair if other is not None and other != seat] if seat in pair else []
        return partners_of(self.view, seat) + called

    @property
    def is_secret_partner(self) -> bool:
        return bool(self.you and self.you.get("partner")) and self.view["partner"] is None

    @property
    def partner_just_shown(self) -> bool:
        return any(event["type"] == "partner" for event in self.update["events"])

    @property
    def pickable(self) -> list[str]:
        """The cards that this turn's move is chosen among: the hand, or the tops of the viewer's piles."""
        if self.seat is None or self.view.get("source") != "piles":
            return self.hand
        return [pile["card"] for pile in self.view["piles"][self.seat] if pile["card"]]

    @property
    def changeable(self) -> list[str]:
        """The settings that the viewer may change now."""
        configure = self.action("table.configure")
        return configure["needs"] if configure else []

    def action(self, command: ActionName, **fields: object) -> Action | None:
        return find_action(self.update, command, **fields)

    def place(self, seat: int) -> tuple[int, int]:
        """The way from the middle to a seat. North is at the top until play puts the viewer below."""
        if self.seat is None or self.phase == "waiting":
            return _PLACES[self.seat_count][seat]
        dx, dy = _PLACES[self.seat_count][(seat - self.seat) % self.seat_count]
        return -dx, -dy

    def seat_name(self, seat: int) -> str:
        return seat_name(self.view, seat)

    def name(self, seat: int) -> str:
        return player_name(self.view, seat)

    def side_label(self, side: int) -> str:
        seats = self.view["sides"][side]
        if not has_teams(self.view):
            return "You" if self.seat in seats else clip(self.name(seats[0]), 7)
        if self.seat in seats:
            return "Us"
        if self.seat is not None and len(self.sides) == 2:
            return "Them"
        if self.seat is not None:
            return "+".join(clip(self.name(seat), 5) for seat in seats)
        return "–".join(initials(self.seat_name(seat)) for seat in seats)

    def side_colour(self, side: int) -> str:
        if len(self.sides) == 3:
            return (OUR_SIDE, OTHER_SIDE, THIRD_SIDE)[self.sides.index(side)]
        return OUR_SIDE if side == self.sides[0] else OTHER_SIDE

    def seat_colour(self, seat: int) -> str:
        return OUR_SIDE if seat in self.partners else self.side_colour(side_of(self.view, seat))

    def seconds_until(self, moment: int) -> float:
        """By the server's clock, which need not agree with this computer's."""
        return max(0.0, float(moment - self.update["now"]) / 1000 - (time.monotonic() - self.arrived))


def points(number: int, *, signed: bool = False) -> str:
    return (f"{number:+}" if signed and number else str(number)).replace("-", "−")
