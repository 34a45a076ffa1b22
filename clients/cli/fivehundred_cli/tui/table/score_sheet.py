"""The score sheet."""

from collections.abc import Iterable

from rich import box
from rich.table import Table
from rich.text import Text

from fivehundred_client.protocol import HandScored

from ...words.language import t
from ...words.seating import describe_wins
from ...words.text import harmless
from ..palette import GAIN, LOSS, QUIET, RAISED
from .scene import Scene, points


def score_sheet(scene: Scene, hands: Iterable[HandScored]) -> Table:
    crowded = len(scene.sides) > 2
    sheet = Table(box=box.SIMPLE_HEAD, expand=True, show_edge=False, border_style=RAISED)
    sheet.collapse_padding = crowded
    sheet.add_column(t.replay.hand(), justify="right", style=QUIET)
    sheet.add_column(t.table.contract(), ratio=1)
    sheet.add_column(t.tui.tricks(), justify="center")
    for side in scene.sides:
        label = Text(scene.side_label(side), scene.side_colour(side), justify="right")
        sheet.add_column(label, justify="right")
    for number, hand in enumerate(hands, 1):
        tricks = "–".join(str(hand["tricks"][side]) for side in scene.sides) if any(hand["tricks"]) else ""
        scores = (_score(hand["points"][side], hand["scores"][side], crowded) for side in scene.sides)
        sheet.add_row(str(number), Text(harmless(hand["headline"])), tricks, *scores)
    if not sheet.rows:
        sheet.add_row("", Text(t.tui.no_hands(), QUIET))
    if wins := describe_wins(scene.view):
        sheet.caption = Text(f"\n{harmless(wins)}", "not italic not dim")
    return sheet


def _score(gained: int, total: int, stacked: bool) -> Text:
    change = points(gained, signed=True) if gained else ""
    return Text.assemble(
        (change.rjust(6), GAIN if gained > 0 else LOSS), "\n" * stacked, (points(total).rjust(6), "bold")
    )
