"""The cards that players hold: the viewer's hand, and the piles of the two-handed game."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from ...updates import must_lose
from ...words.language import t
from ..canvas import Canvas, wrap
from ..cards import CHIP_WIDTH, chip, draw_card
from ..palette import ALARM, DIM_FACE, FACE, FELT_MARK, FELT_TEXT, GOLD, KITTY, NIGHT, TRUMP_FACE
from .scene import Scene
from .selection import Selection

_PITCH = CHIP_WIDTH + 2
# What is drawn in the felt's left corners ends before this column.
_CORNER_WIDTH = 17


def draw_hand(canvas: Canvas, scene: Scene, selection: Selection, pick: Callable[[str], object]) -> None:
    if not ((you := scene.you) and (hand := you["hand"])):
        return
    height = canvas.height - 1
    pitch = min(canvas.width // len(hand), 10 if height > 4 else 7)
    left = (canvas.width - pitch * len(hand) + 1) // 2
    sitting_out = scene.seat in scene.view["out"]
    playable = [] if sitting_out else scene.legal.get("cards", hand)
    exchanging = "discard" in scene.legal
    # A picked bid may be written like a card in the hand.
    picked = None if "bids" in scene.legal else selection.picked
    for index, card in enumerate(hand):
        lifted = card in selection.discards if exchanging else card == picked
        region = Region(left + index * pitch, 0 if lifted else 1, pitch - 1, height)
        face = DIM_FACE if card not in playable else TRUMP_FACE if card in you.get("trumps", ()) else FACE
        draw_card(canvas, region, card, face, scene.view.get("joker_suit"))
        if card in selection.discards:
            _band(canvas, region, t.tui.marked_out(), ALARM)
        elif card in you.get("kitty", ()) and scene.seat in must_lose(scene.view)[1:]:
            _band(canvas, region, t.tui.passed_card(), KITTY)
        elif card in you.get("kitty", ()):
            is_narrow = len(t.tui.kitty_card(narrow=False)) > region.width
            _band(canvas, region, t.tui.kitty_card(narrow=is_narrow), KITTY)
        if card == picked:
            row, pointer = (height, "▲") if lifted else (0, "▼")
            canvas.line(Region(region.x, row, region.width, 1), 0, (pointer, f"{GOLD} on {NIGHT}"))
        canvas.spot(card, Region(region.x, 0, region.width, canvas.height), partial(pick, card))


def _band(canvas: Canvas, card: Region, word: str, colour: str) -> None:
    band = Region(card.x, card.bottom - 1, card.width, 1)
    canvas.fill(band, colour)
    canvas.line(band, 0, (word, FACE))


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
        heading = wrap(t.tui.piles(own=own), column.width, 2)
        for row, line in enumerate(heading, 1 - len(heading)):
            canvas.line(column, row, (line, FELT_TEXT))
        for row, pile in enumerate(piles, 1):
            if card := pile["card"]:
                canvas.line(column, row, chip(card), ("▒", f"{FACE} on {ALARM}"))
