"""Plain mode: the lobby and the table as lines of text, for a screen reader or a pipe."""

from .input_loop import run

__all__ = ["run"]
