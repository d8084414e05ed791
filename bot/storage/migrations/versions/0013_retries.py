"""Add what marks a game as a retry."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column("games", sa.Column("retry_marks", sa.Text, nullable=False, server_default=""))
    op.add_column("games", sa.Column("inherited", sa.Integer, nullable=False, server_default="0"))
