"""Which of a table's chat has been heard, and from whom."""

from collections import deque

from fivehundred_client.protocol import ChatMessage

_MOST_IDS, _MOST_SPEAKERS = 1000, 30


class ChatLog:
    def __init__(self) -> None:
        # Their names by id, the latest first.
        self.speakers: dict[str, str] = {}
        self._ids: deque[int] = deque(maxlen=_MOST_IDS)

    def add(self, chat: ChatMessage) -> bool:
        """Whether it is new. A history repeats chat, and what spectators said comes late, with lower ids."""
        if chat["id"] in self._ids:
            return False
        self._ids.append(chat["id"])
        earlier = [(user, name) for user, name in self.speakers.items() if user != chat["user"]]
        self.speakers = dict([(chat["user"], chat["name"]), *earlier[:_MOST_SPEAKERS]])
        return True
