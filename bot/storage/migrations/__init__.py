"""Brings a database's format up to date. Each file in `versions` is named by its revision."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from bot.config import SetupError
from bot.storage.database import lock

_FOLDER = Path(__file__).parent
_LOCK = 0x747474


def migrate(db: Connection, revision: str | None) -> None:
    """Upgrade to a revision, or to "head" for the newest, or with None only check the database."""
    lock(db, _LOCK)
    known = sorted(path.name[:4] for path in _FOLDER.glob("versions/0*.py"))
    stored = revision_of(db)
    if stored and stored not in known:
        raise SetupError(
            "The database was written by a newer version of this bot. "
            "Upgrade the bot, or point DATABASE_URL at another database."
        )
    if revision and stored != known[-1]:
        _upgrade(db, revision)
    if stored:  # With nothing to migrate, a read-only database would go unnoticed until a move.
        db.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def revision_of(db: Connection) -> str | None:
    """Return the format that a database is in, or None if the bot has never used it."""
    if not inspect(db).has_table("alembic_version"):
        return None
    return db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _upgrade(db: Connection, revision: str) -> None:
    from alembic import command, config  # It takes 10 MiB, and most starts do not need it.

    settings = config.Config(attributes={"connection": db})
    settings.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(settings, revision)
