"""Queries on running clocks, and on when the bot was there to see them run."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, case, func, select

from bot.model import Game
from bot.storage.games import GAMES
from bot.storage.schema import games, heartbeats

REMINDER_SHARE = 5
"""The reminder goes out when a fifth of the turn is left."""

_SERVER_IDS_PER_SHARD = 2**22  # Discord's formula ignores the low 22 bits of a server's id.


class Shard(NamedTuple):
    """One of the connections among which Discord divides servers. DMs are on the first."""

    id: int = 0
    total: int = 1
    connected_at: int = 0


def shard_of(guild_id: int | None, total: int) -> int:
    """Return the id of the shard that serves a server."""
    return (guild_id or 0) // _SERVER_IDS_PER_SHARD % total


def due(db: Connection, shard: Shard, now: int, limit: int) -> list[Game]:
    """Return games whose alarm has gone off. It reads an index, and no game that is not due."""
    query = GAMES.where(games.c.alarm_at <= now, _on(shard)).order_by(games.c.alarm_at).limit(limit)
    return list(map(Game._make, db.execute(query)))


def extend(db: Connection, shard: Shard, since: int, now: int, grace: int) -> None:
    """Give back to each clock the time since `since` and `grace` more, up to a whole turn.

    It is one statement because every open duel on the shard takes part.
    """
    refunded, whole_turn = games.c.deadline + (now - since + grace), games.c.turn_seconds + now
    deadline = case((refunded < whole_turn, refunded), else_=whole_turn)
    # A board that shows no time left, or nearly none, is put right at once.
    looks_lost = games.c.deadline - games.c.turn_seconds // REMINDER_SHARE <= now
    alarm_at = case((looks_lost, now), else_=games.c.alarm_at)
    db.execute(
        games.update()
        .where(games.c.alarm_at.is_not(None), games.c.deadline > since, _on(shard))
        .values(deadline=deadline, alarm_at=alarm_at, version=games.c.version + 1)
    )


def beat(db: Connection, shard: Shard, now: int) -> int:
    """Record that a shard is connected now. Return when that was last recorded, or 0."""
    row = heartbeats.c.shard_id == shard.id
    seen_at: int | None = db.scalar(select(heartbeats.c.seen_at).where(row).with_for_update())
    if seen_at is None:
        db.execute(heartbeats.insert().values(shard_id=shard.id, seen_at=now))
    elif seen_at < now:
        db.execute(heartbeats.update().where(row).values(seen_at=now))
    return seen_at or 0


def _on(shard: Shard) -> ColumnElement[bool]:
    return func.coalesce(games.c.guild_id, 0) // _SERVER_IDS_PER_SHARD % shard.total == shard.id
