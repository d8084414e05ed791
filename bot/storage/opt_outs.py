"""Who takes no challenges."""

from sqlalchemy import Connection, bindparam

from bot.storage.prepared import read
from bot.storage.schema import opt_outs

_BY_ID = opt_outs.select().where(opt_outs.c.user_id == bindparam("id"))


def has(db: Connection, user_id: int) -> bool:
    """Say whether a user has opted out."""
    return bool(read(db, _BY_ID, id=user_id))


def add(db: Connection, user_id: int) -> None:
    """Opt a user out."""
    if not has(db, user_id):
        db.execute(opt_outs.insert().values(user_id=user_id))


def remove(db: Connection, user_id: int) -> None:
    """Opt a user back in."""
    db.execute(opt_outs.delete().where(opt_outs.c.user_id == user_id))
