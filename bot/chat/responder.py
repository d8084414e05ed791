"""The one path from an interaction to the database and back, on which every one gets an answer."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.chat import notices
from bot.chat.boards import Boards
from bot.chat.replies import tell
from bot.chat.sweeper import Sweeper, log_change
from bot.sessions.challenges import allow_challenges, call_off
from bot.sessions.request import Outcome, Refusal, Request, attempt
from bot.storage import Connection
from bot.storage.database import Database

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# A move may only seem to race because this worker lags another, whose answer must then come first.
_HEAD_START_SECONDS = 0.5


class Responder:
    """Runs actions for the commands and the buttons."""

    def __init__(
        self, database: Database, boards: Boards, sweeper: Sweeper, clock: Callable[[], float]
    ) -> None:
        self._sweeper = sweeper
        self._database = database
        self._boards = boards
        self._clock = clock
        self._under_way: dict[tuple[int | None, int], list[discord.Interaction]] = {}

    async def act(
        self,
        interaction: discord.Interaction,
        action: Callable[Concatenate[Connection, Request, P], Outcome],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run an action, commit it, and only then show its outcome or its refusal."""
        with self._awaiting_answer(interaction) as unseen:
            request = self._request(interaction)._replace(unseen=unseen)
            outcome = await self._database.run(
                partial(attempt, lambda db: action(db, request, *args, **kwargs))
            )
            if isinstance(outcome, Refusal):
                log.debug("interaction %d refused: %s", request.id, outcome.reason)
                if outcome.reason == "raced":
                    await asyncio.sleep(_HEAD_START_SECONDS)
                await tell(interaction, notices.explain(outcome))
            else:
                await self._show(interaction, outcome)

    async def _show(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        game = outcome.game
        if game.interaction_id == interaction.id:
            log_change(game)
        try:
            public = await self._boards.answer(interaction, game, anew=outcome.anew)
        finally:
            for other in outcome.others:
                await self._boards.redraw(other)
        if outcome.aside:
            await tell(interaction, notices.explain(outcome.aside))
        if not public and game.is_duel and game.id == interaction.id:
            await self.run(interaction, call_off)
            await interaction.edit_original_response(**notices.UNSEEN.arguments())

    async def allow_challenges(self, interaction: discord.Interaction, *, allow: bool) -> None:
        """Turn challenges to the user on or off, and confirm it."""
        await self.run(interaction, partial(allow_challenges, allow=allow))
        await tell(interaction, notices.CHALLENGES_ON if allow else notices.CHALLENGES_OFF)

    async def run(
        self, interaction: discord.Interaction, query: Callable[[Connection, Request], T]
    ) -> T:
        """Run an action that has no board to show, and return its result."""
        request = self._request(interaction)
        return await self._database.run(lambda db: query(db, request))

    @contextmanager
    def _awaiting_answer(self, interaction: discord.Interaction) -> Iterator[tuple[int, ...]]:
        """Yield the ids of the user's other interactions in this channel that lack an answer."""
        actor = (interaction.channel_id, interaction.user.id)
        theirs = self._under_way.setdefault(actor, [])
        unseen = tuple(earlier.id for earlier in theirs if not earlier.response.is_done())
        theirs.append(interaction)
        try:
            yield unseen
        finally:
            theirs.remove(interaction)
            if not theirs:
                del self._under_way[actor]

    def _request(self, interaction: discord.Interaction) -> Request:
        return Request(
            id=interaction.id,
            user_id=interaction.user.id,
            channel_id=interaction.channel_id or 0,
            guild_id=interaction.guild_id,
            can_post=interaction.is_guild_integration() or interaction.context.dm_channel,
            now=int(self._clock()),
            shard=self._sweeper.shard_for(interaction.guild_id),
            is_alone=interaction.context.dm_channel,
        )
