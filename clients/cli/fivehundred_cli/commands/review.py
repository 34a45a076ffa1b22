"""`fivehundred review`: the coach's review of a record, worked out on this computer."""

import json
import signal
from collections.abc import Iterator
from functools import partial
from multiprocessing import get_context
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from fivehundred.records.review import gather
from fivehundred_client import Json
from fivehundred_client.protocol import Review
from fivehundred_server.archive.descriptions import ending_of, named_figures, result_of, with_verdicts
from fivehundred_server.process.cores import usable_cores
from fivehundred_words import Text

from ..console.help_pages import h
from ..console.output import print_lines
from ..options import FinishedGame, HandNumber, command
from ..session.choices import Choices
from ..words.language import t, text_of
from ..words.review import review_sections, versus
from ..words.text import Section, as_lines, semicolons
from .find_game import find_game

_BAR = 20


@command("server", "name")
async def review(
    choices: Choices,
    file: FinishedGame,
    hand: HandNumber = None,
    everything: Annotated[bool, typer.Option("--all", help=h.review.all_help())] = False,
    as_json: Annotated[bool, typer.Option("--json", help=h.review.json_help())] = False,
) -> None:
    recorded = await find_game(choices, file)
    numbers = recorded.numbers(hand)
    # Late, so that a bad file is refused before Numba loads.
    from fivehundred.bots.coach import review_hand, warm_up

    signal.signal(signal.SIGINT, signal.default_int_handler)
    warm_up()  # Once here, or each process would compile the judge for itself.
    console, processes = Console(stderr=True), max(1, min(len(numbers), usable_cores()))
    with get_context("spawn").Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        coming = pool.imap_unordered(partial(review_hand, recorded.record), numbers)
        label, quiet = t.review.asking(), not console.is_terminal
        hands = list(track(coming, label, len(numbers), console=console, transient=True, disable=quiet))
    found = gather(recorded.record, hands)
    if as_json:
        print(json.dumps(found, default=text_of))
    else:
        worded = json.loads(json.dumps(with_verdicts(recorded.record, found), default=text_of))
        print_lines(*_report(recorded.record, worded, everything))


def _report(record: Json, review: Review, everything: bool) -> Iterator[str]:
    _, costliest, *hands = review_sections(review, everything=everything)
    yield from as_lines([costliest, _running_scores(review, result_of(record).sides)])
    for hand, (_, lines) in zip(review["hands"], hands, strict=True):
        points = versus(record["hands"][hand["hand"] - 1]["points"])
        yield from as_lines([(t.review.hand_scored(hand=hand["hand"], points=points), lines)])
    yield text_of(ending_of(record))
    yield t.review.points_lost(players=named_figures((p["name"] for p in record["players"]), review["lost"]))


def _running_scores(review: Review, sides: list[Text]) -> Section:
    course = list(enumerate(review["course"], 1))
    if len(sides) > 2:
        rows = [f"{number:>3} " + " ".join(f"{score:>5}" for score in scores) for number, scores in course]
        return t.review.scores(sides=semicolons(sides)), rows
    widest, rows = max([500, *(abs(one - other) for one, other in review["course"])]), []
    for number, (one, other) in course:
        bar = "█" * round(_BAR * abs(one - other) / widest)
        rows.append(
            f"{number:>3} {other:>5} {bar * (other > one):>{_BAR}}|{bar * (one > other):<{_BAR}} {one:>5}"
        )
    return t.review.lead(left=sides[1], right=sides[0]), rows
