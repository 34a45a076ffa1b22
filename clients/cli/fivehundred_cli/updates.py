"""Look-ups in a table's update that both screens need: who may do what, and who plays with whom."""

from fivehundred_client.protocol import Action, ActionName, Event, Update, View


def find_action(update: Update, command: ActionName, **fields: object) -> Action | None:
    """The first action listed for this viewer with that command and those fields."""
    wanted = {"command": command, **fields}.items()
    return next((a for a in update["actions"] if all(a.get(name) == value for name, value in wanted)), None)


def action_fields(action: Action) -> dict[str, object]:
    """What to send with an action's command, other than `table`."""
    return {name: value for name, value in action.items() if name not in ("command", "needs")}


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
