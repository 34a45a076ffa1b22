"""An exercise as both screens are given it and tell of it, and the server's puzzles as exercises."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import cast
from urllib.parse import urlencode

from fivehundred_client import Client
from fivehundred_client.protocol import Attempt, Position, Puzzle, PuzzleProgress, Update, Verdict
from fivehundred_words import Message, joined, m, sentences
from fivehundred_words.typed import fold_text, spellings

from ..words.language import t, text_of
from ..words.seating import player_name, side_name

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
    answer: dict[str, object] = {"cards": verdict.get("answer", {}).get("card"), **verdict.get("answer", {})}
    return t.learn.verdict(result=verdict["result"], answer=Message("table.move", **answer))


def describe_so_far(position: Position, *, spoken: bool) -> list[str]:
    view = position["view"]
    bid, card = (m.form.spoken, m.form.bare) if spoken else (m.form.short, m.form.index)
    names = [player_name(view, seat) for seat in range(len(view["seats"]))]
    scores = (
        m.table.figure_of(name=side_name(view, side), figure=n) for side, n in enumerate(view["scores"])
    )
    lines = [m.table.score(scores=joined(scores, "list.comma"))]
    if calls := [m.list.spaced(first=names[c["seat"]], last=bid(value=c["bid"])) for c in view["bids"]]:
        lines.append(m.replay.auction(moves=joined(calls, "list.comma")))
    if discards := position["you"].get("discards"):
        lines.append(m.learn.discards(cards=[card(value=each) for each in discards]))
    for number, trick in enumerate(position["tricks"], 1):
        plays = (m.list.spaced(first=names[p["seat"]], last=card(value=p["card"])) for p in trick["plays"])
        told = m.replay.trick(trick=number, moves=joined(plays, "list.comma"))
        lines.append(sentences(told, m.event.trick_won(seat=trick["winner"]).naming(names)))
    return list(map(text_of, lines))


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
