"""Buttons, each declared once for both its key and its place to click."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Region

from ..words.language import t
from .canvas import Align, Canvas, Press, clip
from .palette import BLACK_INK, GOLD, QUIET, RAISED, TEXT

_SHORTEST_LABEL = 4
_MENU_KEYS = "123456789abcdefghijklmnopqrstuvwxyz"


class Button(NamedTuple):
    """Without `press` it only tells of keys that are handled elsewhere. `short` is for a crowded row."""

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
