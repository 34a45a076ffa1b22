"""The course's contents, which lead to its lessons and then to the first game."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from fivehundred_client.protocol import Lesson

from ..session.exercises import Learner
from ..words.language import t
from .base_screen import BaseScreen
from .canvas import Button, Canvas, Picture, Press, draw_buttons, numbered, press_key, wrap
from .palette import FELT, GAIN, GOLD, TEXT
from .table.exercise import go_through

_WIDTH, _INTRODUCTION_LINES, _LESSON_WIDTH = 72, 5, 28


class CourseScreen(BaseScreen):
    def __init__(self, learner: Learner, leave: Press) -> None:
        super().__init__(learner.session)
        self._learner, self._leave = learner, leave

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_contents, id="contents")
        yield Picture(self.draw_keys, id="keys")

    def on_key(self, event: events.Key) -> None:
        press_key(event, [self._onward(), *self._lessons(), *self.keys(), *self.notice_buttons])

    def keys(self) -> list[Button]:
        return [Button("escape", t.learn.leave(), self._leave)]

    def _onward(self) -> Button:
        learner = self._learner
        press = partial(self.go, learner.first_game) if learner.has_finished else self._teach
        return Button("enter", learner.onward, press, main=True)

    def _lessons(self) -> list[Button]:
        return numbered((lesson["title"], partial(self._teach, lesson)) for lesson in self._learner.lessons)

    def _teach(self, lesson: Lesson | None = None) -> None:
        self.start(go_through, self.app, self._learner.exercises(lesson))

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
