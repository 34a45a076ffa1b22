"""Drawing text and buttons by position. Strings go straight into cells, so none can be read as markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from rich import _wrap
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ..words.language import t
from ..words.text import harmless
from .palette import BLACK_INK, GOLD, QUIET, RAISED, TEXT

Press = Callable[[], object]
Span = tuple[str, str]
Align = Literal["left", "centre", "right"]

_WRAPPER = Console()
# Rich, which wraps for Textual too, ends a word at a no-break space, and has no setting for it.
_wrap.re_word = re.compile(r"\s*[\S\u00a0\u202f]+\s*")
_SHORTEST_LABEL = 4
_MENU_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"


def clip(text: str, width: int) -> str:
    """Cut to fit. `Sam (2)` keeps its number, without which it would be another person's name."""
    if cell_len(text) <= width:
        return text
    if (numbered := re.fullmatch(r"(.+) \((\d)\)", text)) and width > 2:
        return clip(numbered[1], width - 1) + numbered[2]
    return set_cell_size(text, width - 1).rstrip() + "…" if width > 0 else ""


def wrap(text: str, width: int, most: int) -> list[str]:
    """At most `most` lines, the last of which shows whether any were cut."""
    lines = [line.plain.rstrip() for line in Text(text).wrap(_WRAPPER, max(width, 1))]
    if len(lines) > most > 0:
        lines[most - 1] = clip(" ".join(lines[most - 1 :]), width)
    return lines[: max(most, 0)]


class Spot(NamedTuple):
    """Somewhere to click. Unless it `repeats`, the second click of a double click does nothing there."""

    name: str
    region: Region
    press: Press
    repeats: bool


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [Strip.blank(width, Style()) for _ in range(height)]
        self.spots: list[Spot] = []

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def fill(self, region: Region, colour: str) -> None:
        for y in region.line_range:
            self.put(region.x, y, " " * region.width, f"on {colour}")

    def put(self, x: int, y: int, text: str, style: str = "") -> int:
        """Write over whatever background is there, and return the column after the text."""
        width = cell_len(text)
        if width and 0 <= y < self.height and 0 <= x < self.width:
            row = self.rows[y]
            under = next((s.style.bgcolor for s in row.crop(x, x + 1) if s.style), None)
            ink = Style(color=TEXT, bgcolor=under) + Style.parse(style or "none")
            parts = [row.crop(0, x), Strip([Segment(text, ink)]), row.crop(x + width, self.width)]
            self.rows[y] = Strip.join(parts).crop(0, self.width)
        return x + width

    def line(self, within: Region, row: int, *spans: Span, align: Align = "centre") -> None:
        """Write styled spans on one row of a region, cut to fit it."""
        spans = tuple((_printable(text), style) for text, style in spans)
        spare = max(0, within.width - sum(cell_len(text) for text, _ in spans))
        x = within.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        for text, style in spans:
            x = self.put(x, within.y + row, clip(text, within.right - x), style)

    def spot(self, name: str, region: Region, press: Press, *, repeats: bool = True) -> None:
        self.spots.append(Spot(name, region, press, repeats))


def _printable(text: str) -> str:
    return text if text.isprintable() else harmless(text)


class Picture(Widget):
    """A widget that a function paints, again after each `redraw`."""

    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[Canvas], None], *, id: str) -> None:
        super().__init__(id=id)
        self._paint = paint
        self._canvas: Canvas | None = None

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.region.size != self.size:
            self._canvas = Canvas(*self.size)
            self._paint(self._canvas)
        return self._canvas

    def redraw(self) -> None:
        self._canvas = None
        self.refresh()

    def render_line(self, y: int) -> Strip:
        rows = self.canvas.rows
        return (rows[y] if y < len(rows) else Strip.blank(self.size.width)).apply_style(self.rich_style)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        for spot in reversed(self.canvas.spots):
            if at is not None and spot.region.contains(*at):
                event.stop()
                if spot.repeats or event.chain == 1:
                    spot.press()
                return


class Button(NamedTuple):
    """A key and its place to click. Without `press` it only tells of keys. `short` is for a crowded row."""

    key: str
    label: str
    press: Press | None = None
    main: bool = False
    short: str = ""

    @property
    def key_name(self) -> str:
        return t.tui.key(key=self.key)

    @property
    def width(self) -> int:
        return cell_len(f" {self.key_name} {self.label} ")


def draw_buttons(
    canvas: Canvas, row: int, buttons: Sequence[Button], *, align: Align = "centre", flat: bool = False
) -> None:
    """Where they do not fit, the longest labels are cut, so that every key shows."""
    if sum(each.width + 1 for each in buttons) > canvas.width + 1:
        buttons = [button._replace(label=button.short or button.label) for button in buttons]
    longest = max((cell_len(button.label) for button in buttons), default=0)
    while (
        spare := canvas.width + 1 - sum(each.width + 1 for each in buttons)
    ) < 0 and longest > _SHORTEST_LABEL:
        longest -= 1
        buttons = [button._replace(label=clip(button.label, longest)) for button in buttons]
    x = {"left": 0, "centre": spare // 2, "right": spare}[align] if spare > 0 else 0
    for button in buttons:
        region = Region(x, row, button.width, 1)
        key_ink, label_ink = (BLACK_INK, BLACK_INK) if button.main else (GOLD, TEXT)
        if button.press is None:
            key_ink, label_ink = TEXT, QUIET
        else:
            # The first click may have put another button under the pointer.
            canvas.spot(button.label, region, button.press, repeats=False)
            if not flat:
                canvas.fill(region, GOLD if button.main else RAISED)
        canvas.line(region, 0, (button.key_name, f"bold {key_ink}"), (f" {button.label}", label_ink))
        x = region.right + 1


def numbered(choices: Iterable[tuple[str, Press]]) -> list[Button]:
    """A menu's items, from their labels and what they do."""
    return [Button(key, *choice) for key, choice in zip(_MENU_KEYS, choices, strict=False)]


def press_key(event: events.Key, buttons: Iterable[Button]) -> bool:
    """Press the button that this key belongs to, with or without Caps Lock."""
    for button in buttons:
        if button.press is not None and button.key == event.key.lower():
            event.stop().prevent_default()
            button.press()
            return True
    return False
