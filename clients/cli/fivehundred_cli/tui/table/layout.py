"""Chooses what is drawn on the felt in each phase."""

from collections.abc import Callable
from functools import partial

from ..canvas import Canvas
from .bidding import draw_bids
from .felt import Felt
from .hand import draw_piles, draw_piles_aside
from .moves import Moves
from .panels import draw_settings, draw_summary
from .scene import Scene


def draw_table(canvas: Canvas, scene: Scene, moves: Moves, press_seat: Callable[[int], object]) -> None:
    felt = Felt(canvas, scene)
    if scene.phase in ("scored", "over"):
        draw_summary(canvas, felt.area, scene)
        return
    felt.draw_seats(press_seat)
    if "bids" in scene.legal:
        draw_piles_aside(canvas, felt.area, scene)
    else:
        draw_piles(canvas, felt.area, scene, moves.selection.picked, partial(moves.click_pile, scene))
    if scene.phase == "waiting":
        draw_settings(canvas, felt.middle, scene)
    elif "bids" in scene.legal:
        draw_bids(canvas, felt.middle, scene, moves.selection.picked, partial(moves.click_bid, scene))
    elif scene.phase == "auction":
        felt.draw_calls()
    else:
        felt.draw_corners()
        (felt.draw_trick if scene.phase == "play" else felt.draw_kitty)()
