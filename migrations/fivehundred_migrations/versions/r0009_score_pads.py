"""Real cards: score pads and who keeps each, and each series' list of people."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Integer, String

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "pads",
        Column("id", String, primary_key=True),
        Column("seq", Integer, nullable=False),
        Column("changed_at", BigInteger, nullable=False),
        Column("summary", JSON, nullable=False),
        Column("entry", JSON, nullable=False),
    )
    op.create_table(
        "pad_keepers",
        Column("pad_id", String, ForeignKey("pads.id"), primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
    )
    op.create_table(
        "series_people",
        Column("series", String, primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("name", String, nullable=False),
        Column("spelling", String, nullable=False),
        Column("named_by_director", Boolean, nullable=False),
        Column("listed", Boolean, nullable=False),
        Column("directs", Boolean, nullable=False),
        Column("partner", String),
    )
    op.create_index("ix_series_people_namesakes", "series_people", ["series", "spelling"])
