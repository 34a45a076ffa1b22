"""Dialogs that gather something: one of a long list, or a few fields."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, OptionList, Static

from fivehundred_client.protocol import Choice, Option

from ..words.parsing import folded
from ..words.text import harmless
from .buttons import Button
from .canvas import Press
from .dialogs import Dialog, FormDialog
from .palette import QUIET
from .settings import Dial

_MOST_SHOWN = 200
_NO_OR_YES = [
    Choice(value=False, label="no", description=""),
    Choice(value=True, label="yes", description=""),
]


class _Matches(OptionList, can_focus=False):
    def on_click(self, event: events.Click) -> None:
        # The rest of the double click that opened it chooses nothing.
        if event.chain > 1:
            event.prevent_default()


class Picker(Dialog[None]):
    """Does the one thing that is chosen. Typing narrows the list, and `other` takes a username as typed."""

    def __init__(
        self, heading: str, items: Sequence[tuple[str, Press]], other: Callable[[str], object] | None = None
    ) -> None:
        super().__init__(heading)
        self._items, self._other = items, other
        self._shown: list[tuple[str, Press]] = []

    def body(self) -> ComposeResult:
        hint = "Type a name or a username" if self._other else "Type to narrow the list"
        yield Input(placeholder=hint, max_length=60, compact=True)
        yield _Matches()

    def buttons(self) -> list[Button]:
        return [
            Button("↑↓", "Move"),
            Button("enter", "Choose", lambda: self._choose(self.query_one(OptionList).highlighted)),
            Button("escape", "Cancel", self.close),
        ]

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value.strip())

    def on_key(self, event: events.Key) -> None:
        matches = self.query_one(OptionList)
        moves: dict[str, Press] = {
            "up": matches.action_cursor_up,
            "down": matches.action_cursor_down,
            "pageup": matches.action_page_up,
            "pagedown": matches.action_page_down,
        }
        if event.key in moves:
            event.stop().prevent_default()
            moves[event.key]()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(event.option_index)

    def _narrow(self, typed: str) -> None:
        self._shown = [item for item in self._items if folded(typed) in folded(item[0])][:_MOST_SHOWN]
        if typed and self._other:
            self._shown.append((f"The account “{typed}”", partial(self._other, typed)))
        matches = self.query_one(OptionList)
        matches.clear_options().add_options([Text(harmless(label)) for label, _ in self._shown])
        # As in a menu, a repeated Enter chooses nothing.
        matches.highlighted = 0 if typed and self._shown else None

    def _choose(self, index: int | None) -> None:
        if self.is_active and index is not None:
            self.close()
            self._shown[index][1]()


class Field(NamedTuple):
    """A line to type, or a switch if its value is a bool."""

    name: str
    title: str
    value: str | bool = ""


class Form(FormDialog[None]):
    """Lines to type, and switches."""

    def __init__(
        self,
        heading: str,
        verb: str,
        fields: Sequence[Field],
        apply: Callable[[Mapping[str, str]], Awaitable[object]],
        note: str = "",
    ) -> None:
        """`apply` is given each field's text. A switch's is `yes` or empty."""
        super().__init__(heading, verb)
        self._fields, self._apply, self._note = fields, apply, note
        self._switches: dict[str, object] = {f.name: f.value for f in fields if isinstance(f.value, bool)}

    def body(self) -> ComposeResult:
        for name, title, value in self._fields:
            if isinstance(value, bool):
                yield Dial(Option(name=name, title=title, choices=_NO_OR_YES), self._switches, Dial.redraw)
                continue
            with Horizontal(classes="field"):
                yield Static(Text(harmless(title)))
                yield Input(value, max_length=500, compact=True, name=name)
        yield Static(Text(harmless(self._note), QUIET), id="about")

    def buttons(self) -> list[Button]:
        return [*[Button("↑↓", "Move")] * (len(self._fields) > 1), *super().buttons()]

    async def submit(self) -> None:
        typed = {str(line.name): line.value.strip() for line in self.query(Input)}
        await self._apply(typed | {name: "yes" * bool(on) for name, on in self._switches.items()})
