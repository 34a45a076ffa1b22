"""Operators and the log of their actions, silenced users, and reports with their chat."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, String

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for name in ("operators", "silenced_users"):
        op.create_table(
            name, Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True)
        )
    op.create_table(
        "operator_actions",
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("made_at", BigInteger, nullable=False),
        Column("actor", String, nullable=False),
        Column("via", String, nullable=False),
        Column("action", String, nullable=False),
        Column("target", String, nullable=False),
        Column("detail", String, nullable=False),
    )
    op.create_table(
        "abuse_reports",
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("key", String, nullable=False, index=True, unique=True),
        Column("made_at", BigInteger, nullable=False),
        Column("reporter_id", String, ForeignKey("users.id", ondelete="SET NULL"), index=True),
        Column("table_id", String, nullable=False),
        Column("table_name", String, nullable=False),
        Column("user_id", String, nullable=False),
        Column("name", String, nullable=False),
        Column("about_id", String, ForeignKey("users.id", ondelete="SET NULL"), index=True),
        Column("text", String, nullable=False),
        Column("closed", Boolean, nullable=False),
    )
    op.create_table(
        "reported_lines",
        Column("report", Integer, ForeignKey("abuse_reports.number", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("user_id", String, nullable=False),
        Column("owner_id", String, ForeignKey("users.id", ondelete="CASCADE"), index=True),
        Column("name", String, nullable=False),
        Column("text", String, nullable=False),
        Column("spectator", Boolean, nullable=False),
    )
