"""One update of a table, with the look-ups that drawing it needs."""

from dataclasses import dataclass

from fivehundred_client.protocol import Phase

from ...updates import TableState, has_teams, partners_of, side_of
from ...words.language import t
from ...words.seating import player_name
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
class Scene(TableState):
    # The update's finished trick is still on the felt.
    trick_up: bool = False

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
        partner = seat if self.you.get("partner") else self.view["partner"]
        if contract and partner is not None and seat in (contract["seat"], partner):
            return [partner if seat == contract["seat"] else contract["seat"]]
        return partners_of(self.view, seat)

    @property
    def pickable(self) -> list[str]:
        """The cards that this turn's move is chosen among: the hand, or the tops of the viewer's piles."""
        if self.seat is None or self.view.get("source") != "piles":
            return self.you["hand"] if self.you else []
        return [pile["card"] for pile in self.view["piles"][self.seat] if pile["card"]]

    def place(self, seat: int) -> tuple[int, int]:
        """The way from the middle to a seat. North is at the top until play puts the viewer below."""
        if self.seat is None or self.phase == "waiting":
            return _PLACES[self.seat_count][seat]
        dx, dy = _PLACES[self.seat_count][(seat - self.seat) % self.seat_count]
        return -dx, -dy

    def name(self, seat: int) -> str:
        return player_name(self.view, seat)

    def side_label(self, side: int) -> str:
        seats = self.view["sides"][side]
        if not has_teams(self.view):
            return t.common.you() if self.seat in seats else clip(self.name(seats[0]), 7)
        if self.seat in seats:
            return t.table.us()
        if self.seat is not None and len(self.sides) == 2:
            return t.table.them()
        return "+".join(clip(self.name(seat), 10 // len(seats)) for seat in seats)

    def side_colour(self, side: int) -> str:
        if len(self.sides) == 3:
            return (OUR_SIDE, OTHER_SIDE, THIRD_SIDE)[self.sides.index(side)]
        return OUR_SIDE if side == self.sides[0] else OTHER_SIDE

    def seat_colour(self, seat: int) -> str:
        return OUR_SIDE if seat in self.partners else self.side_colour(side_of(self.view, seat))


def points(number: int, *, signed: bool = False) -> str:
    return (t.form.signed if signed else t.form.points)(value=number)
