"""Guests who gave the invitation code, a tournament's scoring and director, and private rated games."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Integer, String, column, false, select, table

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("users", Column("member", Boolean, nullable=False, server_default=false()))
    op.add_column("tournaments", Column("scoring", Integer, nullable=False, server_default="1"))
    op.add_column("tournaments", Column("director", String))
    # A private game that changed a rating used to be listed for everyone.
    games = table("games", column("id"), column("summary", JSON))
    results = table("results", column("game_id"), column("private", Boolean), column("rating"))
    is_private = select(games.c.summary["private"].as_boolean()).where(games.c.id == results.c.game_id)
    op.execute(
        results.update().where(results.c.rating.is_not(None)).values(private=is_private.scalar_subquery())
    )
