"""Add what games between people need: clocks, pings, rematches and opting out."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    """Apply this migration."""
    for name in ("turn_seconds", "host_wins", "guest_wins", "draws"):
        op.add_column("games", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    for name in ("deadline", "alarm_at", "pinged_at", "rematch_by", "series_id"):
        op.add_column("games", sa.Column(name, sa.BigInteger))

    op.create_index("games_by_channel", "games", ["channel_id", "id"])
    for name, columns in (
        ("games_due", ["alarm_at"]),
        ("games_pinged", ["host_id", "guest_id", "pinged_at"]),
    ):
        rows = sa.text(f"{columns[-1]} IS NOT NULL")
        op.create_index(name, "games", columns, sqlite_where=rows, postgresql_where=rows)

    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table("opt_outs", sa.Column("user_id", key, primary_key=True, autoincrement=False))
    op.create_table(
        "heartbeats",
        sa.Column("shard_id", key, primary_key=True, autoincrement=False),
        sa.Column("seen_at", sa.BigInteger, nullable=False),
    )
