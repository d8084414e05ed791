"""Add records and ratings. Older games stay uncounted here, and the running bot counts them."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column(
        "games", sa.Column("counted", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("rated_at", sa.BigInteger))
    op.add_column("games", sa.Column("points", sa.Text, nullable=False, server_default=""))

    def key(name: str) -> sa.Column[int]:
        return sa.Column(name, sa.BigInteger, primary_key=True)

    def counts(*names: str) -> list[sa.Column[int]]:
        return [sa.Column(name, sa.Integer, nullable=False) for name in names]

    op.create_table(
        "records",
        key("user_id"),
        key("scope_id"),
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("against", sa.Text, primary_key=True),
        *counts("wins", "draws", "losses", "streak", "best_streak"),
        sa.Column("form", sa.Text, nullable=False),
    )
    op.create_table(
        "ratings",
        key("user_id"),
        key("scope_id"),
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("mu", sa.Double, nullable=False),
        sa.Column("sigma", sa.Double, nullable=False),
        *counts("points", "games"),
        sa.Column("rated_at", sa.BigInteger, nullable=False),
        sa.Column("only_opponent", sa.BigInteger),
        sa.Column("is_ranked", sa.Boolean, nullable=False),
    )

    op.create_index("games_by_host", "games", ["host_id", "guest_id", "rated_at"])
    op.create_index("records_against", "records", ["against"])
    op.create_index(
        "ratings_ranked", "ratings", ["scope_id", "variant", "is_ranked", "points", "user_id"]
    )
    for name, table, column, where in (
        ("games_by_guest", "games", "guest_id", "guest_id > 0"),
        ("games_uncounted", "games", "updated_at", "ending IS NOT NULL AND NOT counted"),
        ("ratings_only_opponent", "ratings", "only_opponent", "only_opponent IS NOT NULL"),
    ):
        rows = sa.text(where)
        op.create_index(name, table, [column], sqlite_where=rows, postgresql_where=rows)
