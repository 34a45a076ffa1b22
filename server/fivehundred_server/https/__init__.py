"""HTTPS for `--domain`, with a certificate that the server gets and renews by itself."""

from contextlib import AbstractAsyncContextManager, nullcontext
from typing import TYPE_CHECKING

from ..config import Config
from ..process.listening import Listeners

if TYPE_CHECKING:
    from .site import Https


def secured(config: Config, listeners: Listeners) -> "AbstractAsyncContextManager[Https | None]":
    """A server with no domain loads none of this package's libraries."""
    if not config.domain:
        return nullcontext()
    from .site import Https

    return Https.serving(config, listeners)
