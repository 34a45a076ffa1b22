"""An asyncio client for a Five Hundred server. It reconnects, rejoins and resends by itself."""

from .bots import play_as_bot
from .client import Client
from .errors import Refused, Unreachable
from .fairness import Fairness
from .messages import Json, Message
from .web import create_guest, sign_in

__all__ = [
    "Client",
    "Fairness",
    "Json",
    "Message",
    "Refused",
    "Unreachable",
    "create_guest",
    "play_as_bot",
    "sign_in",
]
