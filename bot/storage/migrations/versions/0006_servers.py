"""Add each server's settings, and a game's language and emojis."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column("games", sa.Column("language", sa.Text, nullable=False, server_default="en"))
    op.add_column("games", sa.Column("emojis", sa.Text, nullable=False, server_default=""))
    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    texts = ("channel_ids", "role_ids", "level", "variant", "emojis", "language")
    numbers = ("cooldown_seconds", "turn_seconds", "games_per_channel")
    op.create_table(
        "servers",
        sa.Column("id", key, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        *(sa.Column(name, sa.Integer, nullable=False) for name in numbers),
    )
    op.create_table(
        "starts",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("scope_id", sa.BigInteger, primary_key=True),
        sa.Column("started_at", sa.BigInteger, nullable=False),
    )
