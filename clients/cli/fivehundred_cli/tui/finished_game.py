"""Opens a finished game's review, the player's mistakes, or a hand to play again."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Generic, TypeVar

from textual.app import ComposeResult
from textual.widgets import Static

from fivehundred_client import Refused, Unreachable
from fivehundred_client.protocol import Mistakes, Review

from ..session.finished_game import FinishedGame, Progress
from ..words.language import t
from ..words.review import review_sections
from .base_screen import BaseScreen, Go, show_error
from .buttons import Button
from .dialogs import Dialog, Menu, PagesDialog, Question, sections_page
from .exercise import open_exercises

Answer = TypeVar("Answer")


class _Waiting(Dialog[Answer], Generic[Answer]):
    """Closes with the coach's answer. Closing it sooner gives up the wait."""

    def __init__(self, ask: Callable[[Progress], Awaitable[Answer]]) -> None:
        super().__init__(t.review.coach())
        self._ask = ask

    def body(self) -> ComposeResult:
        yield Static(t.review.asking(), id="note", markup=False)

    def on_mount(self) -> None:
        self.run_worker(self._wait())

    async def _wait(self) -> None:
        try:
            self.close(await self._ask(self.query_one("#note", Static).update))
        except (Refused, Unreachable) as failure:
            show_error(self, str(failure))
            self.close()


class FinishedGameActions:
    def __init__(self, screen: BaseScreen, table: str, seat: int | None) -> None:
        self._screen, self._app, self._seat = screen, screen.app, seat
        self._game = FinishedGame(screen.session, table)

    def mistakes(self) -> None:
        self._app.push_screen(_Waiting(self._game.mistakes), self._show_mistakes)

    def review(self) -> None:
        self._app.push_screen(_Waiting(self._game.review), self._show_review)

    def ask_which_hand(self) -> None:
        self._app.push_screen(Question(t.review.which_hand(), t.review.hand_example()), self._chosen)

    def _chosen(self, typed: str | None) -> None:
        if typed and typed.isascii() and typed.isdigit():
            self._play_again(int(typed))
        elif typed:
            show_error(self._screen, t.review.no_such_hand())

    def _show_review(self, review: Review | None) -> None:
        if review:
            self._app.push_screen(
                PagesDialog(t.review.title(), {"": sections_page(review_sections(review), "• ")})
            )

    def _show_mistakes(self, found: Mistakes | None) -> None:
        if found and found["mistakes"]:
            open_exercises(
                self._screen, self._game.exercises(found), lambda done: self._sum_up(found) if done else None
            )
        elif found:
            self._sum_up(found)

    def _sum_up(self, found: Mistakes) -> None:
        hands = sorted({each["hand"] for each in found["mistakes"]})
        items = [
            Button(str(n), t.review.play_hand(hand=hand), partial(self._play_again, hand))
            for n, hand in enumerate(hands, 1)
        ]
        items.append(Button("v", t.review.whole(), self.review))
        self._app.push_screen(Menu(t.table.mistakes(), items, found["summary"]))

    def _play_again(self, hand: int) -> None:
        async def go() -> None:
            if table := await self._screen.attempt(self._game.play_again(hand, self._seat or 0)):
                self._screen.post_message(Go(table))

        self._screen.run_worker(go())
