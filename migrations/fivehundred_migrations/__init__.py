"""The archive's schema, step by step. Internal: `fivehundred serve` applies it."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

_HERE = Path(__file__).parent


class NewerSchema(Exception):
    """The database is at a revision that this version does not have."""


@cache
def latest_revision() -> str | None:
    return ScriptDirectory(_HERE).get_current_head()


def is_known(revision: str) -> bool:
    return any(script.revision == revision for script in ScriptDirectory(_HERE).walk_revisions())


def current_revision(connection: Connection) -> str | None:
    """None for a database with no schema yet. One that this version does not have raises `NewerSchema`."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and not is_known(current):
        raise NewerSchema(current)
    return current


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Apply what is missing, inside the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, revision)
