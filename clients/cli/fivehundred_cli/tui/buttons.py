"""Buttons, each declared once for both its key and its place to click."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from .canvas import Align, Canvas, Press
from .palette import BLACK_INK, GOLD, QUIET, RAISED, TEXT

_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "tab": "Tab", "space": "Space", "exclamation_mark": "!"}


class Button(NamedTuple):
    """Without `press` it only tells of keys that are handled elsewhere."""

    key: str
    label: str
    press: Press | None = None
    main: bool = False

    @property
    def key_name(self) -> str:
        return _KEY_NAMES.get(self.key, self.key)

    @property
    def width(self) -> int:
        return cell_len(f" {self.key_name} {self.label} ")


def draw_buttons(
    canvas: Canvas, row: int, buttons: Sequence[Button], *, align: Align = "centre", flat: bool = False
) -> None:
    spare = max(0, canvas.width - sum(button.width + 1 for button in buttons) + 1)
    x = {"left": 0, "centre": spare // 2, "right": spare}[align]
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


def press_key(event: events.Key, buttons: Iterable[Button]) -> bool:
    """Press the button that this key belongs to, with or without Caps Lock."""
    for button in buttons:
        if button.press is not None and button.key == event.key.lower():
            event.stop().prevent_default()
            button.press()
            return True
    return False
