"""The form for a table's settings and house rules, whose choices, words and defaults are the server's."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Region
from textual.widgets import Input, Static

from fivehundred_client import Json
from fivehundred_client.protocol import Catalogue, Choice, Option, SettingsView

from ..session.session import Session, fixed_by
from ..words.language import t
from .buttons import Button
from .canvas import Canvas, Picture
from .dialogs import FormDialog
from .palette import BLACK_INK, GOLD, QUIET, TEXT

_TITLE_WIDTH = 25
# These say who is playing, so they come first and outlast a change of preset.
_WHO_PLAYS = ("players", "teams")


def switch(name: str, title: str, labels: Sequence[str], descriptions: Sequence[str] = ("", "")) -> Option:
    """The words are for off, and then for on."""
    choices = [Choice(value=on, label=labels[on], description=descriptions[on]) for on in (False, True)]
    return Option(name=name, title=title, choices=choices)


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
        self._choices = list(option["choices"])
        value = values.get(option["name"], self._choices[0]["value"])
        if all(choice["value"] != value for choice in self._choices):
            # Set elsewhere, such as a clock of 60 seconds.
            self._choices.append(Choice(value=cast(int, value), label=str(value), description=""))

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
        canvas.line(canvas.region, 0, (self.option["title"], QUIET), align="left")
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
        rules: Mapping[str, object] | None,
        draft: SettingsDraft | None,
        apply: Callable[[Json], Awaitable[object]],
    ) -> None:
        super().__init__(heading, verb)
        self._session, self._catalogue, self._draft, self._apply = session, catalogue, draft, apply
        self._presets = {preset["name"]: preset for preset in catalogue["presets"]}
        preset = self._presets.get(str(rules.get("preset", "classic"))) if rules else None
        # What was remembered from another server may name options that this one lacks.
        self._rules = dict(preset["rules"] if preset else catalogue["default"])
        self._rules.update({name: value for name, value in (rules or {}).items() if name in self._rules})
        self._fixed: set[str] = set()
        self._more: dict[str, object] = {"more": False}

    def body(self) -> ComposeResult:
        options = self._catalogue["options"]
        presets = [
            Choice(value=name, label=t.lobby.capital(text=each["label"]), description=each["description"])
            for name, each in self._presets.items()
        ]
        rule = partial(Dial, values=self._rules, turned=self._turned)
        with VerticalScroll(can_focus=False):
            for option in options:
                if option["name"] in _WHO_PLAYS:
                    in_order = sorted(option["choices"], key=lambda choice: cast(int, choice["value"]))
                    yield rule({**option, "choices": in_order})
            yield rule(Option(name="preset", title=t.common.rules(), choices=presets))
            if draft := self._draft:
                with Horizontal(id="naming"):
                    yield Static(t.lobby.table_name())
                    yield Input(draft.name, t.lobby.named_after_you(), max_length=40, compact=True)
                for option in draft.options:
                    yield Dial(option, draft.values, self._turned)
            labels = [t.lobby.rules_shown(shown=shown) for shown in (False, True)]
            about = [t.lobby.rules_shown_about(shown=shown) for shown in (False, True)]
            yield Dial(switch("more", t.lobby.every_rule(), labels, about), self._more, self._turned)
            yield from (rule(option) for option in options if option["name"] not in _WHO_PLAYS)
        yield Static(id="about")

    def on_mount(self) -> None:
        self._show_dials()
        self.query(Dial).first().focus(scroll_visible=False)

    def buttons(self) -> list[Button]:
        return [Button("↑↓", t.lobby.move()), Button("←→", t.lobby.change()), *super().buttons()]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.explain(event.widget.choice["description"] if isinstance(event.widget, Dial) else "")

    def _turned(self, dial: Dial) -> None:
        name = dial.option["name"]
        if name == "preset":
            self._rules.update({key: value for key, value in self._preset.items() if key not in _WHO_PLAYS})
        elif self._draft and name in self._draft.values:
            self._draft.touch(name)
        self.explain(dial.choice["description"])
        self._show_dials()

    @property
    def _preset(self) -> dict[str, object]:
        return dict(self._presets[str(self._rules["preset"])]["rules"])

    def _show_dials(self) -> None:
        fixed = fixed_by(self._rules.get("players"), self._catalogue)
        self._rules.update({freed: self._preset[freed] for freed in self._fixed} | dict(fixed))
        self._fixed = set(fixed)
        for dial in self.query(Dial):
            name = dial.option["name"]
            in_long_list = name in self._rules and name not in ("preset", *_WHO_PLAYS)
            dial.display = name not in self._fixed and (bool(self._more["more"]) or not in_long_list)
            dial.redraw()

    async def submit(self) -> None:
        if self._draft:
            self._draft.name = self.query_one(Input).value.strip()
        rules = (await self._session.rulebook(self._rules))["rules"]
        await self._apply({**(self._draft.fields if self._draft else {}), "rules": rules})
