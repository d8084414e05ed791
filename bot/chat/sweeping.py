"""Runs the actions that nobody asks for: the features' sweeps, and the counting of old games."""

import logging
from collections.abc import Callable, Sequence

from discord.ext import commands, tasks

from bot.chat.feature import Sweep
from bot.chat.gateway.shards import Shards
from bot.chat.publisher import Publisher
from bot.sessions import clocks, results
from bot.storage.database import Conflict, Unavailable
from bot.storage.deadlines import Shard

log = logging.getLogger(__name__)


class Sweeper(commands.Cog):
    """A worker sweeps its connected shards. Saving a game claims it, so nothing is done twice."""

    def __init__(
        self,
        shards: Shards,
        publisher: Publisher,
        sweeps: Sequence[Sweep],
        clock: Callable[[], float],
    ) -> None:
        self._shards = shards
        self._run = publisher.run
        self._sweeps = sweeps
        self._clock = clock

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
        """Deal with all that is due. Whatever fails is tried again in the next round."""
        for shard in self._shards.connected():
            for sweep in self._sweeps:
                try:
                    await self._exhaust(sweep, shard)
                except Unavailable as error:
                    log.warning("could not sweep shard %d: %r", shard.id, error)
                except Exception:
                    log.exception("could not sweep shard %d", shard.id)

    @tasks.loop(minutes=1)
    async def count_backlog(self) -> None:
        """Count the games of an older version, which may run beside this one during a deploy."""
        try:
            while await self._run(results.count_backlog) == results.BACKLOG_LIMIT:
                log.debug("counted some older games")
        except (Unavailable, Conflict) as error:
            log.warning("could not count older games: %r", error)

    async def _exhaust(self, sweep: Sweep, shard: Shard) -> None:
        while True:
            swept = await self._run(lambda db: sweep(db, shard, int(self._clock())))
            if len(swept) < clocks.SWEEP_LIMIT:
                return
