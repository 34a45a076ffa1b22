"""`fivehundred review`: the coach's review of a record, worked out on this computer."""

import json
import signal
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from multiprocessing import get_context
from typing import Annotated, cast

import typer
from rich.console import Console
from rich.progress import track

from fivehundred.records.review import Decision, Review, gather
from fivehundred_client import protocol
from fivehundred_server.process.cores import usable_cores

from ..options import FinishedGame, HandNumber, Name, Server, run
from ..session.choices import Choices
from ..words.language import text_of
from ..words.review import describe_decision
from .find_game import find_game
from .record_file import RecordedGame

_BAR = 20


def review(
    context: typer.Context,
    file: FinishedGame,
    hand: HandNumber = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every decision, not only mistakes.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One object, as the server gives it.")] = False,
    server: Server = None,
    name: Name = None,
) -> None:
    """Have the coach grade every bid, discard and card."""
    run(_show(context.obj.updated(server, name), file, hand, everything, as_json))


async def _show(choices: Choices, game: str, only: int | None, everything: bool, as_json: bool) -> None:
    recorded = await find_game(choices, game)
    numbers = recorded.numbers(only)
    # Late, so that a bad file is refused before Numba loads.
    from fivehundred.bots.coach import review_hand, warm_up

    signal.signal(signal.SIGINT, signal.default_int_handler)
    warm_up()  # Once here, or each process would compile the judge for itself.
    console, processes = Console(stderr=True), max(1, min(len(numbers), usable_cores()))
    with get_context("spawn").Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        coming = pool.imap_unordered(partial(review_hand, recorded.record), numbers)
        quiet = not console.is_terminal
        hands = list(track(coming, "Reviewing", len(numbers), console=console, transient=True, disable=quiet))
    review = gather(recorded.record, hands)
    print(
        json.dumps(review, default=text_of) if as_json else "\n".join(_report(recorded, review, everything))
    )


def _report(recorded: RecordedGame, review: Review, everything: bool) -> Iterator[str]:
    movers, teams = {hand["hand"]: recorded.movers(hand["hand"]) for hand in review["hands"]}, recorded.teams
    yield "The costliest decisions" if review["costliest"] else "The coach found no mistake."
    for decision in review["costliest"]:
        yield f"  Hand {decision['hand']}: {_verdict(decision, movers)}"
    yield from _running_scores(review, teams)
    for hand in review["hands"]:
        yield f"\nHand {hand['hand']}: scored {_points(recorded.record['hands'][hand['hand'] - 1]['points'])}"
        if open_cards := hand["open_cards"]:
            yield f"  {open_cards['summary']} That would score {_points(open_cards['points'])}."
        shown = [decision for decision in hand["decisions"] if everything or "better" in decision]
        yield from [f"  {_verdict(decision, movers)}" for decision in shown] or ["  No mistakes."]
    if recorded.ending:
        yield f"\n{recorded.ending}"
    costs = Counter(dict.fromkeys(recorded.names, 0))
    for decision in (each for hand in review["hands"] for each in hand["decisions"]):
        costs[_mover(decision, movers)] += decision["cost"] if "better" in decision else 0
    lost = ", ".join(f"{name} {cost}" for name, cost in costs.items())
    yield f"\nPoints lost to mistakes: {lost}."


def _running_scores(review: Review, teams: Sequence[str]) -> Iterator[str]:
    if len(teams) > 2:
        yield f"\nThe scores after each hand: {'; '.join(teams)}"
        for number, scores in enumerate(review["course"], 1):
            yield f"  {number:>3} " + " ".join(f"{score:>5}" for score in scores)
        return
    yield f"\nThe lead: {teams[1]} to the left, {teams[0]} to the right"
    widest = max([500, *(abs(one - other) for one, other in review["course"])])
    for number, (one, other) in enumerate(review["course"], 1):
        bar = "█" * round(_BAR * abs(one - other) / widest)
        yield f"  {number:>3} {other:>5} {bar * (other > one):>{_BAR}}|{bar * (one > other):<{_BAR}} {one:>5}"


def _verdict(decision: Decision, movers: Mapping[int, list[str]]) -> str:
    return describe_decision(cast(protocol.Decision, decision), _mover(decision, movers))


def _mover(decision: Decision, movers: Mapping[int, list[str]]) -> str:
    return movers[decision["hand"]][decision["step"] - 1]


def _points(points: tuple[int, ...]) -> str:
    return " to ".join(f"{each:+}" for each in points)
