"""Games that are practice, what each player's mistakes cost, and the order and attempts of reviews."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Integer, false

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("results", Column("practice", Boolean, nullable=False, server_default=false()))
    op.add_column("results", Column("lost", JSON(none_as_null=True)))
    op.add_column("reviews", Column("asked_at", BigInteger, nullable=False, server_default="0"))
    op.add_column("reviews", Column("attempts", Integer, nullable=False, server_default="0"))
