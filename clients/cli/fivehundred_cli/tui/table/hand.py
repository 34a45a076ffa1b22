"""The player's own cards."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from ...words.language import t
from ..canvas import Canvas
from ..cards import draw_card
from ..palette import ALARM, DIM_FACE, FACE, GOLD, KITTY, NIGHT, TRUMP_FACE
from .scene import Scene
from .selection import Selection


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
        elif card in you.get("kitty", ()):
            _band(canvas, region, t.tui.kitty_card(narrow=region.width <= 4), KITTY)
        if card == picked:
            row, pointer = (height, "▲") if lifted else (0, "▼")
            canvas.line(Region(region.x, row, region.width, 1), 0, (pointer, f"{GOLD} on {NIGHT}"))
        canvas.spot(card, Region(region.x, 0, region.width, canvas.height), partial(pick, card))


def _band(canvas: Canvas, card: Region, word: str, colour: str) -> None:
    band = Region(card.x, card.bottom - 1, card.width, 1)
    canvas.fill(band, colour)
    canvas.line(band, 0, (word, FACE))
