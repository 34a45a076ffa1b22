"""The panel that shows the chat among the table's events."""

from collections import deque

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
from ...updates import moved_by_bot
from ...words.narration import describe_hand, narrate
from ...words.text import harmless
from ..palette import GOLD, QUIET

MOST_LINES = 120
# The felt shows these, and they would scroll the chat away.
_SEEN = ("dealt", "bid", "card", "trick_won", "discarded", "went_on", "ready", "auction_won")


class ChatPanel(VerticalScroll, can_focus=False):
    BORDER_TITLE = "Table talk"

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self._lines: deque[tuple[ChatMessage | None, Text]] = deque(maxlen=MOST_LINES)
        self._last_chat = -1
        self._text = Static()

    def compose(self) -> ComposeResult:
        yield self._text

    def on_mount(self) -> None:
        self.anchor()
        self.rewrite()

    @property
    def speakers(self) -> dict[str, str]:
        return {chat["user"]: harmless(chat["name"]) for chat, _ in self._lines if chat}

    @property
    def text(self) -> Text:
        muted = self._profile.muted
        return Text("\n").join(line for chat, line in self._lines if not chat or chat["user"] not in muted)

    def receive(self, chat: ChatMessage) -> None:
        # After a reconnection the history repeats what is already here.
        if chat["id"] <= self._last_chat and any(old and old["id"] == chat["id"] for old, _ in self._lines):
            return
        self._last_chat = max(self._last_chat, chat["id"])
        name = harmless(chat["name"]) + (" (watching)" if chat["spectator"] else "")
        self._lines.append((chat, Text.assemble((f"{name}: ", f"bold {GOLD}"), harmless(chat["text"]))))
        self.rewrite()

    def report(self, event: Event, view: View) -> None:
        seat = moved_by_bot(event)
        player = None if seat is None else view["seats"][seat]
        timed_out = player and not player.get("stand_in") and not player.get("open")
        if event["type"] == "hand_scored":
            self.note(f"{describe_hand(event, view)}.")
        elif (event["type"] not in _SEEN or timed_out) and (news := narrate(event, view)):
            self.note(news)

    def note(self, news: str) -> None:
        self._lines.append((None, Text(harmless(news), QUIET)))
        self.rewrite()

    def rewrite(self) -> None:
        if self._text.is_attached:
            self._text.update(self.text)
