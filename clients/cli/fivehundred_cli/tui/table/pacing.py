"""Holds updates back so that a person can follow them, without falling far behind the table."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from fivehundred_client.protocol import Event, Update

from .scene import Scene

MOVE_SECONDS = 0.25
TRICK_SECONDS = 1.4
PARTNER_SECONDS = 2.0
SUMMARY_SECONDS = 3.5

# With more than this many waiting, pauses shrink until the screen keeps up.
# Past the limit, the oldest go by unseen.
HURRY_AFTER = 12
MOST_WAITING = 40


class Frame(NamedTuple):
    scene: Scene
    # What happened since the last frame, skipped updates included.
    events: list[Event]
    seconds: float


class Pacer:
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
