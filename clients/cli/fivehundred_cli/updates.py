"""Look-ups in a table's update that both screens need: who may do what, and who plays with whom."""

from collections.abc import Mapping, Sequence

from fivehundred_client.protocol import Action, ActionName, Event, Update, View

_NOT_SENT = ("command", "needs", "label", "note", "caution")


def find_action(update: Update, command: ActionName, **fields: object) -> Action | None:
    """The first action listed for this viewer with that command and those fields."""
    wanted = {"command": command, **fields}.items()
    return next((a for a in update["actions"] if all(a.get(name) == value for name, value in wanted)), None)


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


def is_banned(view: View, user: str) -> bool:
    return any(person["id"] == user for person in view.get("removed", ()))


def bots_hold_friends_seats(view: View) -> bool:
    """Whether a private table is full before the start, with a seat that a bot could give up."""
    seats = view["seats"]
    full = view["phase"] == "waiting" and view["settings"]["private"] and None not in seats
    return full and any(player and "level" in player for player in seats)


def shuts_friends_out(view: View, user: str, seat: int | None = None) -> bool:
    """Whether a guest of the host would fill a private table, with a bot in one seat or else in all."""
    last = seat is None or view["seats"].count(None) == 1
    return last and None in view["seats"] and view["settings"]["private"] and view["host"] != user


def may_remove_spectators(update: Update) -> bool:
    return find_action(update, "table.remove", seat=None) is not None


def removable(update: Update, watching: Mapping[str, str], viewer: str) -> dict[str, tuple[str, Action]]:
    """By id, the name of each player or spectator whom the viewer may remove, and the action that does it."""
    found: dict[str, tuple[str, Action]] = {}
    seats = update["view"]["seats"]
    for seat, player in enumerate(seats):
        if player and (action := find_action(update, "table.remove", seat=seat)):
            found[player["id"]] = player["name"], action
    if may_remove_spectators(update):
        asking = [named for s in seats if s for named in (s.get("asked_by"), s.get("successor")) if named]
        others = {named["id"]: named["name"] for named in asking} | dict(watching)
        settled = {person["id"] for person in (*seats, *update["view"].get("removed", ())) if person}
        for user in [user for user in others if user not in settled]:
            found[user] = others[user], {"command": "table.remove", "user": user}
    found.pop(viewer, None)
    return found


def side_of(view: View, seat: int) -> int:
    """The index of a seat's side in `sides`, `scores`, `tricks` and the like."""
    return next(side for side, seats in enumerate(view["sides"]) if seat in seats)


def partners_of(view: View, seat: int) -> list[int]:
    return [other for other in view["sides"][side_of(view, seat)] if other != seat]


def moved_by_bot(event: Event) -> int | None:
    """The seat for which a bot made this move, or None for any other event."""
    match event["type"]:
        case "bid" | "discarded" | "card":
            return event["seat"] if event.get("by_bot") else None
    return None


def contract_tricks(view: View, tricks: Sequence[int], contractor: int, partner: int | None) -> int:
    """The tricks that count towards a contract, with those of a called partner who is known."""
    sides = {side_of(view, seat) for seat in (contractor, partner) if seat is not None}
    return sum(tricks[side] for side in sides)


def has_teams(view: View) -> bool:
    """Whether partners share a score for the whole game."""
    return len(view["sides"]) < len(view["seats"])
