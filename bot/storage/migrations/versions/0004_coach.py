"""Remember whether a hint was given, and the mistakes found in a finished game."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column(
        "games", sa.Column("hinted", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.add_column("games", sa.Column("mistakes", sa.Text))
