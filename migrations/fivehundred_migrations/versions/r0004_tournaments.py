"""Finished tournaments, and who played in them."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, String

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "tournaments",
        Column("id", String, primary_key=True),
        Column("series", String, nullable=False, index=True),
        Column("finished_at", BigInteger, nullable=False),
        Column("seq", Integer, nullable=False),
        Column("name", String, nullable=False),
        Column("format", String, nullable=False),
        Column("private", Boolean, nullable=False),
        Column("best", Integer, nullable=False),
        Column("log", JSON, nullable=False),
    )
    op.create_table(
        "tournament_players",
        Column("tournament_id", String, ForeignKey("tournaments.id"), primary_key=True),
        Column("entrant", String, primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("name", String, nullable=False),
        Column("rank", Integer),
        Column("out_of", Integer),
        Column("score", Double),
    )
