"""Each user's first try at each puzzle."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, String

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "puzzle_tries",
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        Column("puzzle", String, primary_key=True),
        Column("tried_at", BigInteger, nullable=False),
        Column("difficulty", Integer, nullable=False),
        Column("solved", Boolean, nullable=False),
    )
