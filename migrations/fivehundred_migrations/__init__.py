"""The archive's schema, step by step. Internal: `fivehundred serve` applies it."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

_HERE = Path(__file__).parent


class NewerSchema(Exception):
    """The database is at a revision that this version does not have."""


def latest_revision() -> str | None:
    return ScriptDirectory(_HERE).get_current_head()


def is_known(revision: str) -> bool:
    return any(script.revision == revision for script in ScriptDirectory(_HERE).walk_revisions())


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Apply what is missing, inside the caller's transaction."""
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and not is_known(current):
        raise NewerSchema(current)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_HERE).replace("%", "%%"))
    command.upgrade(config, revision)
