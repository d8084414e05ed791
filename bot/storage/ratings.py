"""Ratings, and the leaderboards that they make."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, true, tuple_

from bot.storage.database import Conflict
from bot.storage.schema import ratings


class Rating(NamedTuple):
    """One row of `ratings`."""

    user_id: int
    scope_id: int  # A server, or a DM or group chat.
    variant: str
    mu: float  # openskill's estimate of skill,
    sigma: float  # and its doubt.
    points: int  # What players see.
    games: int
    rated_at: int
    only_opponent: int | None  # None once there have been two; FORGOTTEN while none is known.
    is_ranked: bool  # No longer provisional.


def find(db: Connection, user_id: int, scope_id: int, variant: str) -> Rating | None:
    """Return a player's rating, if they have one."""
    row = db.execute(select(ratings).where(*_key(user_id, scope_id, variant))).first()
    return Rating._make(row) if row else None


def save(db: Connection, rating: Rating) -> None:
    """Store a rating that has just taken in one more game."""
    if rating.games == 1:
        db.execute(ratings.insert(), rating._asdict())
    elif not db.execute(ratings.update().where(*_key(*rating[:3])), rating._asdict()).rowcount:
        raise Conflict  # The leaderboard was reset meanwhile.


def reset(db: Connection, scope_id: int, variants: list[str]) -> None:
    """Have everybody start again."""
    db.execute(
        ratings.delete().where(ratings.c.scope_id == scope_id, ratings.c.variant.in_(variants))
    )


def leaders(db: Connection, scope_id: int, variant: str, skip: int, limit: int) -> list[Rating]:
    """Return part of a leaderboard."""
    query = select(ratings).where(*_ranked(scope_id, variant))
    query = query.order_by(ratings.c.points.desc(), ratings.c.user_id.desc())
    return list(map(Rating._make, db.execute(query.offset(skip).limit(limit))))


def place(db: Connection, rating: Rating) -> int | None:
    """Return a rating's place on its leaderboard, or None while it is provisional."""
    if not rating.is_ranked:
        return None
    above = tuple_(ratings.c.points, ratings.c.user_id) > (rating.points, rating.user_id)
    query = select(func.count()).where(*_ranked(rating.scope_id, rating.variant), above)
    return db.execute(query).scalar_one() + 1


def _key(user_id: int, scope_id: int, variant: str) -> list[ColumnElement[bool]]:
    return [ratings.c.user_id == user_id, *_board(scope_id, variant)]


def _ranked(scope_id: int, variant: str) -> list[ColumnElement[bool]]:
    return [*_board(scope_id, variant), ratings.c.is_ranked == true()]


def _board(scope_id: int, variant: str) -> list[ColumnElement[bool]]:
    return [ratings.c.scope_id == scope_id, ratings.c.variant == variant]
