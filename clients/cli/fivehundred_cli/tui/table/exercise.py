"""Exercises on the table's own felt and hand: try a move, read the verdict, go on."""

import asyncio
from functools import partial
from typing import Any, cast

from rich.text import Text
from textual import events, work
from textual.app import App, ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import Attempt, Verdict

from ...errors import Problem
from ...session.exercises import Exercise, Exercises, describe_so_far, is_settled, update_of, verdict_heading
from ...words.language import t
from ...words.text import JOKERS, harmless
from ..base_screen import CardApp, PictureScreen
from ..canvas import Button, Canvas, Picture, draw_buttons, press_key
from ..dialogs import PagesDialog
from ..palette import GAIN, GOLD, LOSS, PANEL, QUIET
from .felt import draw_table
from .hand import draw_hand
from .moves import Moves, Prompt, your_move
from .scene import Frame, Pacer, Scene

# Slower than a game, as there is something to learn from each card.
_LEAST_SECONDS = 0.55


async def go_through(app: App[Any], exercises: Exercises) -> bool:
    """Whether the player went through them all. Each stays on the screen until the next has come."""
    screen = None
    try:
        async for exercise in exercises:
            show = app.switch_screen if screen else app.push_screen
            await show(screen := ExerciseScreen(exercise))
            if not await screen.goes_on:
                return False
        return True
    finally:
        if screen and screen.is_active:
            app.pop_screen()


async def practise(exercises: Exercises) -> bool:
    """`go_through`, with nothing behind it."""
    ending = await ExerciseApp(exercises).run_async()
    if isinstance(ending, Exception):
        raise ending
    return bool(ending)


class ExerciseApp(CardApp[bool | Exception]):
    def __init__(self, exercises: Exercises) -> None:
        super().__init__()
        self._exercises = exercises

    @work
    async def on_mount(self) -> None:
        try:
            self.exit(await go_through(self, self._exercises))
        except (Problem, Refused, Unreachable) as failure:
            self.exit(failure)


class ExerciseScreen(PictureScreen):
    HORIZONTAL_BREAKPOINTS = [(0, "-slim"), (78, "-usual"), (100, "-wide")]  # noqa: RUF012

    def __init__(self, exercise: Exercise) -> None:
        super().__init__()
        self.exercise, self._busy = exercise, False
        self.verdict: Verdict | None = None
        self.scene, self.moves = Scene(update_of(exercise.position)), Moves(self, self._try)
        self.moves.follow(self.scene)
        self.goes_on: asyncio.Future[bool] = asyncio.Future()

    def compose(self) -> ComposeResult:
        yield Picture(self._draw_header, id="header")
        with Horizontal(id="room"):
            yield Picture(
                lambda canvas: draw_table(canvas, self.scene, self.moves, lambda _: None), id="felt"
            )
            with VerticalScroll(id="lesson", can_focus=False):
                yield Static(id="words")
        yield Picture(self._draw_prompt, id="prompt")
        yield Picture(
            lambda canvas: draw_hand(canvas, self.scene, self.moves.selection, self._click), id="hand"
        )
        yield Picture(self.draw_keys, id="keys")

    def on_mount(self) -> None:
        self._write()

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        if press_key(event, [*self.prompt.buttons, *self.keys()]):
            return
        if key in ("pageup", "pagedown"):
            words = self.query_one("#lesson")
            (words.scroll_page_up if key == "pageup" else words.scroll_page_down)(animate=False)
        elif self.moves.steer(self.scene, key):
            self.redraw()
            self._ask_why_not([c for c in self.scene.pickable if c[-1] == key.upper() and c not in JOKERS])

    def _click(self, card: str) -> None:
        self.moves.click(self.scene, card)
        self._ask_why_not([card])

    def _ask_why_not(self, cards: list[str]) -> None:
        """A grey card cannot be picked, but reaching for it deserves the server's reason."""
        if cards and "cards" in self.scene.legal and set(cards).isdisjoint(self.scene.legal["cards"]):
            self.run_worker(self._judge({"command": "play", "card": cards[0]}))

    @property
    def prompt(self) -> Prompt:
        onward = Button("enter", self.exercise.next_label, partial(self._end, True), main=True)
        return Prompt("", [onward]) if is_settled(self.verdict) else your_move(self.moves, self.scene)

    def keys(self) -> list[Button]:
        keys = [
            Button("i", t.learn.show_me(), lambda: self.run_worker(self._judge(None))),
            Button("tab", t.learn.so_far(), self._show_past),
            Button("escape", t.learn.leave(), partial(self._end, False)),
        ]
        return keys[1:] if is_settled(self.verdict) else keys

    def _end(self, goes_on: bool) -> None:
        if not self.goes_on.done():
            self.goes_on.set_result(goes_on)

    async def _try(self, command: str, turn: int, **fields: object) -> bool:
        await self._judge(cast(Attempt, {"command": command, **fields}))
        return is_settled(self.verdict)

    async def _judge(self, move: Attempt | None) -> None:
        if not self._busy:
            self._busy = True
            self.verdict = await self.app.attempt(self.exercise.attempt(move)) or self.verdict
            self._busy = is_settled(self.verdict)
            self._write()
            self.run_worker(self._play_out())

    async def _play_out(self) -> None:
        for frame in _frames(self.verdict) if self.verdict else ():
            self.scene = frame.scene
            self.moves.follow(self.scene)
            self.redraw()
            await asyncio.sleep(max(frame.seconds, _LEAST_SECONDS) * self.app.linger)

    def _write(self) -> None:
        parts = [] if is_settled(self.verdict) else [Text(harmless(self.exercise.prompt))]
        if verdict := self.verdict:
            heading = verdict_heading(verdict), f"bold {GAIN if is_settled(verdict) else LOSS}"
            parts.insert(0, Text.assemble(heading, " ", harmless(verdict["reason"])))
        self.query_one("#words", Static).update(Text("\n\n").join(parts))
        self.query_one("#lesson").scroll_home(animate=False)
        self.redraw()

    def _show_past(self) -> None:
        position = [self.exercise.position, *(self.verdict.get("then", ()) if self.verdict else ())][-1]
        if not self.goes_on.done():  # Or the next exercise would take the dialog's place.
            page = Text("\n\n".join(describe_so_far(position)))
            self.app.push_screen(PagesDialog(t.learn.so_far(), {"": page}))

    def _draw_header(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        room, scene = canvas.region.shrink((0, 1, 0, 1)), self.scene
        canvas.line(room, 0, (self.exercise.title, f"bold {GOLD}"), align="left")
        if any(scores := scene.view["scores"]):
            words = "".join(
                f"  {scene.side_label(side)} {t.form.points(value=scores[side])}" for side in scene.sides
            )
            canvas.line(room, 0, (words, QUIET), align="right")

    def _draw_prompt(self, canvas: Canvas) -> None:
        canvas.line(canvas.region, 0, (self.prompt.words, f"bold {GOLD}"))
        draw_buttons(canvas, 1, self.prompt.buttons)


def _frames(verdict: Verdict) -> list[Frame]:
    """The moves that follow, none of which is the player's to make. The last trick stays on the felt."""
    frames: list[Frame] = []
    for position in verdict.get("then", ()):
        pacer = Pacer()
        pacer.push(update_of(position | {"you": position["you"] | {"legal": None}}))
        frames += iter(pacer.pop, None)
    ends_on_a_trick = len(frames) > 1 and frames[-2].scene.trick_up and frames[-1].scene.phase == "play"
    return frames[:-1] if ends_on_a_trick else frames
