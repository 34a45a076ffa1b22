"""The daily deal's result, and the way to its table."""

from fivehundred_client.protocol import Daily

from ..session.daily import daily_of, daily_sections, open_daily, share_lines, table_of
from ..words.language import t
from ..words.text import harmless
from .base_screen import BaseScreen, Go
from .buttons import Button
from .dialogs import PagesDialog, sections_page


async def go_to_daily(screen: BaseScreen) -> None:
    """To today's table, or to its result once it has been played."""
    if daily := await screen.attempt(open_daily(screen.session)):
        if table := table_of(daily):
            screen.post_message(Go(table))
        else:
            screen.app.push_screen(DailyResult(screen, daily))


async def show_daily(screen: BaseScreen, day: str) -> None:
    if daily := await screen.attempt(daily_of(screen.session, day)):
        screen.app.push_screen(DailyResult(screen, daily))


class DailyResult(PagesDialog):
    def __init__(self, under: BaseScreen, daily: Daily) -> None:
        self._under, self._previous, self._share = under, daily["previous"], share_lines(under.session, daily)
        super().__init__(t.daily.title(), {"": sections_page(daily_sections(under.session, daily))})

    def buttons(self) -> list[Button]:
        copy = [Button("c", t.daily.copy(), self._copy, main=True)] if self._share else []
        before = [Button("b", t.daily.before(), self._go_back)] if self._previous else []
        return [*copy, *before, *super().buttons()]

    def _copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(map(harmless, self._share)))
        self.notify(t.daily.copied())

    def _go_back(self) -> None:
        self.close()
        self._under.run_worker(show_daily(self._under, self._previous or ""))
