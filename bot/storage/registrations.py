"""Which commands Discord was last given."""

from sqlalchemy import Connection

from bot.storage.schema import registrations


def digest(db: Connection, scope_id: int) -> str | None:
    """Return the digest of the commands last registered for an app or a server."""
    row = db.execute(registrations.select().where(registrations.c.scope_id == scope_id)).first()
    return row.digest if row else None


def save(db: Connection, scope_id: int, digest: str) -> None:
    """Note a successful registration."""
    remove(db, scope_id)
    db.execute(registrations.insert().values(scope_id=scope_id, digest=digest))


def scopes(db: Connection) -> list[int]:
    """Return every app and server for which commands have been registered."""
    return [row.scope_id for row in db.execute(registrations.select())]


def remove(db: Connection, scope_id: int) -> None:
    """Note that a server's own commands are gone."""
    db.execute(registrations.delete().where(registrations.c.scope_id == scope_id))
