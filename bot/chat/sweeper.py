"""Watches the clocks: sends reminders, announces timeouts, and chases moves the computer owes."""

import logging
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import discord
from discord.ext import commands, tasks

from bot.chat.boards import Boards, log_change
from bot.chat.thinker import Thinker
from bot.sessions import clocks, results
from bot.storage.database import Conflict, Database, Unavailable
from bot.storage.deadlines import Shard, shard_of
from bot.storage.games import Game

log = logging.getLogger(__name__)


class Sweeper(commands.Cog):
    """A worker sweeps its connected shards. Saving a game claims it, so nothing is done twice."""

    def __init__(
        self,
        client: discord.AutoShardedClient,
        database: Database,
        boards: Boards,
        thinker: Thinker,
        clock: Callable[[], float],
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self._client = client
        self._database = database
        self._boards = boards
        self._thinker = thinker
        self._clock = clock
        self._spawn = spawn
        self._connected_at: dict[int, int] = {}

    async def cog_load(self) -> None:
        """Start sweeping."""
        self.sweep.start()
        self.count_backlog.start()

    async def cog_unload(self) -> None:
        """Stop sweeping."""
        self.sweep.cancel()
        self.count_backlog.cancel()

    @commands.Cog.listener("on_shard_connect")
    async def note_connection(self, shard_id: int) -> None:
        """Remember that presses before now may have been lost. After a mere resume none are."""
        self._connected_at[shard_id] = int(self._clock())
        log.info("shard %d is connected as %s", shard_id, self._client.user)

    def connected_shards(self) -> set[int]:
        """Return the ids of the shards that are receiving interactions."""
        is_open = {shard.id for shard in self._client.shards.values() if not shard.is_closed()}
        return is_open & self._connected_at.keys()

    def shard_for(self, guild_id: int | None) -> Shard:
        """Return the shard that serves a server, or DMs."""
        return self._shard(shard_of(guild_id, self._client.shard_count or 1))

    @tasks.loop(seconds=clocks.SWEEP_SECONDS)
    async def sweep(self) -> None:
        """Deal with every game that is due. A failure only waits for the next sweep."""
        for shard_id in self.connected_shards():
            try:
                await self._sweep_shard(self._shard(shard_id))
            except Unavailable as error:
                log.warning("could not sweep shard %d: %r", shard_id, error)
            except Exception:
                log.exception("could not sweep shard %d", shard_id)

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

    def _shard(self, shard_id: int) -> Shard:
        return Shard(shard_id, self._client.shard_count or 1, self._connected_at.get(shard_id, 0))
