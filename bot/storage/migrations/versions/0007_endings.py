"""Give a game's end, its rematch offer and its taken-back moves fields of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column("games", sa.Column("ended_at", sa.BigInteger))
    op.add_column("games", sa.Column("rematch_until", sa.BigInteger))
    op.add_column(
        "games", sa.Column("gave_way", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("undone", sa.Integer, nullable=False, server_default="0"))
    # In format 0006 a press of Play again overwrote updated_at, so rated_at is nearer the truth.
    # There, rematch_by also marked a challenge that gave way to a game against the computer.
    op.execute("""
        UPDATE games SET
            ended_at = coalesce(rated_at, updated_at),
            rematch_until = CASE WHEN rematch_by IS NOT NULL AND guest_id <> -2
                THEN updated_at + turn_seconds END,
            gave_way = (rematch_by IS NOT NULL AND guest_id = -2)
        WHERE ending IS NOT NULL
    """)
