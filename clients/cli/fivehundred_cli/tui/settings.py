"""The form for a table's settings and house rules. The rules and their words come from the server."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.geometry import Region
from textual.widgets import Input, Static

from fivehundred_client import Client, Json, Refused, Unreachable

from ..words.text import harmless
from .buttons import Button
from .canvas import Canvas, Picture
from .dialogs import Dialog
from .palette import BLACK_INK, GOLD, LOSS, QUIET, TEXT

NEW_TABLE: Json = {
    "name": "",
    "private": False,
    "turn_seconds": 45,
    "pace": "normal",
    "spectators": True,
    "take_backs": False,
    "hints": "auto",
    "rated": False,
}
_TITLE_WIDTH = 23


def _option(name: str, title: str, *choices: tuple[object, str, str]) -> Json:
    fields = ("value", "label", "description")
    return {"name": name, "title": title, "choices": [dict(zip(fields, c, strict=True)) for c in choices]}


_SETTINGS = (
    _option(
        "private",
        "Who can find it",
        (False, "anyone", "The table is listed in the lobby."),
        (True, "only those invited", "The table is reached by its link or id, and can be paused."),
    ),
    _option(
        "turn_seconds",
        "Clock",
        (0, "no clock", "The game waits for each player."),
        *(
            (n, f"{n} seconds a move", "When the clock runs out, a bot makes that move.")
            for n in (15, 30, 45, 90, 300)
        ),
    ),
    _option(
        "pace",
        "Pace",
        ("normal", "normal", "Short pauses, to follow the play."),
        ("relaxed", "relaxed", "Bots are slower, and each hand's score stays up until everyone goes on."),
        ("instant", "instant", "No pauses."),
    ),
    _option(
        "spectators",
        "Spectators",
        (True, "welcome", "They see no hands."),
        (False, "barred", "Players only."),
    ),
    _option(
        "take_backs",
        "Take-backs",
        (False, "not allowed", "A move stands."),
        (True, "allowed", "A move can be taken back if the other team agrees."),
    ),
    _option(
        "hints",
        "Hints",
        ("auto", "only against bots", "Hints are on while all the people are on one team."),
        (True, "allowed", "Any player can ask what the expert would do."),
        (False, "not allowed", "Everyone plays unaided."),
    ),
    _option(
        "rated",
        "Rated",
        (False, "no", "A friendly game."),
        (True, "yes", "For four people with accounts, and without hints or take-backs."),
    ),
)


class Dial(Picture, can_focus=True):
    """One option on one row, turned with ← and → or a click."""

    def __init__(self, option: Json, values: Json, turned: Callable[["Dial"], None]) -> None:
        super().__init__(self._draw, id=f"dial-{option['name']}")
        self.option, self._values, self._turned = option, values, turned
        self._choices: list[Json] = list(option["choices"])
        value = values.get(option["name"], self._choices[0]["value"])
        if all(choice["value"] != value for choice in self._choices):
            self._choices.append({"value": value, "label": str(value), "description": ""})

    @property
    def choice(self) -> Json:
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


class SettingsForm(Dialog[Json]):
    """Closes with `rules`, and the table's settings too if it was given some."""

    AUTO_FOCUS = ""

    def __init__(
        self,
        heading: str,
        verb: str,
        client: Client,
        published: Json,
        rules: Json | None,
        settings: Json | None,
    ) -> None:
        super().__init__(heading)
        self._verb, self._client, self._published = verb, client, published
        self._presets = {preset["name"]: preset for preset in published["presets"]}
        base = self._presets.get((rules or {}).get("preset", "classic")) if rules else None
        known = base["rules"] if base else published["default"]
        # What was remembered from another server may name options that this one lacks.
        self._rules: Json = {name: (rules or {}).get(name, value) for name, value in known.items()}
        self._settings = {name: settings[name] for name in NEW_TABLE} if settings else {}
        if settings and settings.get("hints_auto"):
            self._settings["hints"] = "auto"
        self._touched: set[str] = set() if settings is NEW_TABLE else set(NEW_TABLE)

    def body(self) -> ComposeResult:
        with VerticalScroll(can_focus=False):
            if self._settings:
                with Horizontal(id="naming"):
                    yield Static("Name")
                    yield Input(self._settings["name"], "named after you", max_length=40, compact=True)
                for option in _SETTINGS:
                    yield Dial(option, self._settings, self._turned)
            presets = (
                (name, name.capitalize(), preset["description"]) for name, preset in self._presets.items()
            )
            yield Dial(_option("preset", "Rules", *presets), self._rules, self._turned)
            for option in self._published["options"]:
                yield Dial(option, self._rules, self._turned)
        yield Static(id="about")

    def on_mount(self) -> None:
        self.query(Dial).first().focus(scroll_visible=False)

    def buttons(self) -> list[Button]:
        return [
            Button("↑↓", "Move"),
            Button("←→", "Change"),
            Button("enter", self._verb, lambda: self.run_worker(self._submit(), exclusive=True), main=True),
            Button("escape", "Cancel", self.close),
        ]

    def on_key(self, event: events.Key) -> None:
        if event.key in ("up", "down"):
            event.stop()
            (self.focus_previous if event.key == "up" else self.focus_next)()

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._explain(event.widget.choice["description"] if isinstance(event.widget, Dial) else "")

    def _turned(self, dial: Dial) -> None:
        name = dial.option["name"]
        self._touched.add(name)
        if name == "preset":
            self._rules.update(self._presets[self._rules["preset"]]["rules"])
        elif name == "private":
            private = self._settings["private"]
            usual = {"turn_seconds": 0 if private else NEW_TABLE["turn_seconds"], "take_backs": private}
            self._settings.update({key: value for key, value in usual.items() if key not in self._touched})
        self._explain(dial.choice["description"])
        for each in self.query(Dial):
            each.redraw()

    def _explain(self, words: str, ink: str = QUIET) -> None:
        self.query_one("#about", Static).update(Text(harmless(words), ink))

    async def _submit(self) -> None:
        try:
            checked = await self._client.send("rules.describe", rules=self._rules)
        except (Refused, Unreachable) as failure:
            self._explain(str(failure), f"bold {LOSS}")
            return
        chosen: dict[str, Any] = {**self._settings, "rules": checked["rules"]}
        if chosen.get("rated"):
            chosen |= {"hints": False, "take_backs": False}
        if self._settings:
            chosen["name"] = self.query_one(Input).value.strip()
            if not chosen["name"]:
                del chosen["name"]
        self.close(chosen)
