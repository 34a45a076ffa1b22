"""A rating for each number of players, and results of games for other than four."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, String

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    # Every game so far had four players.
    op.add_column("results", Column("players", Integer, nullable=False, server_default="4"))
    op.add_column("results", Column("second_partner_id", String))
    # SQLite cannot change a primary key, so the table is made again.
    op.execute("CREATE TABLE old_ratings AS SELECT * FROM ratings")
    op.drop_table("ratings")
    op.create_table(
        "ratings",
        Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), primary_key=True),
        Column("players", Integer, primary_key=True),
        Column("mu", Double, nullable=False),
        Column("sigma", Double, nullable=False),
        Column("games", Integer, nullable=False),
    )
    op.execute("INSERT INTO ratings SELECT user_id, 4, mu, sigma, games FROM old_ratings")
    op.drop_table("old_ratings")
    op.create_index("ix_ratings_leaders", "ratings", ["players", "mu"])
