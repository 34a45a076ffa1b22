"""Groups with their members and records, and guests' links to a second device."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, String

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "groups",
        Column("id", String, primary_key=True),
        Column("link", String, nullable=False, index=True, unique=True),
        Column("name", String, nullable=False),
        Column("settings", JSON, nullable=False),
    )
    op.create_table(
        "group_members",
        Column("group_id", String, ForeignKey("groups.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("place", Integer, nullable=False),
        Column("removed", Boolean, nullable=False),
        Column("gathered_at", BigInteger, nullable=False),
    )
    op.create_table(
        "group_games",
        Column("id", String, primary_key=True),
        Column("group_id", String, ForeignKey("groups.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("seq", Integer, nullable=False),
        Column("played", Integer, nullable=False),
        Column("changed_at", BigInteger, nullable=False),
    )
    op.create_table(
        "group_seats",
        Column("game_id", String, ForeignKey("group_games.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("side", Integer, nullable=False),
        Column("won", Integer, nullable=False),
    )
    op.create_table(
        "device_links",
        Column("token_hash", String, ForeignKey("tokens.hash", ondelete="CASCADE"), primary_key=True),
        Column("hash", String, nullable=False, index=True),
        Column("made_at", BigInteger, nullable=False),
    )
