"""How a backup or a restore fails."""

SAME_FLAGS = "Give the same --data-dir, --redis-url and --database-url as the server has."


class BackupError(Exception):
    """The message is one line that names the cause."""


class Interrupted(BackupError):
    """A restore failed at its last step. If a store's reply was lost, that store may have been replaced."""
