"""The bids on offer, and the auction so far."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from ...text import bid_label, suit_symbol
from ..canvas import Canvas, clip
from ..cards import bid_ink
from ..palette import BLACK_INK, FACE, FELT_MARK, FELT_SHADE, FELT_TEXT, GOLD, PANEL, QUIET, RED_INK
from .choice import BID_ROWS, LEVELS, STRAINS
from .scene import Scene


def draw_bids(
    canvas: Canvas, room: Region, scene: Scene, picked: str | None, pick: Callable[[str], object]
) -> None:
    """The scoring table, with the open bids lit. Given room, each cell names its bid as well."""
    bids, values = scene.legal["bids"], scene.legal["bid_values"]
    cell = 9 if room.width >= 52 else 4
    step = 2 if room.height >= 17 else 1
    width, height = 5 * (cell + 1) + 3, 5 * step + (5 if step == 1 else 4)
    box = Region(room.x + (room.width - width) // 2, room.y + (room.height - height + 1) // 2, width, height)
    canvas.fill(box, FELT_SHADE)

    def offer(bid: str, region: Region, words: str) -> None:
        if bid not in bids:
            canvas.line(region, 0, ("·", FELT_MARK))
            return
        canvas.fill(region, GOLD if bid == picked else FACE)
        ink = RED_INK if bid[-1] in "DH" and bid != picked else BLACK_INK
        canvas.line(region, 0, (words, f"bold {ink}" if bid == picked else ink))
        canvas.spot(bid, region, partial(pick, bid))

    for column, strain in enumerate(STRAINS):
        x = box.x + 3 + column * (cell + 1)
        heading = "NT" if strain == "NT" else suit_symbol(strain)
        canvas.line(Region(x, box.y, cell, 1), 0, (heading, f"bold {bid_ink(strain)}"))
        for row, level in enumerate(LEVELS):
            bid, y = BID_ROWS[row][column], box.y + 1 + row * step
            value = str(values.get(bid, "")).rjust(3)
            canvas.put(box.x, y, level.rjust(2), f"bold {FELT_TEXT}")
            offer(bid, Region(x, y, cell, 1), f"{bid_label(bid)} {value}" if cell > 4 else value)

    def worth(bid: str, words: str) -> str:
        return f"{words} {values.get(bid, '')}"

    y, left, inner = box.bottom - 3, box.x + 3, width - 4
    offer("PASS", Region(left, y, inner // 2 - 3, 1), "Pass")
    offer("MIS", Region(left + inner // 2 - 2, y, inner // 2 + 2, 1), worth("MIS", "Misère"))
    offer("OMIS", Region(left, y + step, inner, 1), worth("OMIS", "Open misère"))


def auction_rows(scene: Scene) -> list[dict[int, str]]:
    """A row for each time round the table, from the dealer's left."""
    rows: list[dict[int, str]] = [{}]
    for call in scene.view["bids"]:
        column = (call["seat"] - scene.view["dealer"] - 1) % 4
        if any(taken >= column for taken in rows[-1]):
            rows.append({})
        rows[-1][column] = call["bid"]
    return rows


def draw_auction(canvas: Canvas, scene: Scene) -> None:
    canvas.fill(canvas.region, PANEL)
    width = (canvas.width - 1) // 4
    rows = auction_rows(scene)[-max(1, canvas.height - 3) :]
    contract = scene.view["contract"]
    canvas.put(1, 0, "Auction", f"bold {QUIET}")
    for column in range(4):
        seat = (scene.view["dealer"] + 1 + column) % 4
        cells = Region(1 + column * width, 1, width, canvas.height)
        canvas.line(cells, 0, (clip(scene.name(seat), width - 1), scene.colour(seat)), align="left")
        for y, row in enumerate(rows, 1):
            if bid := row.get(column):
                words = {"PASS": "pass", "MIS": "Mis", "OMIS": "Open"}.get(bid) or bid_label(bid)
                style = QUIET if bid == "PASS" else f"bold {bid_ink(bid)}"
                if contract == {"seat": seat, "bid": bid}:
                    style = f"bold {BLACK_INK} on {GOLD}"
                canvas.line(cells, y, (words, style), align="left")
