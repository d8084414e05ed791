"""Add pings and draw offers, and give winners the unrated wins that only their losers had."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

# Format 0008 gave no win for an unrated forfeit. The loser's record tells how many are missing.
_MISSING_WINS = sa.text("""
    SELECT theirs.against AS winner, theirs.user_id AS loser, theirs.scope_id, theirs.variant,
        theirs.losses - coalesce(mine.wins, 0) AS count
    FROM records AS theirs LEFT JOIN records AS mine
        ON mine.scope_id = theirs.scope_id AND mine.variant = theirs.variant
        AND CAST(mine.user_id AS TEXT) = theirs.against
        AND mine.against = CAST(theirs.user_id AS TEXT)
    WHERE theirs.losses > coalesce(mine.wins, 0)
        AND theirs.against NOT IN ('people', 'easy', 'medium', 'hard', 'master')
""")
_ADD_WINS = sa.text("""
    INSERT INTO records AS old
        (user_id, scope_id, variant, against, wins, draws, losses, streak, best_streak, form)
    VALUES (:user_id, :scope_id, :variant, :against, :count, 0, 0, 0, 0, '')
    ON CONFLICT (user_id, scope_id, variant, against) DO UPDATE SET wins = old.wins + excluded.wins
""")


def upgrade() -> None:
    """Apply this migration."""
    op.add_column("games", sa.Column("draw_offered_by", sa.Integer))
    op.add_column("games", sa.Column("seen_at", sa.Text, nullable=False, server_default=""))
    op.add_column("games", sa.Column("owed", sa.Text, nullable=False, server_default=""))
    for name, columns, where in (
        ("games_offered", ["channel_id", "rematch_until"], "rematch_until IS NOT NULL"),
        ("games_pinged_by", ["host_id", "pinged_at"], "pinged_at IS NOT NULL"),
        ("games_declined", ["host_id", "guest_id", "ended_at"], "ending = 'declined'"),
    ):
        rows = sa.text(where)
        op.create_index(name, "games", columns, sqlite_where=rows, postgresql_where=rows)
    op.add_column(
        "servers", sa.Column("is_clock_set", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE servers SET is_clock_set = (turn_seconds <> 300)")
    key = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table("mutes", sa.Column("user_id", key, primary_key=True, autoincrement=False))
    db = op.get_bind()
    for row in db.execute(_MISSING_WINS).all():
        for against in (str(row.loser), "people"):
            db.execute(_ADD_WINS, {**row._asdict(), "user_id": int(row.winner), "against": against})
