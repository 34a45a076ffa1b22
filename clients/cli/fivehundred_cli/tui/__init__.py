"""The full-screen client: a lobby and a table, by keys or by mouse."""

from .app import run

__all__ = ["run"]
