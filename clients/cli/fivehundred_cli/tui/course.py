"""The course's contents, which lead to its lessons and then to the first game."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from fivehundred_client.protocol import Lesson

from ..session.course import Learner
from ..words.language import t
from .base_screen import BaseScreen, Go
from .buttons import Button, draw_buttons, press_key
from .canvas import Canvas, Picture, Press, wrap
from .exercise import open_exercises
from .palette import FELT, GAIN, GOLD, PANEL, TEXT

_WIDTH, _INTRODUCTION_LINES, _LESSON_WIDTH = 72, 5, 28


class CourseScreen(BaseScreen):
    def __init__(self, learner: Learner, leave: Press, linger: float = 1) -> None:
        super().__init__(learner.session)
        self._learner, self._leave, self._linger = learner, leave, linger

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_contents, id="contents")
        yield Picture(self._draw_keys, id="keys")

    def on_key(self, event: events.Key) -> None:
        press_key(event, [self._onward(), *self._lessons(), *self._keys(), *self.notice_buttons])

    def _onward(self) -> Button:
        press = partial(self.start, self._play) if self._learner.has_finished else self._teach
        return Button("enter", self._learner.onward, press, main=True)

    def _lessons(self) -> list[Button]:
        return [
            Button(str(number), lesson["title"], partial(self._teach, lesson))
            for number, lesson in enumerate(self._learner.lessons, 1)
        ]

    def _keys(self) -> list[Button]:
        return [Button("escape", t.learn.leave(), self._leave)]

    def _teach(self, lesson: Lesson | None = None) -> None:
        open_exercises(self, self._learner.exercises(lesson), lambda _: self.redraw(), self._linger)

    async def _play(self) -> None:
        if table := await self.attempt(self._learner.first_game()):
            self.post_message(Go(table))

    def _draw_contents(self, canvas: Canvas) -> None:
        learner, whole = self._learner, canvas.region
        canvas.fill(whole, FELT)
        lines = wrap(learner.about("full"), min(_WIDTH, canvas.width - 2), _INTRODUCTION_LINES)
        top = max(0, (canvas.height - len(lines) - len(learner.lessons) - 5) // 2)
        canvas.line(whole, top, (t.learn.heading(finished=learner.has_finished), f"bold {GOLD}"))
        for y, line in enumerate(lines, top + 2):
            canvas.line(whole, y, (line, TEXT))
        top += len(lines) + 3
        draw_buttons(canvas, top, [self._onward()])
        for y, (lesson, button) in enumerate(zip(learner.lessons, self._lessons(), strict=True), top + 2):
            row = Region(max(0, (canvas.width - _LESSON_WIDTH) // 2), y, _LESSON_WIDTH, 1)
            tick = " ✓" * learner.has_done(lesson)
            spans = (button.key, f"bold {GOLD}"), (f" {button.label}", TEXT), (tick, GAIN)
            canvas.line(row, 0, *spans, align="left")
            canvas.spot(button.label, row, partial(self._teach, lesson), repeats=False)

    def _draw_keys(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, PANEL)
        draw_buttons(canvas, 0, self._keys(), align="left", flat=True)
