"""The error that a command or a screen shows to the player, in one line."""


class Problem(Exception):
    """Its text names the cause and, where it can, the way out."""
