"""A list under column headings, which scrolls to keep the picked line in view."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from ..words.language import t
from .base_screen import BaseScreen
from .canvas import Align, Canvas, Span
from .palette import BLACK_INK, GOLD, QUIET

_STEPS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -100_000, "end": 100_000}


class Column(NamedTuple):
    title: str
    width: int
    align: Align = "left"


class Sheet(NamedTuple):
    """Only the `lines` in view are asked for their cells. The cursor starts at the viewer's `own`."""

    columns: list[Column]
    lines: Mapping[str, Callable[[], list[Span]]]
    when_empty: str = ""
    own: str = ""


class SheetScreen(BaseScreen):
    """A screen with one such list, which the keys and the wheel move through."""

    # By key, so that lines coming and going never move the cursor to another.
    picked = ""
    _top = 0

    def sheet(self, width: int) -> Sheet:
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        if event.key in _STEPS:
            self.step(_STEPS[event.key])

    def on_mouse_scroll_down(self) -> None:
        self.step(1)

    def on_mouse_scroll_up(self) -> None:
        self.step(-1)

    def step(self, step: int) -> None:
        """With no line picked, a single step only shows the cursor."""
        sheet = self.sheet(self.size.width)
        keys, moves = list(sheet.lines), self.picked in sheet.lines or abs(step) > 1
        at = next((keys.index(key) for key in (self.picked, sheet.own) if key in sheet.lines), 0)
        self.picked = keys[max(0, min(at + step * moves, len(keys) - 1))] if keys else ""
        self.redraw()

    def draw_sheet(self, canvas: Canvas, area: Region, *, from_the_top: bool = False) -> None:
        """Until a line is picked, it shows the viewer's own, unless it is to be read `from_the_top`."""
        sheet, room = self.sheet(area.width), max(1, area.height - 1)
        if not (keys := list(sheet.lines)):
            canvas.line(area, room // 2, (sheet.when_empty, QUIET))
            return
        wanted = (self.picked,) if from_the_top else (self.picked, sheet.own)
        at = next((keys.index(key) for key in wanted if key in sheet.lines), self._top)
        # The last row says how many more there are.
        room -= len(keys) > room > 1
        self._top = max(0, min(self._top, at, len(keys) - room), min(at, len(keys) - 1) - room + 1)

        def draw_row(y: int, cells: list[Span]) -> None:
            x = area.x
            for column, cell in zip(sheet.columns, cells, strict=True):
                inset = column.align == "right"
                canvas.line(Region(x + inset, y, column.width - 1, 1), 0, cell, align=column.align)
                x += column.width

        draw_row(0, [(column.title, f"bold {QUIET}") for column in sheet.columns])
        for y, key in enumerate(keys[self._top : self._top + room], 1):
            row, cells = Region(area.x, y, area.width, 1), sheet.lines[key]()
            if key == self.picked:
                canvas.fill(row, GOLD)
                cells = [(text, f"bold {BLACK_INK}") for text, _ in cells]
            draw_row(y, cells)
            canvas.spot(key, row, partial(self._click, key))
        if len(keys) > room:
            more = t.tui.unseen(above=self._top, below=len(keys) - room - self._top)
            canvas.line(area, room + 1, (more, QUIET))

    def _click(self, key: str) -> None:
        if key == self.picked:
            self.post_message(events.Key("enter", None))
        self.picked = key
        self.redraw()
