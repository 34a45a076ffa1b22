"""How long a guest is kept, the account that one has signed in to, and the operator's settings."""

from alembic import op
from sqlalchemy import BigInteger, Column, String

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # Null for those who exist: the server counts their time from when it first finds them so.
    op.add_column("users", Column("kept_until", BigInteger))
    op.create_index("ix_users_kept_until", "users", ["kept_until"])
    op.add_column("users", Column("merged_into", String))
    op.create_index("ix_users_merged_into", "users", ["merged_into"])
    op.create_table(
        "settings", Column("name", String, primary_key=True), Column("value", String, nullable=False)
    )
