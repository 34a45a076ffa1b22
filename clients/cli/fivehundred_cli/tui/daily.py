"""The daily deal's result, and the way to its table."""

from rich.text import Text

from fivehundred_client.protocol import Daily

from ..session.daily import daily_of, open_daily, share_text, table_of
from ..words.daily import describe_day, describe_hand, describe_row
from ..words.text import harmless
from .base_screen import BaseScreen, Go
from .buttons import Button
from .dialogs import PagesDialog
from .palette import GOLD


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
        self._under, self._previous = under, daily["previous"]
        self._share = share_text(under.session, daily)
        super().__init__(f"The daily deal, {daily['day']}", {"Result": _page(daily, self._share)})

    def buttons(self) -> list[Button]:
        copy = [Button("c", "Copy result", self._copy, main=True)] if self._share else []
        before = [Button("b", "The deal before", self._go_back)] if self._previous else []
        return [*copy, *before, *super().buttons()]

    def _copy(self) -> None:
        self.app.copy_to_clipboard("\n".join(map(harmless, (self._share or "").splitlines())))
        self.notify("Copied, if your terminal allows it.")

    def _go_back(self) -> None:
        self.close()
        self._under.run_worker(show_daily(self._under, self._previous or ""))


def _page(daily: Daily, share: str | None) -> Text:
    sections = {
        "": [describe_day(daily)],
        "To share": (share or "").splitlines(),
        "Hand by hand": [
            f"{number if not index else ' '}  {line}"
            for number, hand in enumerate(daily["hands"], 1)
            for index, line in enumerate(describe_hand(hand))
        ],
        "Standings": list(map(describe_row, daily["standings"])),
    }
    return Text("\n\n").join(
        Text.assemble((title and f"{title}\n", f"bold {GOLD}"), "\n".join(map(harmless, lines)))
        for title, lines in sections.items()
        if lines
    )
