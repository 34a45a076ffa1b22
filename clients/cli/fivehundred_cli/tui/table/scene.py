"""One update of a table with the look-ups that drawing it needs, and how long each is shown."""

from collections import deque
from dataclasses import dataclass, replace
from typing import NamedTuple

from fivehundred_client.protocol import Event, Phase, Update

from ...updates import TableState, has_teams, partners_of, side_of
from ...words.language import t
from ...words.table import player_name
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
MOVE_SECONDS = 0.25
TRICK_SECONDS = 1.4
PARTNER_SECONDS = 2.0
SUMMARY_SECONDS = 3.5

# With more than this many waiting, pauses shrink until the screen keeps up.
# Past the limit, the oldest go by unseen.
HURRY_AFTER = 12
MOST_WAITING = 40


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


class Frame(NamedTuple):
    scene: Scene
    # What happened since the last frame, skipped updates included.
    events: list[Event]
    seconds: float


class Pacer:
    """Holds updates back so that a person can follow them, without falling far behind the table."""

    def __init__(self) -> None:
        self._waiting: deque[Frame] = deque()

    def push(self, update: Update) -> list[Frame]:
        """Queue an update. Returns the frames that will now never be shown, oldest first."""
        scene, events = Scene(update), update["events"]
        kinds = {event["type"] for event in events}
        skipped = []
        if "history" in update:
            skipped = list(self._waiting)
            self._waiting.clear()
        if "trick_won" in kinds and update["view"]["last_trick"]:
            played = 1 + max(i for i, event in enumerate(events) if event["type"] == "trick_won")
            self._waiting.append(Frame(replace(scene, trick_up=True), events[:played], TRICK_SECONDS))
            events, kinds = events[played:], kinds - {"card"}
        seconds = SUMMARY_SECONDS if "hand_scored" in kinds else MOVE_SECONDS * bool(kinds & {"bid", "card"})
        if "partner" in kinds:
            seconds = max(seconds, PARTNER_SECONDS)
        view = update["view"]
        if view["phase"] == "over" or view.get("waiting_for"):
            seconds = 0  # The table itself holds this summary, and wants answers.
        self._waiting.append(Frame(scene, events, seconds))
        while len(self._waiting) > MOST_WAITING:
            skipped.append(self._waiting.popleft())
        return skipped

    def pop(self) -> Frame | None:
        if not self._waiting:
            return None
        frame = self._waiting.popleft()
        if len(self._waiting) > HURRY_AFTER:
            return frame._replace(seconds=frame.seconds * (HURRY_AFTER / len(self._waiting)) ** 3)
        return frame
