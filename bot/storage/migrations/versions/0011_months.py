"""Add each month's points, and work them out for the rated games so far."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_MONTH = {
    "sqlite": "strftime('%Y-%m', ended_at, 'unixepoch')",
    "postgresql": "to_char(to_timestamp(ended_at) AT TIME ZONE 'UTC', 'YYYY-MM')",
}
_BY_VARIANT = """
    INSERT INTO months
    SELECT user_id, scope_id, variant, month,
        sum(2 * won + drawn), sum(won), count(*), max(ended_at), true
    FROM (
        SELECT CASE WHEN side = host_side THEN host_id ELSE guest_id END AS user_id,
            coalesce(guild_id, channel_id) AS scope_id, variant, {month} AS month, ended_at,
            CASE WHEN winner = side THEN 1 ELSE 0 END AS won,
            CASE WHEN winner IS NULL THEN 1 ELSE 0 END AS drawn
        FROM games CROSS JOIN (SELECT 0 AS side UNION ALL SELECT 1) AS sides
        WHERE rated_at IS NOT NULL AND ended_at IS NOT NULL
    ) AS results
    WHERE user_id > 0
    GROUP BY user_id, scope_id, variant, month
"""
_OVER_ALL_VARIANTS = """
    INSERT INTO months
    SELECT user_id, scope_id, '', month, sum(points), sum(wins), sum(games), max(played_at), true
    FROM months GROUP BY user_id, scope_id, month
"""


def upgrade() -> None:
    """Apply this migration."""
    op.create_table(
        "months",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("scope_id", sa.BigInteger, primary_key=True),
        sa.Column("variant", sa.Text, primary_key=True),
        sa.Column("month", sa.Text, primary_key=True),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("is_listed", sa.Boolean, nullable=False),
    )
    op.execute(_BY_VARIANT.format(month=_MONTH[op.get_bind().dialect.name]))
    op.execute(_OVER_ALL_VARIANTS)
    ranking = ["points", "games", "played_at", "user_id"]
    op.create_index(
        "months_ranked", "months", ["scope_id", "variant", "is_listed", "month", *ranking, "wins"]
    )
    rows = sa.text("rated_at IS NOT NULL AND ended_at IS NULL")
    op.create_index(
        "games_undated", "games", ["rated_at"], sqlite_where=rows, postgresql_where=rows
    )
