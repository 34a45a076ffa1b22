"""Lines under headings, which the full screen draws and plain mode prints."""

from collections.abc import Iterable

Section = tuple[str, list[str]]


def as_lines(sections: Iterable[Section]) -> list[str]:
    """Without the sections that are empty."""
    return [line for title, lines in sections if lines for line in (title, *(f"  {each}" for each in lines))]
