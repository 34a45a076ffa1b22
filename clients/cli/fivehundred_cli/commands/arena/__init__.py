"""`fivehundred arena`. Everything heavy is imported late, so that `--help` is quick."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer

from ...options import failing_on

_SIDE_HELP = "A level, your FILE.py:CLASS, MODULE:CLASS or 'exec:COMMAND', or a pair like expert+steady."
_MOST_THINK = 600
_MOST_TIMEOUT = 3600


def arena(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="SIDE", help=_SIDE_HELP)],
    second: Annotated[str, typer.Argument(metavar="OTHER", help="Its opponents, named in the same way.")],
    games: Annotated[
        int,
        typer.Option(metavar="N", min=1, max=1_000_000, help="Rounded up, so that all get the same cards."),
    ] = 100,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same deals.")] = 0,
    think: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Expert's time to search, or 0. [default: 1]"),
    ] = None,
    samples: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=100_000, help="In place of --think, to make expert repeatable."),
    ] = None,
    rules: Annotated[
        str | None, typer.Option("--rules", metavar="RULES", help="Such as 'australian, slam=no'.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Processes. [default: one for each core]")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="A program's time for each move.")] = 10,
    save: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Write each game's record there.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as one JSON object.")] = False,
) -> None:
    """Measure one bot against another, on duplicate deals."""
    from fivehundred import FiveHundredError, Rules

    from .match import Match, play_match
    from .report import report

    if think is not None and samples is not None:
        raise typer.BadParameter("Give --think or --samples, not both.")
    if think is not None and not 0 <= think <= _MOST_THINK:
        raise typer.BadParameter(f"Give from 0 to {_MOST_THINK} seconds.", param_hint="--think")
    if not 0 < timeout <= _MOST_TIMEOUT:
        raise typer.BadParameter(f"Give more than 0 seconds, up to {_MOST_TIMEOUT}.", param_hint="--timeout")
    with failing_on(FiveHundredError):
        match = Match(
            sides=(first.strip(), second.strip()),
            rules=Rules.parse(rules or context.obj.rules or "classic"),
            seed=seed,
            think=1.0 if think is None and samples is None else think,
            samples=samples,
            timeout=timeout,
            folder=None if save is None else Path(os.path.expanduser(save)),  # noqa: PTH111  # Path's own raises for an unknown user.
        )
        figures = play_match(match, games, jobs)
    print(json.dumps(figures, indent=2) if as_json else report(figures))
