"""The operator's commands: `ttt check`, `backup`, `restore` and `forget`."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from bot.chat.checks import check_app
from bot.config import NO_TOKEN, WIPED_DISK, Settings, SetupError
from bot.logs import start_logging
from bot.sessions.forgetting import forget
from bot.storage import Engine, backups
from bot.storage.connect import connect, describe, run_patiently, stored_revision
from bot.storage.erasing import erase_server

_ENGINE_COMPILED = "The Ultimate engine is compiled at first use."
_ENGINE_UNCOMPILED = (
    "Ultimate works, but plays weakly: its engine is not compiled. "
    'For full strength, run in the project\'s folder: pip install ".[engine]"'
)


def check(settings: Settings) -> bool:
    """Print a line on everything that the bot needs. Return whether all is well."""
    start_logging(settings)

    async def report() -> list[bool]:
        verdicts = []
        async for is_well, line in _findings(settings):
            print("ok  " if is_well else "FIX ", line, flush=True)
            verdicts.append(is_well)
        return verdicts

    return all(asyncio.run(report()))


def back_up(settings: Settings, path: Path) -> None:
    """Copy the database to a new file."""
    _require_used(settings)
    with _opened(settings, revision=None) as engine:
        print(f"Copied {describe(engine)} to {path}. Games: {backups.back_up(engine, path)}.")


def restore(settings: Settings, path: Path) -> None:
    """Fill an empty database from a file."""
    with _opened(settings) as engine:
        print(f"Copied {path} to {describe(engine)}. Games: {backups.restore(engine, path)}.")


def forget_user(settings: Settings, user_id: int) -> None:
    """Do what `/ttt forget` does."""
    _require_used(settings)
    with _opened(settings) as engine:
        _, count = run_patiently(engine, lambda db: forget(db, user_id, int(time.time())))
        print(f"That user is not in {describe(engine)} now. Games that had them: {count}.")


def forget_server(settings: Settings, guild_id: int) -> None:
    """Erase a server's games, standings and settings."""
    _require_used(settings)
    with _opened(settings) as engine:
        count = run_patiently(engine, lambda db: erase_server(db, guild_id))
        print(f"That server is not in {describe(engine)} now. Games that it had: {count}.")


async def _findings(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    yield True, "The settings are valid."
    try:
        # An older worker may still be using it, so one with tables is not migrated.
        with _opened(settings, revision=None) as engine:
            revision = stored_revision(engine) or "head"
        with _opened(settings, revision) as engine:
            yield True, f"Games are kept in {describe(engine)}, which is writable."
    except SetupError as error:
        yield False, str(error)
    if settings.loses_games_daily:
        yield False, WIPED_DISK
    yield True, _ENGINE_COMPILED if find_spec("numba") else _ENGINE_UNCOMPILED
    try:
        if not settings.token:
            raise SetupError(NO_TOKEN)
        async for finding in check_app(settings):
            yield finding
    except SetupError as error:
        yield False, str(error)


def _require_used(settings: Settings) -> None:
    """Refuse a mistyped address or the wrong folder, which would look like success."""
    with _opened(settings, revision=None) as engine:
        if not stored_revision(engine):
            raise SetupError(f"The bot has never used {describe(engine)}. Check DATABASE_URL.")


@contextmanager
def _opened(settings: Settings, revision: str | None = "head") -> Iterator[Engine]:
    engine = connect(settings.database_url, require_tls=settings.on_heroku, revision=revision)
    try:
        yield engine
    finally:
        engine.dispose()
