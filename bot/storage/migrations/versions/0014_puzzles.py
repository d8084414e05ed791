"""Add attempts at the daily puzzle, and where they were finished or shared."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    """Apply this migration."""
    op.create_table(
        "attempts",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("tried", sa.Text, nullable=False),
        sa.Column("is_solved", sa.Boolean, nullable=False),
    )
    op.create_table(
        "finishers",
        sa.Column("user_id", sa.BigInteger, primary_key=True),
        sa.Column("day", sa.Integer, primary_key=True),
        sa.Column("channel_id", sa.BigInteger, primary_key=True),
        sa.Column("scope_id", sa.BigInteger, nullable=False),
        sa.Column("shared_by", sa.BigInteger),
    )
    op.create_index("finishers_here", "finishers", ["scope_id", "day"])
