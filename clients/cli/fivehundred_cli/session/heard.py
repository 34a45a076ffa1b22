"""What both screens keep of the server's messages: its notice, an invite, and who has chatted."""

import time
from collections import deque

from fivehundred_client import Message
from fivehundred_client.protocol import ChatMessage, Invite

from .profile import Profile

_MOST_IDS, _MOST_SPEAKERS = 1000, 30
_INVITE_SECONDS = 30 * 60


def changes_turns(message: Message) -> bool:
    """Whether to ask again which slow games wait. The server tells only a connection that has asked."""
    update = message.update
    return bool(message.turn or (update and "history" in update and update["view"]["settings"]["slow"]))


class News:
    """What comes wherever the player is. A screen clears the `notice` when the player dismisses it."""

    def __init__(self, profile: Profile) -> None:
        self.offline, self.notice = False, ""
        self._profile, self._last_notice = profile, ""
        self._invite: Invite | None = None
        self._invited_at = 0.0

    def hear(self, message: Message) -> bool:
        """Whether the message is such news, and is to be told."""
        if message.kind in ("offline", "online"):
            self.offline = message.kind == "offline"
        elif message.notice is not None and message.notice != self._last_notice:
            self.notice = self._last_notice = message.notice  # It is sent again after each reconnection.
        elif message.invite and message.invite["inviter"]["id"] not in self._profile.muted:
            self._invite, self._invited_at = message.invite, time.monotonic()
        else:
            return False
        return True

    @property
    def invite(self) -> Invite | None:
        """The latest, unless it is old or has been taken."""
        return self._invite if time.monotonic() - self._invited_at < _INVITE_SECONDS else None

    def take_invite(self) -> Invite | None:
        invite, self._invite = self.invite, None
        return invite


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
