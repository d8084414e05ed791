"""The one path from an interaction to the database and back, on which every one gets an answer."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.chat import notices
from bot.chat.boards import ALREADY_ANSWERED, UNDELIVERED, Boards
from bot.chat.screen import Screen
from bot.chat.sweeper import Sweeper
from bot.sessions.challenges import call_off
from bot.sessions.request import Outcome, Refusal, Request, attempt
from bot.storage import Connection
from bot.storage.database import Database, Unavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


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
                await tell(interaction, notices.explain(outcome))
            else:
                await self._show(interaction, outcome)

    async def _show(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        game = outcome.game
        log.debug("interaction %d: game %d, move %d", interaction.id, game.id, len(game.moves))
        try:
            public = await self._boards.answer(interaction, game, anew=outcome.anew)
        finally:
            for other in outcome.others:
                await self._boards.redraw(other)
        if outcome.refusal:
            await tell(interaction, notices.explain(outcome.refusal))
        if not public and game.is_duel and game.id == interaction.id:
            await self.run(interaction, call_off)
            await interaction.edit_original_response(**notices.UNSEEN.arguments())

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
        )


async def tell(interaction: discord.Interaction, screen: Screen) -> None:
    """Say something that only the user sees."""
    if interaction.response.is_done():
        await interaction.followup.send(**screen.arguments(), ephemeral=True)
    else:
        await interaction.response.send_message(**screen.arguments(), ephemeral=True)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """Log a failure and, if the user is still waiting, apologise."""
    if isinstance(error, discord.HTTPException) and error.code in ALREADY_ANSWERED:
        log.info("interaction %d was already answered or has expired", interaction.id)
        return
    if isinstance(error, (Unavailable, *UNDELIVERED)):
        log.warning("interaction %d failed: %r", interaction.id, error)
    else:
        log.error("interaction %d failed", interaction.id, exc_info=error)
    if interaction.response.is_done():
        return
    try:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            unavailable = isinstance(error, Unavailable)
            await tell(interaction, notices.UNAVAILABLE if unavailable else notices.APOLOGY)
    except UNDELIVERED as second:
        log.warning("interaction %d got no apology: %r", interaction.id, second)
