"""Sentences for an exercise's verdict, and for the hand so far."""

from collections.abc import Callable

from fivehundred_client.protocol import Position, Verdict

from .narration import describe_move, describe_scores
from .seating import player_name
from .text import harmless, listed

_HEADINGS = {"right": "Right.", "wrong": "Try again.", "illegal": "Not allowed.", "shown": "The answer:"}

Spelling = Callable[[str], str]


def verdict_heading(verdict: Verdict, bid: Spelling, card: Spelling) -> str:
    if verdict["result"] == "shown" and "answer" in verdict:
        return f"The answer: {describe_move(verdict['answer'], bid, card)}."
    return _HEADINGS[verdict["result"]]


def describe_so_far(position: Position, bid: Spelling, card: Spelling) -> list[str]:
    view = position["view"]
    lines = [f"Score: {describe_scores(view, view['scores'])}."]
    if calls := [f"{player_name(view, call['seat'])}, {bid(call['bid'])}" for call in view["bids"]]:
        lines.append(f"Auction: {'; '.join(calls)}.")
    if discards := position["you"].get("discards"):
        lines.append(f"Your discards: {listed([card(each) for each in discards])}.")
    for number, trick in enumerate(position["tricks"], 1):
        plays = "; ".join(
            f"{player_name(view, play['seat'])}, {card(play['card'])}" for play in trick["plays"]
        )
        lines.append(f"Trick {number}: {plays}. {player_name(view, trick['winner'])} won it.")
    return [harmless(line) for line in lines]
