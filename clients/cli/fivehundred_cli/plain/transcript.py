"""The latest lines of output, so that they can be said again."""

from collections import deque

MOST_LINES = 200


class Transcript:
    """A passage is all that one message from the server, or one typed line, caused to be said."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque(maxlen=MOST_LINES)
        self._in_passage = 0
        self._passage_ended = True

    def add(self, line: str) -> None:
        if line:
            self._lines.append(line)
            self._in_passage = 1 if self._passage_ended else self._in_passage + 1
            self._passage_ended = False

    def end_passage(self) -> None:
        self._passage_ended = True

    def latest(self, count: int | None = None) -> list[str]:
        """That many lines, or else the last passage."""
        return list(self._lines)[-(count or self._in_passage) :]
