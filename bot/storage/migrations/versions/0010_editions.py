"""Count the changes that a board must show apart from other saves."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    """Apply this migration."""
    op.add_column("games", sa.Column("edition", sa.Integer, nullable=False, server_default="0"))
