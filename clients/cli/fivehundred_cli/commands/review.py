"""`fivehundred review`: the coach's review of a record, worked out on this computer."""

import gc
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated

import typer
from rich.console import Console

from fivehundred.records.review import HandReview, gather
from fivehundred_client import Json
from fivehundred_client.protocol import Review
from fivehundred_server.archive.descriptions import ending_of, named_figures, result_of, with_verdicts
from fivehundred_words import Text

from ..console.help_pages import h
from ..console.output import print_lines
from ..options import FinishedGame, HandNumber, command
from ..session.choices import Choices
from ..words.language import t, text_of
from ..words.review import hand_section, summary_sections, versus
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
    console, record, hands = Console(stderr=True), recorded.record, []
    with console.status(t.review.asking()) if console.is_terminal else nullcontext():
        warm_up()
    gc.freeze()  # Or collecting what Numba has loaded, at the exit, takes as long as a hand.
    for number in numbers:
        hands.append(review_hand(record, number))
        if not as_json:
            (worded,) = _worded(record, hands[-1:])["hands"]
            _, lines = hand_section(
                worded, lambda n: t.story.line_command(game=file, hand=n), everything=everything
            )
            title = t.review.hand_scored(hand=number, points=versus(record["hands"][number - 1]["points"]))
            print_lines(*as_lines([(title, lines)]))
            sys.stdout.flush()
    if as_json:
        print(json.dumps(gather(record, hands), default=text_of))
    else:
        print_lines(*_summary(record, _worded(record, hands)))


def _worded(record: Json, hands: list[HandReview]) -> Review:
    review: Review = json.loads(json.dumps(with_verdicts(record, gather(record, hands)), default=text_of))
    return review


def _summary(record: Json, review: Review) -> Iterator[str]:
    yield from as_lines([*summary_sections(review), _running_scores(review, result_of(record).sides)])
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
