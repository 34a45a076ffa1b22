"""What follows a game: its replay, its review, the player's mistakes, or a hand to play again."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from fivehundred_words import sentences

from ...errors import Problem
from ...session.exercises import own_habits, puzzles
from ...session.finished_game import FinishedGame, Progress
from ...words.habits import describe_habit
from ...words.language import t, text_of
from ...words.review import story_headline
from ...words.text import Section, harmless
from ..base_screen import BaseScreen, Go
from ..canvas import Button, numbered
from ..dialogs import Dialog, PagesDialog, Question, sections_page
from .controller import TableController
from .exercise import go_through

_MOST_STORIES = 4  # In a menu, which does not scroll. The whole review has the rest.

Answer = TypeVar("Answer")


class _Waiting(Dialog[Answer]):
    """Closes with the coach's answer. Closing it sooner gives up the wait."""

    def __init__(self, under: BaseScreen, ask: Callable[[Progress], Awaitable[Answer]]) -> None:
        super().__init__(t.review.coach())
        self._under, self._ask, self._note = under, ask, Static(t.review.asking(), id="note", markup=False)

    def body(self) -> ComposeResult:
        yield self._note

    def on_mount(self) -> None:
        self.run_worker(self._wait())

    async def _wait(self) -> None:
        self.close(await self._under.app.attempt(self._ask(self._note.update)))


class _Review(PagesDialog):
    """It grows at its end as the coach works."""

    def __init__(self, under: BaseScreen, game: FinishedGame, lines: Button) -> None:
        super().__init__(t.review.title(), {"": Text(t.review.asking())}, [lines])
        self._under, self._game, self._sections = under, game, list[Section]()

    def on_mount(self) -> None:
        self.run_worker(self._follow())

    async def _follow(self) -> None:
        await self._under.app.attempt(self._game.review(self._add, lambda _: t.story.press_l()))
        if not self._sections:
            self.close()

    def _add(self, sections: list[Section], how_far: str) -> None:
        self._sections += sections
        parts = (sections_page(self._sections, "• "), Text(how_far))
        self.query_one("#page", Static).update(Text("\n\n").join(filter(None, parts)))


class FinishedGameActions:
    def __init__(self, table: TableController, seat: int | None) -> None:
        self._screen, self._app, self._seat = table.screen, table.screen.app, seat
        self._game, self._hands = FinishedGame(table.session, table.table), len(table.sheet)
        self._client = table.session.client

    def buttons(self) -> list[Button]:
        start = self._screen.start
        return [
            *[Button("y", t.tui.mistakes(), partial(start, self.mistakes))] * (self._seat is not None),
            Button("p", t.replay.title(), partial(start, self.replay, 1)),
            Button("v", t.tui.review(), partial(start, self.review)),
            Button("h", t.tui.hand_again(), partial(start, self.ask_which_hand)),
        ]

    async def replay(self, hand: int) -> None:
        lines = await self._game.replay(hand, cards_each_time=True)
        others = [
            Button(key, t.replay.other_hand(later=n > hand), partial(self._screen.start, self.replay, n))
            for key, n in (("p", hand - 1), ("n", hand + 1))
            if 1 <= n <= self._hands
        ]
        page = Text("\n".join(map(harmless, lines)))
        self._app.push_screen(PagesDialog(t.replay.title(), {"": page}, others))

    async def review(self) -> None:
        lines = Button("l", t.story.line(), partial(self._screen.start, self.choose_line))
        self._app.push_screen(_Review(self._screen, self._game, lines))

    async def choose_line(self) -> None:
        stories = [story for story in await self._game.stories() if "line_from" in story]
        if not stories:
            raise Problem(t.story.no_lines())
        lines = (
            (story_headline(each), partial(self._screen.start, self._line, each["hand"])) for each in stories
        )
        self._screen.menu(t.story.line(), numbered(lines))

    async def _line(self, hand: int) -> None:
        page = Text("\n".join(map(harmless, await self._game.line(hand, cards_each_time=True))))
        self._app.push_screen(PagesDialog(t.story.line(), {"": page}))

    async def mistakes(self) -> None:
        found = await self._app.push_screen_wait(_Waiting(self._screen, self._game.mistakes))
        if found and await go_through(self._app, self._game.exercises(found)):
            hands, screen = sorted({each["hand"] for each in found["mistakes"]}), self._screen
            again = ((t.review.play_hand(hand=n), partial(screen.start, self._play_again, n)) for n in hands)
            whole = Button("v", t.review.whole(), partial(screen.start, self.review))
            items = [*numbered(again), whole]
            note = text_of(
                sentences(found["summary"], *map(story_headline, found["stories"][:_MOST_STORIES]))
            )
            # There is room for the surest. `history` has them all.
            for habit in (await own_habits(self._client))["habits"][:1]:
                items.append(Button("z", habit["offer"], partial(screen.start, self._solve, habit["theme"])))
                note += f"\n\n{describe_habit(habit)}"
            screen.menu(t.table.mistakes(), items, note)

    async def _solve(self, theme: str) -> None:
        await go_through(self._app, puzzles(self._client, theme))

    async def ask_which_hand(self) -> None:
        typed = await self._app.push_screen_wait(Question(t.review.which_hand(), t.review.hand_example()))
        if typed and typed.isascii() and typed.isdigit():
            await self._play_again(int(typed))
        elif typed:
            raise Problem(t.review.no_such_hand())

    async def _play_again(self, hand: int) -> None:
        self._screen.post_message(Go(await self._game.play_again(hand, self._seat or 0)))
