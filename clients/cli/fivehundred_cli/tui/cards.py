"""Draws a card."""

from rich.cells import cell_len
from textual.geometry import Region

from ..words.language import t
from ..words.text import JOKERS, card_label, suit_symbol
from .canvas import Canvas, Span
from .palette import BLACK_INK, DIM_FACE, DIM_RED_INK, FACE, JOKER_INK, LOSS, LOW_JOKER_INK, RED_INK, TEXT

JOKER = JOKERS[0]
CHIP_WIDTH = 3


def draw_card(canvas: Canvas, region: Region, card: str, face: str = FACE, suit: str | None = None) -> None:
    """`suit` is the one that a joker was given."""
    ink = f"bold {_ink(card, face)}"
    canvas.fill(region, face)
    inside = region.shrink((0, 1, 0, 1)) if region.width >= 7 else region.shrink((0, 0, 0, region.width // 6))
    if card in JOKERS:
        whole = t.tui.joker(card=card, narrow=False)
        corner = whole if cell_len(whole) <= inside.width else _index(card)
        pip = ("★" if card == JOKER else "☆") + (suit_symbol(suit) if suit else "")
    else:
        corner, pip = _index(card), suit_symbol(card[-1])
    canvas.line(inside, 0, (corner, ink), align="left")
    canvas.line(inside, region.height // 2, (pip, ink))
    if region.height % 2:
        canvas.line(inside, region.height - 1, (corner, ink), align="right")


def chip(card: str, face: str = FACE) -> Span:
    """A card small enough for a line of text."""
    return (_index(card).rjust(CHIP_WIDTH), f"bold {_ink(card, face)} on {face}")


def bid_ink(bid: str) -> str:
    """The colour of a bid or a suit on a dark ground."""
    return LOSS if bid[-1] in "DH" else TEXT


def _index(card: str) -> str:
    return t.tui.joker(card=card, narrow=True) if card in JOKERS else card_label(card)


def _ink(card: str, face: str) -> str:
    if face == DIM_FACE:
        return DIM_RED_INK if card[-1] in "DH" else BLACK_INK
    if card in JOKERS:
        return JOKER_INK if card == JOKER else LOW_JOKER_INK
    return RED_INK if card[-1] in "DH" else BLACK_INK
