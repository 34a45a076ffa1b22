"""Exercises on the table's own felt and hand: try a move, read the verdict, go on."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar, cast

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import Attempt, Verdict

from ..errors import Problem
from ..session.exercises import Exercise, Exercises, describe_so_far, is_settled, update_of, verdict_heading
from ..words.language import t
from ..words.text import JOKERS, harmless
from .base_screen import PictureScreen, show_error
from .buttons import Button, draw_buttons, press_key
from .canvas import Canvas, Picture
from .dialogs import PagesDialog
from .palette import GAIN, GOLD, LOSS, PANEL, QUIET, THEME
from .table.hand import draw_hand
from .table.layout import draw_table
from .table.moves import Moves
from .table.pacing import Frame, Pacer
from .table.prompts import Prompt, your_move
from .table.scene import Scene, points

# Slower than a game, as there is something to learn from each card.
_LEAST_SECONDS = 0.55

# Whether the player went through them all, or why they could not.
Ending = bool | Exception


async def practise(exercises: Exercises) -> bool:
    """Whether the player went through them all."""
    ending = await ExerciseApp(exercises).run_async()
    if isinstance(ending, Exception):
        raise ending
    return bool(ending)


def open_exercises(
    under: PictureScreen, exercises: Exercises, then: Callable[[bool], object] = bool, linger: float = 1
) -> None:
    """`then` is told whether the player went through them all."""

    def end(ending: Ending) -> None:
        under.app.pop_screen()
        if isinstance(ending, Exception):
            show_error(under, str(ending))
        then(ending is True)

    if under.is_active:
        under.app.push_screen(ExerciseScreen(exercises, end, linger))


class ExerciseApp(App[Ending]):
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, exercises: Exercises, linger: float = 1) -> None:
        super().__init__()
        self.register_theme(THEME)
        self.theme = THEME.name
        self._first = ExerciseScreen(exercises, self.exit, linger)

    def on_mount(self) -> None:
        self.push_screen(self._first)


class ExerciseScreen(PictureScreen):
    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS = [(0, "-slim"), (78, "-usual"), (100, "-wide")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "-usual-height"), (30, "-tall")]  # noqa: RUF012

    def __init__(self, exercises: Exercises, end: Callable[[Ending], object], linger: float = 1) -> None:
        super().__init__()
        self._exercises, self._end, self._linger = exercises, end, linger
        self.exercise: Exercise | None = None
        self.verdict: Verdict | None = None
        self.scene: Scene | None = None
        self.moves = Moves(self, self._try)
        self._busy = False

    def compose(self) -> ComposeResult:
        yield Picture(self._draw_header, id="header")
        with Horizontal(id="room"):
            yield Picture(self._draw_felt, id="felt")
            with VerticalScroll(id="lesson", can_focus=False):
                yield Static(id="words")
        yield Picture(self._draw_prompt, id="prompt")
        yield Picture(self._draw_hand, id="hand")
        yield Picture(self._draw_keys, id="keys")

    def on_mount(self) -> None:
        self._go_on()

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        if press_key(event, [*self.prompt.buttons, *self._keys()]):
            return
        if key in ("pageup", "pagedown"):
            words = self.query_one("#lesson")
            (words.scroll_page_up if key == "pageup" else words.scroll_page_down)(animate=False)
        elif self.scene and self.moves.steer(self.scene, key):
            self.redraw()
            if suit := [
                card for card in self.scene.pickable if card[-1] == key.upper() and card not in JOKERS
            ]:
                self._ask_why_not(self.scene, suit)

    def _click(self, scene: Scene, card: str) -> None:
        self.moves.click(scene, card)
        self._ask_why_not(scene, [card])

    def _ask_why_not(self, scene: Scene, cards: list[str]) -> None:
        """A grey card cannot be picked, but reaching for it deserves the server's reason."""
        if "cards" in scene.legal and set(cards).isdisjoint(scene.legal["cards"]):
            self.run_worker(self._judge({"command": "play", "card": cards[0]}))

    @property
    def prompt(self) -> Prompt:
        if not (self.exercise and self.scene):
            return Prompt(t.common.loading())
        if is_settled(self.verdict):
            return Prompt("", [Button("enter", self.exercise.next_label, self._go_on, main=True)])
        return your_move(self.moves, self.scene)

    def _keys(self) -> list[Button]:
        keys = [
            Button("tab", t.learn.so_far(), self._show_past),
            Button("escape", t.learn.leave(), partial(self._end, False)),
        ]
        if self.exercise and not is_settled(self.verdict):
            keys.insert(0, Button("i", t.learn.show_me(), lambda: self.run_worker(self._judge(None))))
        return keys

    def _go_on(self) -> None:
        if not self._busy:
            self._busy = True
            self.run_worker(self._fetch())

    async def _fetch(self) -> None:
        try:
            exercise = await anext(self._exercises, None)
        except (Problem, Refused, Unreachable) as failure:
            self._end(failure)
            return
        if exercise is None:
            self._end(True)
            return
        self.exercise, self.verdict, self._busy = exercise, None, False
        self.scene, self.moves = Scene(update_of(exercise.position)), Moves(self, self._try)
        self.moves.follow(self.scene)
        self._write()

    async def _try(self, command: str, turn: int, **fields: object) -> bool:
        await self._judge(cast(Attempt, {"command": command, **fields}))
        return is_settled(self.verdict)

    async def _judge(self, move: Attempt | None) -> None:
        if self._busy or not self.exercise:
            return
        self._busy = True
        verdict = await self.attempt(self.exercise.attempt(move))
        self._busy = False
        if verdict:
            self.verdict = verdict
            self._play_out(verdict, _frames(verdict))
            self._write()

    def _play_out(self, verdict: Verdict, frames: list[Frame]) -> None:
        if not frames or verdict is not self.verdict:
            return
        if not self._linger:
            frames = frames[-1:]
        self.scene = frames[0].scene
        self.moves.follow(self.scene)
        self.redraw()
        if frames[1:]:
            seconds = max(frames[0].seconds, _LEAST_SECONDS) * self._linger
            self.set_timer(seconds, partial(self._play_out, verdict, frames[1:]))

    def _write(self) -> None:
        parts = []
        if verdict := self.verdict:
            heading, ink = verdict_heading(verdict), GAIN if is_settled(verdict) else LOSS
            parts.append(Text.assemble((heading, f"bold {ink}"), " ", harmless(verdict["reason"])))
        if self.exercise and not is_settled(verdict):
            parts.append(Text(harmless(self.exercise.prompt)))
        self.query_one("#words", Static).update(Text("\n\n").join(parts))
        self.query_one("#lesson").scroll_home(animate=False)
        self.redraw()

    def _show_past(self) -> None:
        if self.exercise:
            position = [self.exercise.position, *(self.verdict.get("then", ()) if self.verdict else ())][-1]
            page = Text("\n\n".join(describe_so_far(position, spoken=False)))
            self.app.push_screen(PagesDialog(t.learn.so_far(), {"": page}))

    def _draw_header(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        room, scene = canvas.region.shrink((0, 1, 0, 1)), self.scene
        if self.exercise and scene:
            canvas.line(room, 0, (self.exercise.title, f"bold {GOLD}"), align="left")
            if any(scores := scene.view["scores"]):
                words = "".join(f"  {scene.side_label(side)} {points(scores[side])}" for side in scene.sides)
                canvas.line(room, 0, (words, QUIET), align="right")

    def _draw_felt(self, canvas: Canvas) -> None:
        if self.scene:
            draw_table(canvas, self.scene, self.moves, lambda _: None)

    def _draw_prompt(self, canvas: Canvas) -> None:
        prompt = self.prompt
        canvas.line(canvas.region, 0, (prompt.words, f"bold {GOLD}"))
        draw_buttons(canvas, 1, prompt.buttons)

    def _draw_hand(self, canvas: Canvas) -> None:
        if self.scene:
            draw_hand(canvas, self.scene, self.moves.selection, partial(self._click, self.scene))

    def _draw_keys(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        draw_buttons(canvas, 0, self._keys(), align="left", flat=True)


def _frames(verdict: Verdict) -> list[Frame]:
    """The moves that follow, none of which is the player's to make. The last trick stays on the felt."""
    frames: list[Frame] = []
    for position in verdict.get("then", ()):
        pacer = Pacer()
        pacer.push(update_of(position | {"you": position["you"] | {"legal": None}}))
        frames += iter(pacer.pop, None)
    ends_on_a_trick = len(frames) > 1 and frames[-2].scene.trick_up and frames[-1].scene.phase == "play"
    return frames[:-1] if ends_on_a_trick else frames
