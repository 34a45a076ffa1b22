"""Web Push: browsers' subscriptions, and the notices that they are owed."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, ForeignKey, Integer, String

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "push_subscriptions",
        Column("id", String, primary_key=True),
        Column(
            "token_hash", String, ForeignKey("tokens.hash", ondelete="CASCADE"), nullable=False, index=True
        ),
        Column("endpoint", String, nullable=False),
        Column("p256dh", String, nullable=False),
        Column("auth", String, nullable=False),
        Column("language", String, nullable=False),
        Column("site", String, nullable=False),
        Column("service", String, nullable=False),
        Column("subscribed_at", BigInteger, nullable=False),
        Column("retry_at", BigInteger, nullable=False),
    )
    op.create_table(
        "push_notices",
        Column(
            "subscription_id",
            String,
            ForeignKey("push_subscriptions.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        Column("key", String, primary_key=True),
        Column("service", String, nullable=False),
        Column("tag", String, nullable=False),
        Column("notice", JSON),
        Column("owed_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger, nullable=False),
        Column("due_at", BigInteger),
        Column("attempts", Integer, nullable=False),
    )
    op.create_index("ix_push_notices_due", "push_notices", ["service", "due_at"])
