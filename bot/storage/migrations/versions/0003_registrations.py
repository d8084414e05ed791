"""Remember which commands were registered, so that unchanged ones are not sent again."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """Apply this migration."""
    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "registrations",
        sa.Column("scope_id", key, primary_key=True, autoincrement=False),
        sa.Column("digest", sa.Text, nullable=False),
    )
