"""The daily deal's secrets, and each user's try at them."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, ForeignKey, String

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "daily_deals",
        Column("day", String, primary_key=True),
        Column("secret", String, nullable=False),
        Column("expert", JSON, nullable=False),
    )
    op.create_table(
        "daily_tries",
        Column("day", String, ForeignKey("daily_deals.day"), primary_key=True),
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("table_id", String, nullable=False, index=True, unique=True),
        Column("started_at", BigInteger, nullable=False),
        Column("ended_at", BigInteger),
        Column("hands", JSON),
    )
