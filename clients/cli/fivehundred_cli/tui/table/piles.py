"""The piles of the two-handed game."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from ...words.language import t
from ..canvas import Canvas
from ..cards import CHIP_WIDTH, chip
from ..palette import ALARM, DIM_FACE, FACE, FELT_MARK, FELT_TEXT, GOLD
from .scene import Scene

_PITCH = CHIP_WIDTH + 2
# What is drawn in the felt's left corners ends before this column.
_CORNER_WIDTH = 17


def draw_piles(
    canvas: Canvas, area: Region, scene: Scene, picked: str | None, pick: Callable[[str], object]
) -> None:
    """Each player's piles in a row before them. A card's back shows under a top that covers one."""
    for seat, piles in enumerate(scene.view.get("piles", ())):
        left = area.x + max(_CORNER_WIDTH, (area.width - _PITCH * len(piles) + 1) // 2)
        top = area.y + 2 if scene.place(seat)[1] < 0 else area.bottom - 4
        choosing = seat == scene.seat and "cards" in scene.legal
        for index, pile in enumerate(piles):
            region, card = Region(left + index * _PITCH, top, _PITCH - 1, 2), pile["card"]
            face = DIM_FACE if choosing and card not in scene.legal["cards"] else FACE
            if card:
                face = GOLD if choosing and card == picked else face
                canvas.fill(region, face)
                canvas.put(region.x, top, *chip(card, face))
                canvas.spot(card, region, partial(pick, card))
            else:
                canvas.line(region, 0, ("·", FELT_MARK))
            if pile["covered"]:
                canvas.put(region.x, top + 1, "▒" * region.width, f"{FACE} on {ALARM}")
            if card and choosing and card == picked:
                canvas.put(region.right, top, "◂", GOLD)


def draw_piles_aside(canvas: Canvas, area: Region, scene: Scene) -> None:
    """The tops at the felt's sides, while the bids take its middle."""
    for seat, piles in enumerate(scene.view.get("piles", ())):
        own = seat == scene.seat
        x = area.x + 1 if own else area.right - 11
        column = Region(x, area.y + (area.height - len(piles)) // 2 - 1, 11, 1)
        canvas.line(column, 0, (t.tui.piles(own=own), FELT_TEXT))
        for row, pile in enumerate(piles, 1):
            if card := pile["card"]:
                canvas.line(column, row, chip(card), ("▒", f"{FACE} on {ALARM}"))
