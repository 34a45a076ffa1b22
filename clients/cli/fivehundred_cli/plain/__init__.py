"""Lines in, lines out: the lobby and the table for a screen reader or a pipe."""

from .input_loop import run

__all__ = ["run"]
