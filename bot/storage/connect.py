"""Opens the database that `DATABASE_URL` names, and brings its format up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.config import SetupError
from bot.storage.database import PATIENCE

_URL_ADVICE = "Write it as sqlite:///ttt.db."
_LOCK_ADVICE = "Close the other program that has it open."
_FILE_ADVICE = "Point DATABASE_URL at a file in a folder that exists and that the bot may write to."


def connect(database_url: str) -> Engine:
    """Return an engine on a migrated, writable database, or raise SetupError."""
    url = _parse(database_url)
    engine = _sqlite_engine(url)
    try:
        with engine.begin() as db:
            _migrate(db)
    except DBAPIError as error:
        engine.dispose()
        advice = _LOCK_ADVICE if "locked" in str(error.orig) else _FILE_ADVICE
        raise SetupError(
            f"Cannot use the database {url.database}: {error.orig}. {advice}"
        ) from None
    return engine


def _parse(database_url: str) -> URL:
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        raise SetupError(f"DATABASE_URL is not a database address. {_URL_ADVICE}") from None
    if url.drivername != "sqlite":
        raise SetupError(f"DATABASE_URL names an unsupported kind of database. {_URL_ADVICE}")
    if url.query.keys() - {"mode", "uri"}:
        raise SetupError(f"DATABASE_URL has options that SQLite does not need. {_URL_ADVICE}")
    if url.host or url.username or url.database in {None, "", ":memory:"}:
        raise SetupError(f"DATABASE_URL names no file (it takes three slashes). {_URL_ADVICE}")
    return url


def _sqlite_engine(url: URL) -> Engine:
    # The driver's own transactions begin too late, after an action's reads, so they are off.
    engine = create_engine(url, connect_args={"isolation_level": None, "timeout": PATIENCE})

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    @event.listens_for(engine, "begin")
    def lock_for_writing(db: Connection) -> None:
        db.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


def _migrate(db: Connection) -> None:
    config = Config(attributes={"connection": db})
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not known.issuperset(MigrationContext.configure(db).get_current_heads()):
        raise SetupError(
            "The database was written by a newer version of this bot. "
            "Upgrade the bot, or point DATABASE_URL at another database."
        )
    command.upgrade(config, "head")
    # With nothing to migrate, a read-only database would go unnoticed until the first move.
    db.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
