"""The form for a table's settings and house rules, whose choices, words and defaults are the server's."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import cast

from textual import events, work
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.geometry import Region
from textual.widgets import Input, Static

from fivehundred_client import Json, Refused, Unreachable
from fivehundred_client.protocol import Catalogue, Choice, Option, Rulebook, SettingsView

from ..session.profile import RULE_SET_NAME
from ..session.session import Session, applies, grouped
from ..words.language import t
from ..words.table import time_left
from ..words.text import harmless
from .canvas import Button, Canvas, Picture
from .dialogs import FormDialog
from .palette import BLACK_INK, GOLD, LOSS, QUIET, TEXT

_TITLE_WIDTH = 28
# An arrow key that is held down sends the server only where the dial stops.
_SETTLE_SECONDS = 0.1


def field(title: str, name: str, value: str, most: int, example: str = "") -> Horizontal:
    line = Input(value, example, max_length=most, compact=True, name=name)
    return Horizontal(Static(harmless(title), markup=False), line, classes="field")


class SettingsDraft:
    """A table's settings while they are being chosen. Without `current`, they are for a new table."""

    def __init__(self, options: list[Option], current: SettingsView | None = None) -> None:
        self.options = options
        self.name = current["name"] if current else ""
        self._defaults: dict[str, object] = {each["name"]: each["choices"][0]["value"] for each in options}
        self.values = {name: (current or self._defaults).get(name) for name in self._defaults}
        if current and current.get("hints_auto") and "hints" in self.values:
            self.values["hints"] = "auto"
        self._touched = set(self.values) if current else set()

    def touch(self, name: str) -> None:
        """Note that the player chose this setting. Those that they have not chosen follow its suggestions."""
        self._touched.add(name)
        if name == "slow":  # Neither kind of game's clock suits the other.
            self._touched.discard("turn_seconds")
        usual = dict(self._defaults)
        for choice in self._chosen():
            usual.update(choice.get("suggests", {}))
        self.values.update({name: usual[name] for name in self.values.keys() - self._touched})

    @property
    def fields(self) -> dict[str, object]:
        """For `table.create` or `table.configure`."""
        fields = self.values | ({"name": self.name} if self.name else {})
        for choice in self._chosen():
            fields.update(choice.get("requires", {}))
        return fields

    def _chosen(self) -> list[Choice]:
        return [c for o in self.options for c in o["choices"] if c["value"] == self.values[o["name"]]]


class Dial(Picture, can_focus=True):
    """One option on one row, turned with ← and → or a click."""

    def __init__(self, option: Option, values: dict[str, object], turned: Callable[["Dial"], None]) -> None:
        super().__init__(self._draw, id=f"dial-{option['name']}")
        self.option, self._values, self._turned = option, values, turned
        self.is_changed, self._usual = False, list(option["choices"])
        if numbers := option.get("numbers"):
            every = range(numbers["least"], numbers["most"] + 1, numbers["step"])
            self._usual = [Choice(value=number, label=str(number), description="") for number in every]
        self._slow = list(option.get("slow_choices", self._usual))
        value = values.get(option["name"], self._choices[0]["value"])
        if all(choice["value"] != value for choice in self._choices):
            # Set elsewhere, such as a clock of 60 seconds.
            is_clock = option["name"] == "turn_seconds"
            label = t.lobby.unlisted_clock(time=time_left(cast(int, value))) if is_clock else str(value)
            self._choices.append(Choice(value=cast(int, value), label=label, description=""))

    @property
    def _choices(self) -> list[Choice]:
        return self._slow if self._values.get("slow") else self._usual

    @property
    def choice(self) -> Choice:
        value = self._values.get(self.option["name"])
        return next((choice for choice in self._choices if choice["value"] == value), self._choices[0])

    def turn(self, step: int) -> None:
        index = (self._choices.index(self.choice) + step) % len(self._choices)
        self._values[self.option["name"]] = self._choices[index]["value"]
        self._turned(self)

    def on_key(self, event: events.Key) -> None:
        if step := {"left": -1, "right": 1, "space": 1}.get(event.key):
            event.stop()
            self.turn(step)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.redraw()

    def _draw(self, canvas: Canvas) -> None:
        value = Region(_TITLE_WIDTH, 0, canvas.width - _TITLE_WIDTH, 1)
        if self.has_focus:
            canvas.fill(value, GOLD)
        ink, arrows = (BLACK_INK, BLACK_INK) if self.has_focus else (TEXT, QUIET)
        mark = "*" if self.is_changed else ""
        canvas.line(canvas.region, 0, (self.option["title"], QUIET), (mark, GOLD), align="left")
        canvas.line(value, 0, ("‹ ", arrows), (self.choice["label"], ink), (" ›", arrows), align="left")
        canvas.spot("next", value, partial(self.turn, 1))
        canvas.spot("previous", Region(value.x - 1, 0, 3, 1), partial(self.turn, -1))


