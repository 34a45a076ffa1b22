"""Plain mode: the lobby and the table as lines of text, for a screen reader or a pipe."""
