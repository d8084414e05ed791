"""The discord.py client."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.admin import Admin, objection
from bot.chat.boards import Boards
from bot.chat.commands import TicTacToe
from bot.chat.flood import FloodGate
from bot.chat.presses import press
from bot.chat.registration import Translator, install_types, register_commands
from bot.chat.replies import apologise, note_arrival, report
from bot.chat.responder import Responder
from bot.chat.shards import Shards
from bot.chat.sweeper import Sweeper
from bot.chat.thinker import Thinker
from bot.chat.wire import read_only_ids_of_pressed_messages
from bot.computer.solver import solve
from bot.config import Settings
from bot.game import DEFAULT_VARIANT, VARIANTS
from bot.language import language_for, say, speak
from bot.metrics import ERRORS
from bot.screens import notices
from bot.storage.database import Database

log = logging.getLogger(__name__)

_LAST_LOGINS = 10  # Using the last one resets the token.


def wall_clock() -> float:
    """Return Unix seconds, from discord.py's clock, which a simulated Discord can wind on."""
    return discord.utils.utcnow().timestamp()


class _Tree(app_commands.CommandTree["Bot"]):
    async def interaction_check(self, interaction: discord.Interaction["Bot"], /) -> bool:
        return await self.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction["Bot"], error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            await apologise(interaction, say(notices.UNKNOWN))
        else:
            await report(interaction, error.__cause__ or error)


class Bot(commands.AutoShardedBot):
    """Needs no intent and caches nothing: every interaction brings what it takes to answer it."""

    def __init__(
        self, settings: Settings, database: Database, clock: Callable[[], float] = wall_clock
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_ratelimit_timeout=30,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        if settings.shard_count:
            self.shard_count, self.shard_ids = settings.shard_count, [*settings.shard_ids] or None
        read_only_ids_of_pressed_messages(self)
        solve(VARIANTS[DEFAULT_VARIANT])  # So that even the first game gets its answers at once.
        self.settings = settings
        self._database = database
        self._clock = clock
        boards = Boards(self, database, clock)
        self._thinker = Thinker(database, boards, clock, self.spawn)
        self.gateway_shards = Shards(self, clock)
        self.sweeper = Sweeper(
            self.gateway_shards, database, boards, self._thinker, clock, self.spawn
        )
        self._responder = Responder(database, boards, self.gateway_shards, self._thinker, clock)
        self._flood_gate = FloodGate()
        self._under_way: set[asyncio.Task[Any]] = set()
        self._registration: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        """Add the commands, and register them without holding up the connection."""
        assert self.application is not None
        if not self.settings.dev_guild_id:  # A server's own commands take neither field.
            installs = self.tree.allowed_installs = install_types(self.application)
            self.tree.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=installs.user
            )
        game = TicTacToe(self._responder)
        await self.add_cog(game)
        self.tree.add_command(app_commands.ContextMenu(name="Challenge", callback=game.challenge))
        if self.tree.allowed_installs.guild or self.settings.dev_guild_id:
            await self.add_cog(Admin(self._responder, is_global=not self.settings.dev_guild_id))
        await self.tree.set_translator(Translator())
        await self.add_cog(self.gateway_shards)
        await self.add_cog(self.sweeper)
        self._registration = asyncio.create_task(
            register_commands(self.tree, self._database, self.settings.dev_guild_id)
        )

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Do as discord.py does, but cheaply for the two events that every interaction raises."""
        handler = f"on_{event}"
        if event in self._listeners or handler in self.extra_events:
            super().dispatch(event, *args, **kwargs)
        elif event == "interaction":
            if args[0].message:  # A command has its task already.
                self.spawn(self.on_interaction(*args))
        elif hasattr(self, handler):
            super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button. Commands go through the tree."""
        if interaction.message and await self.admit(interaction):
            try:
                await press(self._responder, interaction, interaction.message.id)
            except Exception as error:
                await report(interaction, error)

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Take on an interaction, unless it is part of a flood or only for admins."""
        self._track(asyncio.current_task())
        note_arrival(interaction)
        speak(language_for(str(interaction.locale)))
        excess = self._flood_gate.excess(interaction.user.id, self._clock())
        if excess == 1:
            log.warning("user %d is flooding", interaction.user.id)
        if excess:
            ERRORS.labels("flood").inc()
        if refusal := say(notices.TOO_FAST) if excess else objection(interaction):
            await apologise(interaction, refusal)
        return not refusal

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Keep a gateway that drops session after session from using up the day's logins."""
        if not initial:
            _, _, limit = await self.http.get_bot_gateway()
            if limit["remaining"] <= _LAST_LOGINS:
                log.warning("today's logins are nearly gone; waiting for Discord to grant more")
                await asyncio.sleep(limit["reset_after"] / 1000)
        await super().before_identify_hook(shard_id, initial=initial)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something in the background, which `finish` waits for."""
        self._track(asyncio.create_task(work))

    async def idle(self) -> None:
        """Wait until nothing is under way."""
        while self._under_way:  # An answer can set the computer thinking.
            await asyncio.wait(self._under_way)

    async def finish(self, patience: float) -> None:
        """Take no more interactions, and give the answers under way some seconds to go out."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        if self._registration:
            self._registration.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self.idle()

    async def close(self) -> None:
        """Disconnect, and end the engine."""
        self._thinker.engine.close()
        await super().close()

    def _track(self, task: asyncio.Task[Any] | None) -> None:
        if task and task not in self._under_way:
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)
