"""Erasing a user or a server. A test searches every table for their id afterwards."""

from sqlalchemy import ColumnElement, Connection, and_, case, func, or_, text

from bot.storage import opt_outs
from bot.storage.games import FORGOTTEN, GAMES, Game
from bot.storage.schema import games, ratings, records, registrations, servers, starts


def unfinished_games(db: Connection, user_id: int) -> list[Game]:
    """Return a user's live games and challenges, everywhere."""
    # Asked about the ending, SQLite would read the index of everybody's live games instead.
    is_unfinished = func.coalesce(games.c.ending, "") == ""
    return list(map(Game._make, db.execute(GAMES.where(_plays(user_id), is_unfinished))))


def erase_user(db: Connection, user_id: int) -> int:
    """Delete what is the user's alone, and blank their id in what is shared. Count the games."""
    host, guest = games.c.host_id, games.c.guest_id
    has_opponent = and_(host > FORGOTTEN, guest > FORGOTTEN, host != guest)
    deleted = db.execute(games.delete().where(_plays(user_id), ~has_opponent))
    blanked = db.execute(
        games.update()
        .where(_plays(user_id))
        .values(
            host_id=case((host == user_id, FORGOTTEN), else_=host),
            guest_id=case((guest == user_id, FORGOTTEN), else_=guest),
            rematch_by=None,
            version=games.c.version + 1,  # So that nobody saves the id back.
        )
    )
    for table in (records, ratings, starts):
        db.execute(table.delete().where(table.c.user_id == user_id))
    db.execute(records.delete().where(records.c.against == str(user_id)))
    db.execute(
        ratings.update().where(ratings.c.only_opponent == user_id).values(only_opponent=FORGOTTEN)
    )
    opt_outs.remove(db, user_id)
    return deleted.rowcount + blanked.rowcount


def erase_server(db: Connection, guild_id: int) -> int:
    """Delete all that belongs to a server, or to a group chat. Count the games."""
    scope_id = func.coalesce(games.c.guild_id, games.c.channel_id)
    deleted = db.execute(games.delete().where(scope_id == guild_id))
    for table in (records, ratings, registrations, starts):
        db.execute(table.delete().where(table.c.scope_id == guild_id))
    db.execute(servers.delete().where(servers.c.id == guild_id))
    return deleted.rowcount


def _plays(user_id: int) -> ColumnElement[bool]:
    is_guest = and_(games.c.guest_id == user_id, text("guest_id > 0"))  # As its index says.
    return or_(games.c.host_id == user_id, is_guest)
