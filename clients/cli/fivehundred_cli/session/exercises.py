"""An exercise as both screens are given it and tell of it, and the server's puzzles as exercises."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import cast
from urllib.parse import urlencode

from fivehundred_client import Client
from fivehundred_client.protocol import Attempt, Position, Puzzle, PuzzleProgress, Update, Verdict
from fivehundred_words.typed import fold_text, spellings

from ..words.language import t
from ..words.narration import describe_move, describe_score
from ..words.seating import player_name
from ..words.text import bid_words, card_label, commas

_PUZZLE_ID = re.compile(r"[0-9a-f]{6}")


@dataclass(frozen=True)
class Exercise:
    title: str
    prompt: str
    position: Position
    # None asks for the answer.
    attempt: Callable[[Attempt | None], Awaitable[Verdict]]
    # What going on leads to, as a button's label.
    next_label: str


# Each is asked for when the player goes on from the one before.
Exercises = AsyncIterator[Exercise]


def is_settled(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict["result"] in ("right", "shown")


def update_of(position: Position) -> Update:
    """As a live table would send it."""
    view, you, events = position["view"], position["you"], position["events"]
    return Update(table="", seq=0, now=0, events=list(events), view=view, you=you, actions=[])


def verdict_heading(verdict: Verdict) -> str:
    answer = describe_move(verdict["answer"]) if "answer" in verdict else ""
    return t.learn.verdict(result=verdict["result"], answer=answer)


def describe_so_far(position: Position, card: Callable[[str], str] = card_label) -> list[str]:
    view = position["view"]
    lines = [describe_score(view)]
    if calls := [f"{player_name(view, call['seat'])} {bid_words(call['bid'])}" for call in view["bids"]]:
        lines.append(t.replay.auction(moves=commas(calls)))
    if discards := position["you"].get("discards"):
        lines.append(t.learn.discards(cards=list(map(card, discards))))
    for number, trick in enumerate(position["tricks"], 1):
        plays = commas(f"{player_name(view, play['seat'])} {card(play['card'])}" for play in trick["plays"])
        lines.append(t.replay.trick(trick=number, moves=plays, winner=player_name(view, trick["winner"])))
    return lines


async def puzzle_progress(client: Client) -> PuzzleProgress:
    return cast(PuzzleProgress, await client.get("/api/puzzles"))


async def puzzles(client: Client, typed: str | None = None) -> Exercises:
    """`typed` is `daily`, `next`, an id or a theme. Without it, today's puzzle is first until it is tried."""
    which = (typed or "").strip().casefold() or (
        "next" if (await puzzle_progress(client))["daily"] else "daily"
    )
    following = "next"
    if fold_text(which) in spellings("typed_learn.daily"):
        yield await _puzzle(client, "daily")
    elif _PUZZLE_ID.fullmatch(which):
        yield await _puzzle(client, which)
    elif which != "next":
        following += f"?{urlencode({'theme': which})}"
    while True:
        yield await _puzzle(client, following)


async def _puzzle(client: Client, route: str) -> Exercise:
    async def attempt(move: Attempt | None) -> Verdict:
        return cast(
            Verdict, (await client.post(f"/api/puzzles/{puzzle['id']}/tries", {"move": move}))["verdict"]
        )

    puzzle = cast(Puzzle, await client.get(f"/api/puzzles/{route}"))
    title = t.learn.puzzle_title(
        id=route if route == "daily" else puzzle["id"], difficulty=str(puzzle["difficulty"])
    )
    return Exercise(title, puzzle["prompt"], puzzle["position"], attempt, t.learn.next_puzzle())
