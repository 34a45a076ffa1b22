"""How a backup or a restore fails."""


class BackupError(Exception):
    """The message is one line that names the cause."""


class Interrupted(BackupError):
    """A restore failed at its last step. If a store's reply was lost, that store may have been replaced."""
