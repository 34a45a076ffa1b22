"""Users, their accounts and ratings, and finished games with their reviews."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    def user_id(**options: bool) -> Column[str]:
        return Column("user_id", String, ForeignKey("users.id", ondelete="CASCADE"), **options)  # type: ignore[arg-type]

    op.create_table(
        "users",
        Column("id", String, primary_key=True),
        Column("name", String, nullable=False),
        Column("likeness", String, nullable=False, index=True),
        Column("bot", Boolean, nullable=False),
        Column("banned", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
    )
    op.create_table(
        "accounts",
        user_id(primary_key=True),
        Column("username", String, nullable=False),
        Column("likeness", String, nullable=False, index=True, unique=True),
        Column("password_hash", String, nullable=False),
    )
    op.create_table(
        "tokens",
        Column("hash", String, primary_key=True),
        user_id(nullable=False, index=True),
        Column("created_at", BigInteger, nullable=False),
    )
    op.create_table(
        "ratings",
        user_id(primary_key=True),
        Column("mu", Double, nullable=False, index=True),
        Column("sigma", Double, nullable=False),
        Column("games", Integer, nullable=False),
    )
    op.create_table(
        "games",
        Column("id", String, primary_key=True),
        Column("finished_at", BigInteger, nullable=False),
        Column("summary", JSON, nullable=False),
        Column("record", JSON, nullable=False),
    )
    op.create_table(
        "results",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        user_id(primary_key=True),
        Column("finished_at", BigInteger, nullable=False),
        Column("private", Boolean, nullable=False),
        Column("seat", Integer, nullable=False),
        Column("result", String, nullable=False),
        Column("partner_id", String, nullable=False),
        Column("slams", Integer, nullable=False),
        *(
            Column(f"{kind}_{count}", Integer, nullable=False)
            for kind in ("suit", "no_trumps", "misere", "open_misere")
            for count in ("bid", "made")
        ),
        Column("rating", Integer),
        Column("rating_change", Integer),
    )
    op.create_index("ix_results_history", "results", ["user_id", "finished_at", "game_id"])
    op.create_table(
        "reviews",
        Column("game_id", String, ForeignKey("games.id"), primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("hand", Integer, primary_key=True),
        Column("due_at", BigInteger, index=True),
        Column("review", JSON),
    )
