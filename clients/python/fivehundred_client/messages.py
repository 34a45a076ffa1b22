"""A message from the server, and the bounded queue of unread ones."""

import asyncio
from collections import deque
from typing import Any, NamedTuple, cast

from .protocol import ChatMessage, Dismissal, Gathering, Group, Invite, Pad, TournamentUpdate, Turn, Update

Json = dict[str, Any]

CAPACITY = 1024
_REPLACEABLE = ("update", "chat", "lobby", "tournament", "pad", "group")


class Message(NamedTuple):
    """`kind` is `update`, `chat`, `lobby`, `tournament`, `pad`, `group`, `group_moved`, `group_left`,
    `gathering`, `dismissed`, `invite`, `turn` or `notice`, or else the client's own `offline` or `online`.

    The properties give `data` with its type, or None if the message is of another kind.
    """

    kind: str
    data: Json

    @property
    def update(self) -> Update | None:
        return cast(Update, self.data) if self.kind == "update" else None

    @property
    def chat(self) -> ChatMessage | None:
        return cast(ChatMessage, self.data) if self.kind == "chat" else None

    @property
    def tournament(self) -> TournamentUpdate | None:
        """The whole tournament, however little of it the server sent."""
        return cast(TournamentUpdate, self.data) if self.kind == "tournament" else None

    @property
    def pad(self) -> Pad | None:
        return cast(Pad, self.data) if self.kind == "pad" else None

    @property
    def group(self) -> Group | None:
        return cast(Group, self.data) if self.kind == "group" else None

    @property
    def gathering(self) -> Gathering | None:
        return cast(Gathering, self.data) if self.kind == "gathering" else None

    @property
    def dismissal(self) -> Dismissal | None:
        return cast(Dismissal, self.data) if self.kind == "dismissed" else None

    @property
    def invite(self) -> Invite | None:
        return cast(Invite, self.data) if self.kind == "invite" else None

    @property
    def turn(self) -> Turn | None:
        """A slow game has begun, or ceased, to wait for you. These follow a `table.mine`."""
        return cast(Turn, self.data) if self.kind == "turn" else None

    @property
    def notice(self) -> str | None:
        """The text of the operator's announcement."""
        return str(self.data.get("text", "")) if self.kind == "notice" else None


class Inbox:
    """Unread messages, oldest first."""

    def __init__(self) -> None:
        self._messages: deque[Message] = deque(maxlen=CAPACITY)
        self._changed = asyncio.Event()
        self.ending: Exception | None = None

    @property
    def full(self) -> bool:
        return len(self._messages) == CAPACITY

    def put(self, message: Message) -> None:
        self._messages.append(message)
        self._changed.set()

    def drop_replaceable(self) -> None:
        """Drop the messages that watching everything again will replace."""
        kept = [message for message in self._messages if message.kind not in _REPLACEABLE]
        self._messages = deque(kept[-CAPACITY // 2 :], maxlen=CAPACITY)

    def end(self, reason: Exception) -> None:
        """Once the rest is read, `get` raises `reason`."""
        self.ending = self.ending or reason
        self._changed.set()

    async def get(self) -> Message:
        while not self._messages:
            if self.ending:
                raise self.ending
            self._changed.clear()
            await self._changed.wait()
        return self._messages.popleft()
