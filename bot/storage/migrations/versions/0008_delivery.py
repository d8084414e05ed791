"""Remember which boards may not show their game yet."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column("games", sa.Column("redraw_at", sa.BigInteger))
    op.add_column(
        "games", sa.Column("is_unshown", sa.Boolean, nullable=False, server_default=sa.false())
    )
    rows = sa.text("redraw_at IS NOT NULL")
    op.create_index(
        "games_to_redraw", "games", ["redraw_at"], sqlite_where=rows, postgresql_where=rows
    )
