"""The daily deal's result, and the way to its table."""

from fivehundred_client.protocol import Daily

from ..session.daily import daily_of, daily_sections, open_daily, share_lines, table_of
from ..words.language import t
from ..words.text import harmless
from .base_screen import BaseScreen
from .canvas import Button
from .dialogs import PagesDialog, sections_page


async def enter_daily(screen: BaseScreen) -> str | None:
    """Today's table, or else its result is shown."""
    daily = await open_daily(screen.session)
    if not table_of(daily):
        screen.app.push_screen(DailyResult(screen, daily))
    return table_of(daily)


async def show_daily(screen: BaseScreen, day: str) -> None:
    screen.app.push_screen(DailyResult(screen, await daily_of(screen.session, day)))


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
        self._under.spawn(show_daily(self._under, self._previous or ""))
