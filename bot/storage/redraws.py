"""Queries on boards that may not show their game yet. None of them counts as a save."""

from collections.abc import Mapping

from sqlalchemy import Connection, exists, select, tuple_

from bot.model import Game
from bot.storage.deadlines import Shard, on_shard
from bot.storage.games import GAMES
from bot.storage.schema import games


def due(db: Connection, shard: Shard, now: int, limit: int) -> dict[int, int]:
    """Return the edition of each game whose board is to be checked, by its id."""
    query = select(games.c.id, games.c.edition).where(games.c.redraw_at <= now, on_shard(shard))
    return {
        row.id: row.edition for row in db.execute(query.order_by(games.c.redraw_at).limit(limit))
    }


def any_pending(db: Connection, shard: Shard) -> bool:
    """Say whether any board will have to be checked."""
    return bool(db.scalar(select(exists().where(games.c.redraw_at.is_not(None), on_shard(shard)))))


def load(db: Connection, ids: list[int]) -> list[Game]:
    """Return these games."""
    return list(map(Game._make, db.execute(GAMES.where(games.c.id.in_(ids)))))


def note(db: Connection, editions: Mapping[int, int], **values: object) -> None:
    """Change `redraw_at` or `is_unshown` in games that are still at these editions."""
    if editions:
        is_unchanged = tuple_(games.c.id, games.c.edition).in_(list(editions.items()))
        # The ids are named twice because SQLite uses no index for the pairs.
        update = games.update().where(games.c.id.in_(list(editions)), is_unchanged)
        db.execute(update.values(**values), execution_options={"hold": True})
