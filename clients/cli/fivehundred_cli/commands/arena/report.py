"""A match's figures, for a person to read."""

from typing import Any

from fivehundred import Rules
from fivehundred.bots.arena.complaints import COMPLAINTS
from fivehundred.bots.arena.games import MOST_DEALS

from ...words.text import harmless

_KINDS = {"suit": "Suits", "no_trumps": "No-trumps", "misere": "Misère", "open_misere": "Open misère"}


def report(figures: dict[str, Any]) -> str:
    sides = figures["sides"]
    names = [harmless(side["name"]) for side in sides]
    contracts = [side["contracts"] for side in sides]
    rows = [
        ["Contracts made, of those bid", *names],
        *([f"  {label}", *(_made([each[kind]]) for each in contracts)] for kind, label in _KINDS.items()),
        ["  All", *(_made(list(each.values())) for each in contracts)],
    ]
    if Rules.from_dict(figures["rules"]).players == 4:
        rows += [["", "", ""], ["Offences, of chances", *names]]
        for name, complaint in COMPLAINTS.items():
            counts = ("{offences} of {chances}".format(**side["complaints"][name]) for side in sides)
            rows.append([f"  {complaint.label}", *counts])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join([*_headlines(figures, names), "", *table])


def _headlines(figures: dict[str, Any], names: list[str]) -> list[str]:
    won = "{:.1%} to {:.1%}".format(*figures["win_rate_interval"])
    interval = figures["points_per_hand_interval"]
    points = "{:+.1f} to {:+.1f}".format(*interval) if interval else "needs more games"
    lines = [
        f"{names[0]} against {names[1]}: {figures['games']} games, {figures['hands']} hands, "
        f"seed {figures['seed']}",
        "Won {wins}, lost {losses}, tied {ties}".format(**figures),
        "",
        f"Games won       {figures['win_rate']:6.1%}   (95% interval: {won})",
        f"Points a hand   {figures['points_per_hand']:+6.1f}   (95% interval: {points})",
        f"Passed out      {figures['passed_out_rate']:6.1%}",
    ]
    if (sides := len(Rules.from_dict(figures["rules"]).sides)) > 2:
        lines.append(f"It played one side of {sides}, so an equal bot would win {1 / sides:.1%}.")
    if unfinished := figures["unfinished"]:
        lines.append(f"Games stopped after {MOST_DEALS} hands, and counted as tied: {unfinished}")
    return lines


def _made(counts: list[dict[str, int]]) -> str:
    bid, made = (sum(count[key] for count in counts) for key in ("bid", "made"))
    return f"{made} of {bid} ({made / bid:.0%})" if bid else "none bid"
