"""The operator's commands: `ttt check`, `ttt backup` and `ttt restore`."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.chat.checks import check_app
from bot.config import NO_TOKEN, WIPED_DISK, Settings, SetupError
from bot.logs import start_logging
from bot.storage import Engine, backups
from bot.storage.connect import connect, describe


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
    with _opened(settings) as engine:
        print(f"Copied {describe(engine)} to {path}. Games: {backups.back_up(engine, path)}.")


def restore(settings: Settings, path: Path) -> None:
    """Fill an empty database from a file."""
    with _opened(settings) as engine:
        print(f"Copied {path} to {describe(engine)}. Games: {backups.restore(engine, path)}.")


async def _findings(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    yield True, "The settings are valid."
    try:
        with _opened(settings) as engine:
            yield True, f"Games are kept in {describe(engine)}, which is writable and up to date."
    except SetupError as error:
        yield False, str(error)
    if settings.loses_games_daily:
        yield False, WIPED_DISK
    try:
        if not settings.token:
            raise SetupError(NO_TOKEN)
        async for finding in check_app(settings):
            yield finding
    except SetupError as error:
        yield False, str(error)


@contextmanager
def _opened(settings: Settings) -> Iterator[Engine]:
    engine = connect(settings.database_url, require_tls=settings.on_heroku)
    try:
        yield engine
    finally:
        engine.dispose()
