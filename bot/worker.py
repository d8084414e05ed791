"""`ttt run`: the bot as a process."""

import asyncio
import logging
import sys

from bot.chat.client import Bot
from bot.chat.connection import serve
from bot.config import TOKEN_ADVICE, Settings, SetupError
from bot.logs import start_logging
from bot.signals import stop_signal
from bot.storage.connect import connect
from bot.storage.database import Database

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)


def run_worker(settings: Settings) -> None:
    """Run the bot until SIGTERM or SIGINT."""
    if not settings.token:
        raise SetupError(f"DISCORD_TOKEN is not set. {TOKEN_ADVICE}")
    start_logging(settings)
    # The database comes first: a bad one must not cost one of Discord's limited daily logins.
    database = Database(connect(settings.database_url))
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_run_until_signalled(settings, database))
    finally:
        database.close()
    log.info("stopped")


async def _run_until_signalled(settings: Settings, database: Database) -> None:
    with stop_signal() as stop:
        await serve(Bot(settings, database), settings.token, stop)
