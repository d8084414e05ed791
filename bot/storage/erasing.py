"""Erasing a user or a server. A test searches every table for their id afterwards."""

from sqlalchemy import ColumnElement, Connection, and_, case, func, or_, text

from bot.model import FORGOTTEN, Game
from bot.storage.games import GAMES
from bot.storage.schema import games, metadata, ratings, records, servers


def unfinished_games(db: Connection, user_id: int) -> list[Game]:
    """Return a user's live games and challenges, everywhere."""
    # A plain "ending IS NULL" would make SQLite read the index of everybody's live games.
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
            version=games.c.version + 1,  # An action under way must not save the id back.
        )
    )
    _delete_everywhere(db, "user_id", user_id)
    db.execute(records.delete().where(records.c.against == str(user_id)))
    db.execute(
        ratings.update().where(ratings.c.only_opponent == user_id).values(only_opponent=FORGOTTEN)
    )
    return deleted.rowcount + blanked.rowcount


def erase_server(db: Connection, guild_id: int) -> int:
    """Delete all that belongs to a server, or to a group chat. Count the games."""
    scope_id = func.coalesce(games.c.guild_id, games.c.channel_id)
    deleted = db.execute(games.delete().where(scope_id == guild_id))
    _delete_everywhere(db, "scope_id", guild_id)
    db.execute(servers.delete().where(servers.c.id == guild_id))
    return deleted.rowcount


def _delete_everywhere(db: Connection, column: str, erased_id: int) -> None:
    for table in metadata.sorted_tables:
        if column in table.c:
            db.execute(table.delete().where(table.c[column] == erased_id))


def _plays(user_id: int) -> ColumnElement[bool]:
    # The index of guests holds only positive ids, and is used only if the query says so too.
    is_guest = and_(games.c.guest_id == user_id, text("guest_id > 0"))
    return or_(games.c.host_id == user_id, is_guest)
