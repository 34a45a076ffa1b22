"""Sentences on who sits where, whom a table waits for, and how to get a seat."""

from collections.abc import Callable, Sequence

from fivehundred_client import Refused
from fivehundred_client.protocol import Action, View

from ..updates import has_teams, may_knock, partners_of, ways_in
from .text import counted, harmless, listed, number_word

FRIENDS_MAY_COME = "Others may still be coming, and the host may want to wait for them."
ASK_FOR_A_BOTS_SEAT = "The table is full. Ask the host to remove a bot, or take its seat in play."


def seat_name(view: View, seat: int) -> str:
    """An event may tell of a seat that went when the table was made smaller."""
    names = view["settings"]["seat_names"]
    return names[seat] if seat < len(names) else f"number {seat + 1}"


def initials(place: str) -> str:
    """`SE` for South-east."""
    return "".join(point[0] for point in place.upper().split("-"))


def find_seat(typed: str, names: Sequence[str]) -> int | None:
    """The seat with this name, these initials or this number, counting from 1."""
    word = "".join(typed.casefold().replace("-", " ").split())
    for seat, name in enumerate(names):
        if word in (name.lower().replace("-", ""), initials(name).lower(), str(seat + 1)):
            return seat
    return None


def describe_partnering(view: View) -> str:
    if not has_teams(view):
        return "Each keeps their own score."
    return "Partners sit opposite." if len(view["sides"][0]) == 2 else "Partners sit alternately."


def larger_game_name(view: View) -> str:
    """What a knock asks for: `a game for five`."""
    return f"a game for {number_word(len(view['seats']) + 1)}"


def player_name(view: View, seat: int) -> str:
    player = view["seats"][seat] if seat < len(view["seats"]) else None
    return harmless(player["name"]) if player else seat_name(view, seat)


def side_name(view: View, side: int) -> str:
    return listed([player_name(view, seat) for seat in view["sides"][side]])


def describe_sides(view: View) -> str:
    """`Ada and Cleo against Ben and an empty seat`."""

    def name(seat: int) -> str:
        return player_name(view, seat) if view["seats"][seat] else "an empty seat"

    return " against ".join(listed([name(seat) for seat in seats]) for seats in view["sides"])


def describe_wins(view: View, shorten: Callable[[str], str] = str) -> str | None:
    """The games that each person has won over the rematches, or None before any has been."""
    wins = view.get("wins") or []
    if not any(wins) or "tournament" in view or "daily" in view or view.get("practice"):
        return None
    seated = [seat for seat, player in enumerate(view["seats"]) if player]
    return "Games won: " + ", ".join(f"{shorten(player_name(view, seat))} {wins[seat]}" for seat in seated)


def describe_wait(view: View, my_seat: int | None) -> str:
    """What keeps a game from starting."""
    if empty := view["seats"].count(None):
        return f"Waiting for {counted(empty, 'more player')}."
    away, slow = [], []
    for seat, player in enumerate(view["seats"]):
        if player and not player["present"] and not player.get("level"):
            away.append(player_name(view, seat))
        elif player and not player["ready"]:
            slow.append("you" if seat == my_seat else player_name(view, seat))
    come = "arrive" if "tournament" in view else "come back"
    waits = [f"{listed(names)} to {what}" for names, what in ((slow, "be ready"), (away, come)) if names]
    return f"Waiting for {', and for '.join(waits)}." if waits else "Starting…"


def describe_unseating(view: View, seat: int, my_seat: int | None, seconds: int) -> str:
    who = "You lose" if seat == my_seat else f"{player_name(view, seat)} loses"
    player = view["seats"][seat]
    unless = "ready" if player and player["present"] else "back"
    return f"{who} the seat in {counted(seconds, 'second')} unless {unless}."


def cost_of_leaving(*, rated: bool) -> str:
    """What to put before a warning about leaving a game that has begun."""
    return "In a rated game this counts as a loss for you. " if rated else ""


def describe_way_in(action: Action, view: View) -> str:
    """`play East with Dev`, or `ask for Ben's seat`."""
    seat = action["seat"]
    if action["command"] == "table.ask_seat":
        return f"ask for {player_name(view, seat)}'s seat"
    partners = [player_name(view, other) for other in partners_of(view, seat) if view["seats"][other]]
    return f"play {seat_name(view, seat)}" + (f" with {listed(partners)}" if partners else "")


def describe_refusal(refusal: Refused, join: str) -> str:
    """A refusal, with the seats that are open instead. `join` is the command that a seat completes.

    The seats are given by number, as whoever is refused has no view to name them.
    """
    ways = ways_in(refusal.actions)
    if may_knock(refusal.actions):
        return f"{refusal.message} To ask the host for one more seat: {join} extra"
    if not ways:
        return refusal.message
    free = [way for way in ways if way["command"] == "table.join"]
    points = [str(way["seat"] + 1) for way in free or ways]
    others = f" (or {listed(points[1:], 'or')})" if points[1:] else ""
    return f"{refusal.message} To {'take' if free else 'ask for'} a seat: {join} {points[0]}{others}"
