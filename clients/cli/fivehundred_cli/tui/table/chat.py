"""The panel that shows the chat among the table's events."""

from collections import deque

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from fivehundred_client.protocol import ChatMessage, Event, View

from ...session.heard import ChatLog
from ...session.profile import Profile
from ...words.language import t
from ...words.table import cut_short, describe_speaker, narrate
from ...words.text import harmless
from ..palette import GOLD, QUIET

MOST_LINES = 120
# While someone reads back, dropping a line would move the rest.
MOST_LINES_READING_BACK = 1000
# The felt shows these, and they would scroll the chat away.
_SEEN = ("dealt", "bid", "auction_won", "discarded", "card", "turned", "trick_won", "game_over")
_SEEN_ON_SEATS = ("ready", "went_on")


class ChatPanel(VerticalScroll, can_focus=False):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.border_title, self.chat, self._profile = t.table.chat(), ChatLog(), profile
        self._lines: deque[tuple[ChatMessage | None, Text]] = deque(maxlen=MOST_LINES_READING_BACK)
        self._text = Static()

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self.anchor()
        self.rewrite()

    @property
    def text(self) -> Text:
        muted = self._profile.muted
        return Text("\n").join(line for chat, line in self._lines if not chat or chat["user"] not in muted)

    @property
    def said(self) -> list[ChatMessage]:
        """The latest first."""
        return [chat for chat, _ in reversed(self._lines) if chat]

    def receive(self, chat: ChatMessage) -> None:
        if self.chat.add(chat):
            name = t.list.labelled(first=describe_speaker(chat), last="")
            self._lines.append((chat, Text.assemble((name, f"bold {GOLD}"), harmless(chat["text"]))))
            self.rewrite()

    def note(self, news: str, ink: str = QUIET) -> None:
        self._lines.append((None, Text(harmless(news), ink)))
        self.rewrite()

    def rewrite(self) -> None:
        reading_back = self._text.is_attached and not self.is_vertical_scroll_end
        while len(self._lines) > MOST_LINES and not reading_back:
            self._lines.popleft()
        if self._text.is_attached:
            self._text.update(self.text)


def news_of(event: Event, view: View) -> str | None:
    """The event in words, unless the felt shows it."""
    is_seen = cut_short(event) if event["type"] == "hand_scored" else event["type"] in _SEEN + _SEEN_ON_SEATS
    return None if is_seen and not event.get("timeout") else narrate(event, view)
