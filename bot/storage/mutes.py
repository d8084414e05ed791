"""Who wants no pings about their games."""

from sqlalchemy import Connection, bindparam

from bot.storage.prepared import read
from bot.storage.schema import mutes

_BY_ID = mutes.select().where(mutes.c.user_id == bindparam("id"))


def has(db: Connection, user_id: int) -> bool:
    """Say whether a user has turned pings off."""
    return bool(read(db, _BY_ID, id=user_id))


def save(db: Connection, user_id: int, *, is_muted: bool) -> None:
    """Turn a user's pings off or on."""
    if not is_muted:
        db.execute(mutes.delete().where(mutes.c.user_id == user_id))
    elif not has(db, user_id):
        db.execute(mutes.insert().values(user_id=user_id))
