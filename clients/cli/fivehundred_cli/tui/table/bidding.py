"""The bids on offer, and the auction so far."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from ...words.language import t
from ...words.text import bid_label, suit_symbol
from ..canvas import Canvas, clip
from ..cards import bid_ink
from ..palette import BLACK_INK, FACE, GOLD, PANEL, QUIET, RAISED, RED_INK, SHADED_FACE
from .scene import Scene
from .selection import BID_ROWS, LEVELS, STRAINS


def draw_bids(
    canvas: Canvas, room: Region, scene: Scene, picked: str | None, pick: Callable[[str], object]
) -> None:
    """The scoring table, with the open bids lit. Given room, each cell names its bid as well."""
    bids, values = scene.legal["bids"], scene.legal["bid_values"]
    cell = 9 if room.width >= 50 else 5
    width, height = 5 * cell + 4, 10
    box = Region(room.x + (room.width - width + 1) // 2, room.y + (room.height - height) // 2, width, height)
    canvas.fill(box.grow((1, 1, 1, 0) if room.height > 13 else (0, 0, 1, 0)), PANEL)

    def offer(bid: str, region: Region, words: str, face: str = FACE) -> None:
        if bid not in bids:
            canvas.fill(region, RAISED)
            return
        canvas.fill(region, GOLD if bid == picked else face)
        ink = RED_INK if bid[-1] in "DH" and bid != picked else BLACK_INK
        canvas.line(region, 0, (words, f"bold {ink}" if bid == picked else ink))
        canvas.spot(bid, region, partial(pick, bid))

    left = box.x + 3
    for row, level in enumerate(LEVELS):
        canvas.put(box.x, box.y + 1 + row, level.rjust(2), "bold")
    for column, strain in enumerate(STRAINS):
        x = left + column * cell
        canvas.line(Region(x, box.y, cell, 1), 0, (suit_symbol(strain), f"bold {bid_ink(strain)}"))
        for row in range(len(LEVELS)):
            bid = BID_ROWS[row][column]
            value = str(values.get(bid, "")).rjust(3)
            words = f"{bid_label(bid):>4} {value}" if cell > 5 else value
            face = SHADED_FACE if (row + column) % 2 else FACE
            offer(bid, Region(x, box.y + 1 + row, cell, 1), words, face)

    half = 5 * cell // 2
    for bid, x in (("MIS", left), ("OMIS", left + half + 1)):
        words = bid_label(bid) if cell > 5 or bid == "MIS" else t.tui.call(bid=bid, narrow=False)
        offer(bid, Region(x, box.y + 7, half, 1), f"{words} {values.get(bid)}")
    if "DMIS" in bids:
        offer(
            "DMIS", Region(left, box.y + 8, 5 * cell, 1), f"{bid_label('DMIS')} {values['DMIS']}", SHADED_FACE
        )
    offer("PASS", Region(left, box.y + 9, half if "REDEAL" in bids else 5 * cell, 1), t.table.pass_bid())
    if "REDEAL" in bids:
        offer("REDEAL", Region(left + half + 1, box.y + 9, half, 1), bid_label("REDEAL"))


def auction_rows(scene: Scene, dealer: int) -> list[dict[int, str]]:
    """A row for each time round the table, from the dealer's left."""
    rows: list[dict[int, str]] = [{}]
    for call in scene.view["bids"]:
        column = (call["seat"] - dealer - 1) % scene.seat_count
        if any(taken >= column for taken in rows[-1]):
            rows.append({})
        rows[-1][column] = call["bid"]
    return rows


def draw_auction(canvas: Canvas, scene: Scene, dealer: int) -> None:
    canvas.fill(canvas.region, PANEL)
    width = (canvas.width - 1) // scene.seat_count
    rows = auction_rows(scene, dealer)[-max(1, canvas.height - 3) :]
    contract = scene.view["contract"]
    canvas.put(1, 0, t.glossary.auction(), f"bold {QUIET}")
    for column in range(scene.seat_count):
        seat = (dealer + 1 + column) % scene.seat_count
        cells = Region(1 + column * width, 1, width, canvas.height)
        canvas.line(cells, 0, (clip(scene.name(seat), width - 1), scene.seat_colour(seat)), align="left")
        for y, row in enumerate(rows, 1):
            if bid := row.get(column):
                words = t.tui.call(bid=bid, narrow=width <= 5)
                style = QUIET if bid == "PASS" else f"bold {bid_ink(bid)}"
                if contract == {"seat": seat, "bid": bid}:
                    style = f"bold {BLACK_INK} on {GOLD}"
                canvas.line(cells, y, (words, style), align="left")
