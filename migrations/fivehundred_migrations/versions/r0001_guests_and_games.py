"""Guests, their tokens, and finished games."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "users",
        Column("id", String, primary_key=True),
        Column("name", String, nullable=False),
        Column("bot", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
    )
    op.create_table(
        "tokens",
        Column("hash", String, primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("created_at", BigInteger, nullable=False),
    )
    op.create_table(
        "games",
        Column("id", String, primary_key=True),
        Column("finished_at", BigInteger, nullable=False),
        Column("private", Boolean, nullable=False),
        Column("outcome", String, nullable=False),
        Column("winner", Integer),
        Column("record", JSON, nullable=False),
    )
