"""Lines in, lines out: the lobby and the table for a screen reader or a pipe."""

from .conversation import run

__all__ = ["run"]
