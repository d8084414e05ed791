"""Opens the database that `DATABASE_URL` names, and brings its format up to date."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.config import SetupError
from bot.storage import flights
from bot.storage.address import URL_ADVICE, for_libpq, parse_address
from bot.storage.database import POSTGRES_CONNECTIONS, Conflict
from bot.storage.migrations import migrate, revision_of

T = TypeVar("T")

_ADVICE = {
    "locked": "Close the other program that has it open.",
    "sqlite": "Point DATABASE_URL at a file in a folder that exists and that the bot may write to.",
    "postgresql": "Check DATABASE_URL, and that the server is up and lets this user create tables.",
}
_LOCK_SECONDS = 2
_LOCK_TRIES = 6

# A server that has vanished must free the thread that waits for it. The address may override these.
_POSTGRES_DEFAULTS = {
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "3",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


def connect(
    database_url: str, *, require_tls: bool = False, revision: str | None = "head"
) -> Engine:
    """Return an engine on a writable database, migrated to a revision if one is named.

    Every failure is a SetupError.
    """
    url = parse_address(database_url)
    is_sqlite = url.drivername == "sqlite"
    try:
        engine = _sqlite_engine(url) if is_sqlite else _postgres_engine(url, require_tls)
    except (ArgumentError, ValueError):
        raise SetupError(f"DATABASE_URL has an option that is not valid. {URL_ADVICE}") from None
    tries = _LOCK_TRIES
    while True:
        try:
            with engine.begin() as db:
                take_as_long_as_needed(db)
                migrate(db, revision)
            return engine
        except DBAPIError as error:
            engine.dispose()
            cause, tries = str(error.orig).splitlines()[0], tries - 1
            is_locked = is_sqlite and "locked" in cause  # Perhaps by a worker that is migrating.
            if not (is_locked and tries):
                advice = _ADVICE["locked" if is_locked else engine.dialect.name]
                raise SetupError(f"Cannot use {describe(engine)}: {cause}. {advice}") from None
            time.sleep(0.1)


def describe(engine: Engine) -> str:
    """Name a database without its password."""
    if engine.dialect.name == "sqlite":
        return f"the SQLite file {Path(str(engine.url.database)).absolute()}"
    return f"the PostgreSQL database {engine.url.database} on {engine.url.host or 'this machine'}"


def stored_revision(engine: Engine) -> str | None:
    """Return the format that a database is in, or None if the bot has never used it."""
    with engine.connect() as db:
        return revision_of(db)


def _sqlite_engine(url: URL) -> Engine:
    # The driver's own transactions begin too late, after an action's reads, so they are off.
    options = {"isolation_level": None, "timeout": _LOCK_SECONDS}
    engine = create_engine(url, connect_args=options, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _: object) -> None:
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")
        # Most commits rewrite the same few pages, so copying them back less often saves work.
        connection.execute("PRAGMA wal_autocheckpoint=4000")

    @event.listens_for(engine, "begin")
    def lock_for_writing(db: Connection) -> None:
        only_reads = db.get_execution_options().get("only_reads")
        db.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")

    return engine


def _postgres_engine(url: URL, require_tls: bool) -> Engine:
    defaults = _POSTGRES_DEFAULTS | ({"sslmode": "require"} if require_tls else {})
    url = url.set(query={**defaults, **for_libpq(url).query})
    # Values are bound by the client, as `flights` needs. That also rules out prepared statements,
    # which a pooler in transaction mode may not know.
    options = {"cursor_factory": import_module("psycopg").ClientCursor}
    pool = {"pool_size": POSTGRES_CONNECTIONS, "max_overflow": 0, "pool_use_lifo": True}
    engine = create_engine(url, connect_args=options, hide_parameters=True, **pool)
    flights.carry_held_statements(engine)
    return engine


def take_as_long_as_needed(db: Connection) -> None:
    """Lift any time limits that the server sets, for the rest of this transaction."""
    if db.dialect.name == "postgresql":
        for name in flights.LIMITS:
            db.exec_driver_sql(f"SET LOCAL {name} = 0")


def run_patiently(engine: Engine, action: Callable[[Connection], T]) -> T:
    """Run one long transaction for an operator, or raise SetupError."""
    with explained_failures("Nothing was changed"), engine.begin() as db:
        take_as_long_as_needed(db)
        return action(db)


@contextmanager
def explained_failures(consequence: str) -> Iterator[None]:
    """Turn a failure of the database into a SetupError."""
    try:
        yield
    except (DBAPIError, Conflict) as error:
        cause = str(getattr(error, "orig", "a game changed meanwhile")).splitlines()[0]
        raise SetupError(f"{consequence}: {cause}. Try again.") from None


def rehearse_creation(engine: Engine) -> None:
    """Raise SetupError unless the bot could create its tables. Nothing is kept."""
    try:
        with engine.connect() as db:
            migrate(db, "head", is_logged=False)
    except DBAPIError as error:
        cause, advice = str(error.orig).splitlines()[0], _ADVICE[engine.dialect.name]
        raise SetupError(f"Cannot use {describe(engine)}: {cause}. {advice}") from None
