"""Watches the clocks: sends reminders, announces timeouts, and chases moves the computer owes."""

import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

from discord.ext import commands, tasks

from bot.chat.boards import Boards
from bot.chat.journal import log_change
from bot.chat.shards import Shards
from bot.chat.thinker import Thinker
from bot.sessions import clocks, results
from bot.storage.database import Conflict, Database, Unavailable
from bot.storage.deadlines import Shard
from bot.storage.games import Game

log = logging.getLogger(__name__)


class Sweeper(commands.Cog):
    """A worker sweeps its connected shards. Saving a game claims it, so nothing is done twice."""

    def __init__(
        self,
        shards: Shards,
        database: Database,
        boards: Boards,
        thinker: Thinker,
        clock: Callable[[], float],
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._shards = shards
        self._database = database
        self._boards = boards
        self._thinker = thinker
        self._clock = clock
        self._spawn = spawn

    async def cog_load(self) -> None:
        """Start sweeping."""
        self.sweep.start()
        self.count_backlog.start()

    async def cog_unload(self) -> None:
        """Stop sweeping."""
        self.sweep.cancel()
        self.count_backlog.cancel()

    @tasks.loop(seconds=clocks.SWEEP_SECONDS)
    async def sweep(self) -> None:
        """Deal with every game that is due. A failure only waits for the next sweep."""
        for shard in self._shards.connected():
            try:
                await self._sweep_shard(shard)
            except Unavailable as error:
                log.warning("could not sweep shard %d: %r", shard.id, error)
            except Exception:
                log.exception("could not sweep shard %d", shard.id)

    @tasks.loop(minutes=1)
    async def count_backlog(self) -> None:
        """Count the games of an older version, which may run beside this one during a deploy."""
        try:
            while await self._database.run(results.count_backlog) == results.BACKLOG_LIMIT:
                log.debug("counted some older games")
        except (Unavailable, Conflict) as error:
            log.warning("could not count older games: %r", error)

    async def _sweep_shard(self, shard: Shard) -> None:
        while True:
            due = await self._database.run(
                partial(clocks.sweep, shard=shard, now=int(self._clock()))
            )
            for game in due:  # Not awaited: one slow channel must not hold up the rest.
                self._spawn(self._announce(game))
            if len(due) < clocks.SWEEP_LIMIT:
                return

    async def _announce(self, game: Game) -> None:
        if game.awaits_computer:
            self._thinker.consider(game)
            return
        log_change(game)
        if game.slot is not None:
            await self._boards.remind(game)
        if game.deadline != game.updated_at + game.turn_seconds:  # It has ended, or was extended.
            await self._boards.redraw(game)
