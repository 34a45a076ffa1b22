"""The panel that shows the chat among the table's events."""

from collections import deque
from itertools import islice

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from fivehundred_client.protocol import (
    ChatMessage,
    Event,
    View,
)

from ...session.profile import Profile
from ...words.narration import cut_short, describe_hand, narrate
from ...words.text import harmless
from ..palette import GOLD, QUIET

MOST_SPEAKERS = 30
MOST_LINES = 120
# While someone reads back, dropping a line would move the rest.
MOST_LINES_READING_BACK = 1000
# The felt shows these, and they would scroll the chat away.
_SEEN = (
    "dealt",
    "bid",
    "card",
    "trick_won",
    "discarded",
    "went_on",
    "ready",
    "auction_won",
    "game_over",
    "turned",
)


class ChatPanel(VerticalScroll, can_focus=False):
    BORDER_TITLE = "Table talk"

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self._lines: deque[tuple[ChatMessage | None, Text]] = deque(maxlen=MOST_LINES_READING_BACK)
        self._chat_ids: deque[int] = deque(maxlen=MOST_LINES_READING_BACK)
        self.speakers: dict[str, str] = {}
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

    def receive(self, chat: ChatMessage) -> None:
        # The history repeats what is already here, and what spectators said comes late, with lower ids.
        if chat["id"] in self._chat_ids:
            return
        self._chat_ids.append(chat["id"])
        self.speakers.pop(chat["user"], None)
        self.speakers = {
            chat["user"]: harmless(chat["name"]),
            **dict(islice(self.speakers.items(), MOST_SPEAKERS)),
        }
        name = harmless(chat["name"]) + (" (watching)" if chat["spectator"] else "")
        self._lines.append((chat, Text.assemble((f"{name}: ", f"bold {GOLD}"), harmless(chat["text"]))))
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
    if event["type"] == "hand_scored":
        return None if cut_short(event) else f"{describe_hand(event, view)}."
    return narrate(event, view) if event["type"] not in _SEEN or event.get("timeout") else None
