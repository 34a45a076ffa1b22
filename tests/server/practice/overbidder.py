"""A player's habits, from made-up tallies."""

from fivehundred_server.archive.tallies import Tallied
from fivehundred_server.http import practice_routes
from fivehundred_server.practice.habits import habits_in


def named(*games):
    """A game has `x` for each hand with an overbid, and `.` for each with a sound bid."""
    slip, reviewed = {"step": 3, "move": {"bid": "8H"}, "better": {"bid": "PASS"}}, []
    for number, hands in enumerate(games):
        slips = [slip | {"hand": hand} for hand, mark in enumerate(hands, 1) if mark == "x"]
        counted = {"overbidding": {"chances": list(range(1, len(hands) + 1)), "slips": slips}}
        reviewed.append(Tallied(f"game{number}", number, {"habits": counted}))
    return habits_in(reviewed)


def everyone_overbids(monkeypatch):
    async def habits_of(*_):
        return named(*["x.x."] * 3)

    monkeypatch.setattr(practice_routes, "habits_of", habits_of)
