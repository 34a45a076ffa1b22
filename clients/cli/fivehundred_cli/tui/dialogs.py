"""Dialogs: a menu, a form, a line to type, and pages to read."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from rich.console import RenderableType
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from fivehundred_client import Refused, Unreachable
from fivehundred_words.typed import fold_text

from ..errors import Problem
from ..words.about import describe_failure
from ..words.language import t
from ..words.text import Section, harmless
from .canvas import Button, Picture, draw_buttons, press_key
from .palette import GOLD, LOSS, QUIET

Result = TypeVar("Result")


class Dialog(ModalScreen[Result | None]):
    """Esc, its button, or a click outside closes it with None."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading
        self._pressed_inside = False

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return [Button("escape", t.common.close(), self.close)]

    @property
    def cancel(self) -> Button:
        return Button("escape", t.common.cancel(), self.close)

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog"):
            yield Static(Text(harmless(self._heading)), id="heading")
            yield from self.body()
            yield Picture(lambda canvas: draw_buttons(canvas, 1, self.buttons()), id="buttons")

    def close(self, result: Result | None = None) -> None:
        if self.is_active:
            self.dismiss(result)

    def choose(self, item: Button) -> None:
        if self.is_active and item.press:
            self.close()
            item.press()

    def on_key(self, event: events.Key) -> None:
        press_key(event, self.buttons())

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed_inside = self._is_inside(event)

    def on_click(self, event: events.Click) -> None:
        # A drag from inside is not a click outside, nor is the rest of the double click that opened it.
        if event.chain == 1 and not self._pressed_inside and not self._is_inside(event):
            self.close()

    def _is_inside(self, event: events.MouseEvent) -> bool:
        return self.query_one("#dialog").region.contains_point(event.screen_offset)


class FormDialog(Dialog[Result]):
    """Closes once `submit` has succeeded. A refusal is shown in its `#about`, so that nothing is lost."""

    def __init__(self, heading: str, verb: str) -> None:
        super().__init__(heading)
        self._verb, self._submitting = verb, False

    async def submit(self) -> Result:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return [
            Button("enter", self._verb, lambda: self.run_worker(self._try_to_submit()), main=True),
            self.cancel,
        ]

    def explain(self, words: str, ink: str = QUIET) -> None:
        self.query_one("#about", Static).update(Text(harmless(words), ink))

    def on_key(self, event: events.Key) -> None:
        if event.key in ("up", "down"):
            event.stop()
            (self.focus_previous if event.key == "up" else self.focus_next)()

    async def _try_to_submit(self) -> None:
        if self._submitting:
            return
        self._submitting = True
        try:
            result = await self.submit()
        except (Problem, Refused, Unreachable) as failure:
            self.explain(describe_failure(failure), f"bold {LOSS}")
            self._submitting = False
        else:
            self.close(result)


class Items(OptionList):
    """A menu's items. The key or the click that opened the menu, if repeated, chooses none of them."""

    def on_mount(self) -> None:
        self.highlighted = None

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:
            event.prevent_default()


class Menu(Dialog[None]):
    """Does the one thing that is chosen, after closing."""

    def __init__(self, heading: str, items: Sequence[Button], note: str = "") -> None:
        super().__init__(heading)
        self.items = items
        self._note = note

    def body(self) -> ComposeResult:
        if self._note:
            yield Static(Text(harmless(self._note)), id="note")
        yield Items(
            *(Text.assemble((f" {i.key_name} ", "bold"), f" {harmless(i.label)}") for i in self.items)
        )

    def buttons(self) -> list[Button]:
        return [Button("↑↓", t.lobby.move()), Button("enter", t.tui.choose()), self.cancel]

    def on_key(self, event: events.Key) -> None:
        press_key(event, [item._replace(press=partial(self.choose, item)) for item in self.items])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.choose(self.items[event.option_index])


class Question(Dialog[str]):
    def __init__(self, heading: str, example: str) -> None:
        super().__init__(heading)
        self._example = example

    def body(self) -> ComposeResult:
        yield Input(placeholder=self._example, max_length=4000, compact=True)

    def buttons(self) -> list[Button]:
        return [Button("enter", t.lobby.go(), self._answer, main=True), self.cancel]

    def _answer(self) -> None:
        self.close(self.query_one(Input).value.strip() or None)


class PagesDialog(Dialog[None]):
    """Pages to read, one at a time. Each of `ways_on` closes it first."""

    def __init__(
        self, heading: str, pages: dict[str, RenderableType], ways_on: Sequence[Button] = ()
    ) -> None:
        super().__init__(heading)
        self._pages, self._ways_on = pages, ways_on

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(next(iter(self._pages.values())), id="page")

    def buttons(self) -> list[Button]:
        titles = self._pages if len(self._pages) > 1 else ()
        pages = [Button(fold_text(title)[0], title, partial(self._show, title)) for title in titles]
        ways_on = [way._replace(press=partial(self.choose, way)) for way in self._ways_on]
        return [Button("↑↓", t.lobby.scroll()), *pages, *ways_on, *super().buttons()]

    def key_tab(self) -> None:
        self.close()

    def _show(self, title: str) -> None:
        self.query_one("#page", Static).update(self._pages[title])
        self.query_one(VerticalScroll).scroll_home(animate=False)


def sections_page(sections: Sequence[Section], bullet: str = "") -> Text:
    """Without the sections that are empty."""
    return Text("\n\n").join(
        Text.assemble((harmless(title), f"bold {GOLD}"), *(f"\n{bullet}{harmless(line)}" for line in lines))
        for title, lines in sections
        if lines
    )