class SettingsForm(FormDialog[None]):
    """Chooses house rules, and a table's settings too if it is given a draft of them.

    `apply` is given them as fields of `table.create` or `table.configure`.
    """

    AUTO_FOCUS = ""

    def __init__(
        self,
        heading: str,
        verb: str,
        session: Session,
        catalogue: Catalogue,
        rules: Mapping[str, object],
        draft: SettingsDraft | None,
        apply: Callable[[Json], Awaitable[object]],
    ) -> None:
        super().__init__(heading, verb)
        self._session, self._catalogue, self._draft, self._apply = session, catalogue, draft, apply
        # The rules that the server last accepted, the changes since, and what the dials show.
        self._rules, self._shown = rules, dict(rules)
        self._changes: dict[str, str] = {}
        self._notes: dict[str, str] = {}
        self._kept_as = ""

    @property
    def _usual(self) -> Mapping[str, object]:
        return next(
            each["rules"] for each in self._catalogue["presets"] if each["name"] == self._rules["preset"]
        )

    def body(self) -> ComposeResult:
        starts = [(each["name"], each["label"], each["description"]) for each in self._catalogue["presets"]]
        # Unlike a preset, a kept set says who plays. Its text leaves out the usual number.
        for name, text in self._session.profile.rule_sets.items():
            starts.append((f"players=4,teams=2,{text}", harmless(name), t.rule_sets.yours()))
        choices = [
            Choice(value=v, label=t.lobby.capital(text=label), description=d) for v, label, d in starts
        ]
        rule = partial(Dial, values=self._shown, turned=self._rule_turned)
        (_, who_plays), *groups = grouped(self._catalogue)
        with VerticalScroll(can_focus=False):
            for option in who_plays:
                yield rule({**option, "choices": sorted(option["choices"], key=lambda c: str(c["value"]))})
            yield rule(Option(name="preset", title=t.common.rules(), choices=choices))
            yield field(t.rule_sets.name(), "set-name", "", RULE_SET_NAME)
            if draft := self._draft:
                yield Static(t.common.settings(), classes="group")
                yield field(t.lobby.table_name(), "table-name", draft.name, 40, t.lobby.named_after_you())
                yield from (Dial(option, draft.values, self._setting_turned) for option in draft.options)
            for title, options in groups:
                yield Vertical(Static(harmless(title), markup=False, classes="group"), *map(rule, options))
        yield Static(id="about")

    def on_mount(self) -> None:
        self.query(Dial).first().focus(scroll_visible=False)
        self._redraw()
        self._check()

    def buttons(self) -> list[Button]:
        keys = [Button("↑↓", t.lobby.move()), Button("←→", t.lobby.change())]
        if isinstance(dial := self.focused, Dial) and dial.is_changed:
            keys[0] = Button("0", t.rule_sets.undo(), partial(self._put_back, dial))
        return keys + super().buttons()

    def on_descendant_focus(self) -> None:
        if isinstance(dial := self.focused, Dial):
            self.explain(self._notes.get(dial.option["name"], dial.choice["description"]))
        else:
            self.explain(t.rule_sets.about_name() if self.query_one(Input).has_focus else "")
        self.query_one("#buttons", Picture).redraw()

    def _put_back(self, dial: Dial) -> None:
        self._shown[dial.option["name"]] = self._usual[dial.option["name"]]
        self._rule_turned(dial)

    def _setting_turned(self, dial: Dial) -> None:
        cast(SettingsDraft, self._draft).touch(dial.option["name"])
        self._redraw()

    def _rule_turned(self, dial: Dial) -> None:
        name, value = dial.option["name"], dial.choice["value"]
        self._changes = {name: str(value)} if name == "preset" else self._changes | {name: f"{name}={value}"}
        self._redraw()
        self._check()

    def close(self, result: None = None) -> None:
        self.workers.cancel_group(self, "check")  # Its answer would find the fields gone.
        super().close()

    async def _describe(self) -> Rulebook:
        return await self._session.rulebook(self._rules, ",".join(self._changes.values()))

    @work(exclusive=True, group="check")
    async def _check(self) -> None:
        """The server resets what has stopped applying, places each misère, and finds any conflict."""
        await asyncio.sleep(_SETTLE_SECONDS)
        try:
            book = await self._describe()
        except (Refused, Unreachable) as failure:
            self._notes = {}
            self.explain(str(failure), f"bold {LOSS}")
            return
        self._shown.update(book["rules"], preset=self._changes.get("preset", book["rules"]["preset"]))
        self._rules, self._notes, self._changes = book["rules"], book["notes"], {}
        name, self._kept_as = self.query_one(Input), self._session.profile.set_with(book["text"])
        if name.value in ("", *self._session.profile.rule_sets):
            name.value = self._kept_as
        self._redraw()

    def _redraw(self) -> None:
        for dial in self.query(Dial):
            name = dial.option["name"]
            dial.display = applies(dial.option, self._shown)
            dial.is_changed = isinstance(dial.parent, Vertical) and self._shown[name] != self._usual[name]
            dial.redraw()
        for group in self.query("VerticalScroll Vertical"):
            group.display = any(dial.display for dial in group.query(Dial))
        self.on_descendant_focus()

    async def submit(self) -> None:
        if self._draft:
            self._draft.name = self.query(Input).last().value.strip()
        book, name = await self._describe(), self.query_one(Input).value.strip()
        if name != self._kept_as:
            self._session.profile.keep_rules(name or self._kept_as, book["text"] if name else None)
        await self._apply({**(self._draft.fields if self._draft else {}), "rules": book["rules"]})
