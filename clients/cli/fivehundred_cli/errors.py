"""The failure that a player is told of in one line."""


class Problem(Exception):
    """Its text names the cause and, where it can, the way out."""
