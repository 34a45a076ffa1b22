"""Dialogs that gather something: one of a long list, or a few fields."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, Static

from fivehundred_client.protocol import Choice, Option
from fivehundred_words.typed import fold_text

from ..words.language import t
from ..words.text import harmless
from .canvas import Button, Press
from .dialogs import FormDialog, Items, Menu
from .palette import QUIET
from .settings import Dial, field

_MOST_SHOWN = 200
_MOVES = {"up": "cursor_up", "down": "cursor_down", "pageup": "page_up", "pagedown": "page_down"}


class Picker(Menu):
    """A long menu. Typing narrows it, and `other` takes a username as typed."""

    def __init__(
        self, heading: str, items: Sequence[tuple[str, Press]], other: Callable[[str], object] | None = None
    ) -> None:
        super().__init__(heading, [])
        self._all, self._other, self._matches = items, other, Items()
        self._matches.can_focus = False

    def body(self) -> ComposeResult:
        yield Input(
            placeholder=t.lobby.type_to_narrow(username=bool(self._other)), max_length=60, compact=True
        )
        yield self._matches

    def on_mount(self) -> None:
        self._narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._narrow(event.value.strip())

    def on_input_submitted(self) -> None:
        self._matches.action_select()

    def on_key(self, event: events.Key) -> None:
        if event.key in _MOVES:
            event.stop().prevent_default()
            self.call_next(self._matches.run_action, _MOVES[event.key])

    def _narrow(self, typed: str) -> None:
        shown = [item for item in self._all if fold_text(typed) in fold_text(item[0])][:_MOST_SHOWN]
        if typed and self._other:
            shown.append((t.lobby.the_account(typed=typed), partial(self._other, typed)))
        self.items = [Button("", label, press) for label, press in shown]
        self._matches.clear_options().add_options([Text(harmless(label)) for label, _ in shown])
        # As in a menu, a repeated Enter chooses nothing.
        self._matches.highlighted = 0 if typed and shown else None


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
        """`apply` is given each field's text. A switch's is `yes` or `no`."""
        super().__init__(heading, verb)
        self._fields, self._apply, self._note = fields, apply, note
        self._switches: dict[str, object] = {f.name: f.value for f in fields if isinstance(f.value, bool)}

    def body(self) -> ComposeResult:
        labels = {False: t.common.no(), True: t.common.yes()}
        choices = [Choice(value=on, label=label, description="") for on, label in labels.items()]
        for name, title, value in self._fields:
            if isinstance(value, bool):
                yield Dial(Option(name=name, title=title, choices=choices), self._switches, Dial.redraw)
            else:
                yield field(title, name, value, 500)
        yield Static(Text(harmless(self._note), QUIET), id="about")

    def buttons(self) -> list[Button]:
        return [*[Button("↑↓", t.lobby.move())] * (len(self._fields) > 1), *super().buttons()]

    async def submit(self) -> None:
        typed = {str(line.name): line.value.strip() for line in self.query(Input)}
        await self._apply(typed | {name: "yes" if on else "no" for name, on in self._switches.items()})
