"""A crowd's votes. Of a turn that has been played, only those for a best move are kept."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func, select, text

from bot.game.rules import Square
from bot.storage.gatherings import Crowd
from bot.storage.prepared import read, send
from bot.storage.schema import votes


class Vote(NamedTuple):
    """One person's choice for one turn."""

    id: int  # That of the interaction, so a later vote has a higher one.
    user_id: int
    square: Square


# SQLite and PostgreSQL read this alike. Pressing the same square again must not cost it a tie.
_CAST = text("""
    INSERT INTO votes AS old (crowd_id, turn, user_id, scope_id, id, square)
    VALUES (:crowd_id, :turn, :user_id, :scope_id, :id, :square)
    ON CONFLICT (crowd_id, turn, user_id) DO UPDATE SET id = excluded.id, square = excluded.square
    WHERE old.id < excluded.id AND old.square <> excluded.square
""")
_OF_TURN = select(votes.c.id, votes.c.user_id, votes.c.square).where(
    votes.c.crowd_id == bindparam("crowd"), votes.c.turn == bindparam("turn")
)


def cast(db: Connection, crowd: Crowd, vote: Vote) -> None:
    """Store a vote for the crowd's next move, in place of that person's earlier one."""
    turn = len(crowd.moves)
    send(db, _CAST, crowd_id=crowd.id, turn=turn, scope_id=crowd.scope_id, **vote._asdict())


def for_next_move(db: Connection, crowd: Crowd) -> list[Vote]:
    """Return the open vote's ballots, the earliest first."""
    return sorted(map(Vote._make, read(db, _OF_TURN, crowd=crowd.id, turn=len(crowd.moves))))


def keep_only(db: Connection, crowd: Crowd, turn: int, squares: Collection[Square]) -> None:
    """Delete a turn's votes for any other square."""
    of_turn = votes.delete().where(votes.c.crowd_id == crowd.id, votes.c.turn == turn)
    db.execute(of_turn.where(votes.c.square.not_in(list(squares))))


def most_often_kept(db: Connection, crowd: Crowd, limit: int) -> list[tuple[int, int]]:
    """Return the ids of those with the most votes left, and how many. The quicker wins a tie."""
    counts = (
        select(votes.c.user_id, func.count())
        .where(votes.c.crowd_id == crowd.id, votes.c.turn < len(crowd.moves))
        .group_by(votes.c.user_id)
        .order_by(func.count().desc(), func.max(votes.c.id))
    )
    return [(user_id, count) for user_id, count in db.execute(counts.limit(limit))]
