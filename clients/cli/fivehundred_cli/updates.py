"""Look-ups in a table's update that both screens need: who may do what, and who plays with whom."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fivehundred_client.protocol import Action, ActionName, Legal, Prompt, SeatView, Update, View, You

_NOT_SENT = ("command", "needs", "label", "note", "caution")
_CALLING_SIDES = 5


@dataclass(frozen=True)
class TableState:
    """One update, and when it came."""

    update: Update
    arrived: float = field(default_factory=time.monotonic, kw_only=True)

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
    def legal(self) -> Legal:
        """The moves open to the viewer, which is empty unless it is their turn."""
        return (self.you["legal"] if self.you else None) or {}

    @property
    def offers(self) -> Sequence[str]:
        return self.you.get("offers", []) if self.you else []

    @property
    def call_link(self) -> str:
        return self.you.get("call_link", "") if self.you else ""

    @property
    def may_go(self) -> bool:
        """Whether this is a slow game that needs nothing of the viewer, and has no bot about to move."""
        view = self.view
        mover = None if view["to_act"] is None else view["seats"][view["to_act"]]
        is_busy = self.legal or view["phase"] == "scored" or (mover and mover.get("level"))
        return view["settings"]["slow"] and not (is_busy or self.action("table.ready"))

    @property
    def changeable(self) -> list[str]:
        """The settings that the viewer may change now."""
        configure = self.action("table.configure")
        return configure["needs"] if configure else []

    @property
    def round_ends_at(self) -> int:
        """0 unless a tournament's round has a clock that is running."""
        return self.view["tournament"].get("ends_at", 0) if "tournament" in self.view else 0

    @property
    def prompts(self) -> list[Prompt]:
        """Those of the server's that apply now, the most urgent first."""
        to_act = self.view["to_act"]
        return [
            prompt
            for prompt in self.update.get("prompts", ())
            if prompt.get("to_act", to_act) == to_act and not self.seconds_until(prompt.get("after", 0))
        ]

    def action(self, command: ActionName, **fields: object) -> Action | None:
        """The first action listed for this viewer with that command and those fields."""
        wanted, listed = {"command": command, **fields}.items(), self.update["actions"]
        return next((each for each in listed if all(each.get(name) == value for name, value in wanted)), None)

    def seconds_until(self, moment: int) -> float:
        """By the server's clock, which need not agree with this computer's."""
        return max(0.0, float(moment - self.update["now"]) / 1000 - (time.monotonic() - self.arrived))

    def removable(self, others: Mapping[str, str], viewer: str) -> dict[str, tuple[str, Action]]:
        """By id, the name of each player or spectator whom the viewer may remove, and the action for it."""
        found: dict[str, tuple[str, Action]] = {}
        seats = self.view["seats"]
        for seat, player in enumerate(seats):
            if player and (action := self.action("table.remove", seat=seat)):
                found[player["id"]] = player["name"], action
        if self.action("table.remove", seat=None):
            settled = {person["id"] for person in (*seats, *self.view.get("removed", ())) if person}
            for user, name in (newcomers(self.view) | dict(others)).items():
                if user not in settled:
                    found[user] = name, {"command": "table.remove", "user": user}
        found.pop(viewer, None)
        return found


def action_fields(action: Action) -> dict[str, object]:
    """What to send with an action's command, other than `table`."""
    return {name: value for name, value in action.items() if name not in _NOT_SENT}


def ways_in(actions: Sequence[Action]) -> list[Action]:
    """The actions by which a spectator takes or asks for a seat: one for each seat, free ones first."""
    ways: dict[int, Action] = {}
    for command in ("table.join", "table.ask_seat"):
        for action in actions:
            if action["command"] == command and "seat" in action:
                ways.setdefault(action["seat"], action)
    return list(ways.values())


def may_knock(actions: Sequence[Action]) -> bool:
    """Whether the viewer may ask for a full table to be made one larger."""
    return any(action["command"] == "table.knock" for action in actions)


def newcomers(view: View) -> dict[str, str]:
    """By id, the names of those who have asked for a seat or been promised one."""
    waiting = (seat.get(key) for seat in view["seats"] if seat for key in ("asked_by", "successor"))
    return {person["id"]: person["name"] for person in waiting if isinstance(person, dict)}


def side_of(view: View, seat: int) -> int:
    """The index of a seat's side in `sides`, `scores`, `tricks` and the like."""
    return next(side for side, seats in enumerate(view["sides"]) if seat in seats)


def partners_of(view: View, seat: int) -> list[int]:
    return [other for other in view["sides"][side_of(view, seat)] if other != seat]


def contract_tricks(view: View, contractor: int) -> int:
    """The tricks that count towards a contract, with those of a called partner who is known."""
    sides = {side_of(view, seat) for seat in (contractor, view["partner"]) if seat is not None}
    return sum(view["tricks"][side] for side in sides)


def is_away(view: View, player: SeatView) -> bool:
    """Nobody is expected to be at a slow game."""
    return not (player["present"] or player.get("level") or view["settings"]["slow"])


def has_teams(view: View) -> bool:
    """Whether partners share a score for the whole game."""
    return len(view["sides"]) < len(view["seats"])


def goes_alone(view: View) -> bool:
    """Whether a contractor who could have called a partner is playing without one."""
    calling = len(view["sides"]) == _CALLING_SIDES
    return calling and view["phase"] == "play" and bool(view["needed"]) and not view["called"]


def is_secret_partner(view: View, you: You | None) -> bool:
    return bool(you and you.get("partner")) and view["partner"] is None


def must_lose(view: View) -> list[int]:
    """Who must lose every trick: a misère's contractor, and then any partner who does not sit out."""
    if not (contract := view["contract"]) or view["needed"] != 0:
        return []
    seat = contract["seat"]
    return [seat, *(other for other in partners_of(view, seat) if other not in view["out"])]


def passes_to(view: View, seat: int | None) -> int | None:
    """The partner who takes this seat's discards, in a double misère."""
    seats = must_lose(view)
    return seats[1] if seats[1:] and seat == seats[0] else None
