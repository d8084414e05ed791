"""Add arenas and crowds."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column("games", sa.Column("arena_id", sa.BigInteger))
    op.add_column("games", sa.Column("arena_scores", sa.Text, nullable=False, server_default=""))
    _create_gatherings(
        "arenas",
        *_required(sa.Integer, "turn_seconds", "minutes"),
        *_required(sa.BigInteger, "ends_at"),
        *_required(sa.Boolean, "is_announced"),
    )
    op.create_table(
        "entrants",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("arena_id", sa.BigInteger, primary_key=True, index=True),
        *_required(sa.BigInteger, "scope_id", "channel_id"),
        *_required(sa.Integer, "reached", "points", "wins"),
        sa.Column("last_opponent", sa.BigInteger, index=True),
        *_required(sa.Integer, "starts_running"),
        sa.Column("waiting_since", sa.BigInteger),
        *_required(sa.Boolean, "has_left"),
    )
    _create_gatherings(
        "crowds",
        *_required(sa.Text, "level", "emojis", "moves"),
        *_required(sa.Integer, "seconds"),
        *_required(sa.BigInteger, "moved_at"),
        sa.Column("closes_at", sa.BigInteger),
        sa.Column("unjudged", sa.Integer),
        sa.Column("cut_short", sa.Text),
    )
    op.create_table(
        "votes",
        sa.Column("crowd_id", sa.BigInteger, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, primary_key=True, index=True),
        *_required(sa.BigInteger, "scope_id", "id"),
        *_required(sa.Integer, "square"),
    )


def _create_gatherings(table: str, *columns: sa.Column[Any]) -> None:
    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        table,
        sa.Column("id", key, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("starter_id", sa.BigInteger, nullable=False, index=True),
        *_required(sa.BigInteger, "scope_id", "channel_id", "message_id"),
        *_required(sa.Text, "language", "variant"),
        *_required(sa.Boolean, "can_post", "is_over", "is_settled"),
        *columns,
    )
    for name, column, where in (
        ("open", "channel_id", "NOT is_over"),
        ("unsettled", "id", "NOT is_settled"),
    ):
        rows = sa.text(where)
        op.create_index(
            f"{table}_{name}",
            table,
            [column],
            unique=True,
            sqlite_where=rows,
            postgresql_where=rows,
        )


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]
