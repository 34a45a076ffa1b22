"""The server's puzzles, as exercises."""

import re
from functools import partial
from typing import cast
from urllib.parse import urlencode

from fivehundred_client import Client
from fivehundred_client.protocol import Attempt, Puzzle, PuzzleProgress, PuzzleVerdict, Verdict

from .exercises import Exercise, Exercises

_AN_ID = re.compile(r"[0-9a-f]{6}")


async def progress(client: Client) -> PuzzleProgress:
    return cast(PuzzleProgress, await client.get("/api/puzzles"))


async def puzzles(client: Client, which: str | None = None) -> Exercises:
    """`which` is `daily`, `next`, an id or a theme. Without it, today's puzzle is first until it is tried."""
    which = (which or "").strip().casefold() or ("next" if (await progress(client))["daily"] else "daily")
    following = "next"
    if which == "daily" or _AN_ID.fullmatch(which):
        yield await _exercise(client, which)
    elif which != "next":
        following += f"?{urlencode({'theme': which})}"
    while True:
        yield await _exercise(client, following)


async def _exercise(client: Client, route: str) -> Exercise:
    puzzle = cast(Puzzle, await client.get(f"/api/puzzles/{route}"))
    name = "Today’s puzzle" if route == "daily" else f"Puzzle {puzzle['id']}"
    title, attempt = f"{name}, rated {puzzle['difficulty']}", partial(_try, client, puzzle["id"])
    return Exercise(title, puzzle["prompt"], puzzle["position"], attempt, "Next puzzle")


async def _try(client: Client, puzzle: str, move: Attempt | None) -> Verdict:
    return cast(PuzzleVerdict, await client.post(f"/api/puzzles/{puzzle}/tries", {"move": move}))["verdict"]
