"""Create the table of games."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    """Apply this migration."""
    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "games",
        sa.Column("id", key, primary_key=True, autoincrement=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("guild_id", sa.BigInteger),
        sa.Column("can_post", sa.Boolean, nullable=False),
        sa.Column("variant", sa.Text, nullable=False),
        sa.Column("level", sa.Text, nullable=False),
        sa.Column("first", sa.Text, nullable=False),
        sa.Column("host_id", sa.BigInteger, nullable=False),
        sa.Column("guest_id", sa.BigInteger, nullable=False),
        sa.Column("host_side", sa.Integer, nullable=False),
        sa.Column("interaction_id", sa.BigInteger, nullable=False),
        sa.Column("updated_at", sa.BigInteger, nullable=False),
        sa.Column("slot", sa.Integer),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("ending", sa.Text),
        sa.Column("winner", sa.Integer),
        sa.Column("message_id", sa.BigInteger, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
    live, ended = sa.text("ending IS NULL"), sa.text("ending IS NOT NULL")
    op.create_index(
        "games_live",
        "games",
        ["channel_id", "slot"],
        unique=True,
        sqlite_where=live,
        postgresql_where=live,
    )
    op.create_index(
        "games_ended_by", "games", ["interaction_id"], sqlite_where=ended, postgresql_where=ended
    )
