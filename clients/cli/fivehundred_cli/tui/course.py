"""The course's contents, which lead to its lessons and then to the first game."""

from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from fivehundred_client.protocol import Lesson

from ..session.exercises import Learner
from ..words.language import t
from .base_screen import BaseScreen, Go
from .buttons import Button, draw_buttons, draw_keys, press_key
from .canvas import Canvas, Picture, Press, wrap
from .exercise import go_through
from .palette import FELT, GAIN, GOLD, TEXT

_WIDTH, _INTRODUCTION_LINES, _LESSON_WIDTH = 72, 5, 28


class CourseScreen(BaseScreen):
    def __init__(self, learner: Learner, leave: Press, linger: float = 1) -> None:
        super().__init__(learner.session)
        self._learner, self._leave, self._linger = learner, Button("escape", t.learn.leave(), leave), linger

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_notice, id="notice")
        yield Picture(self._draw_contents, id="contents")
        yield Picture(lambda canvas: draw_keys(canvas, [self._leave]), id="keys")

    def on_key(self, event: events.Key) -> None:
        press_key(event, [self._onward(), *self._lessons(), self._leave, *self.notice_buttons])

    def _onward(self) -> Button:
        task = self._play if self._learner.has_finished else self._teach
        return Button("enter", self._learner.onward, partial(self.start, task), main=True)

    def _lessons(self) -> list[Button]:
        return [
            Button(str(number), lesson["title"], partial(self.start, partial(self._teach, lesson)))
            for number, lesson in enumerate(self._learner.lessons, 1)
        ]

    async def _teach(self, lesson: Lesson | None = None) -> None:
        await self.attempt(go_through(self.app, self._learner.exercises(lesson), self._linger))
        self.redraw()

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
            canvas.spot(button.label, row, partial(self.start, partial(self._teach, lesson)), repeats=False)
