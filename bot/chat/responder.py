"""The one path from an interaction to the database and back, on which every one gets an answer."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.chat import notices
from bot.chat.boards import UNDELIVERED, Boards
from bot.chat.screen import Screen
from bot.sessions.request import Outcome, Refusal, Request, attempt
from bot.storage import Connection
from bot.storage.database import Database, Unavailable

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

_TOO_LATE = {10062, 40060}  # Three seconds have passed, or another worker has answered.


class Responder:
    """Runs actions for the commands and the buttons."""

    def __init__(self, database: Database, boards: Boards, clock: Callable[[], float]) -> None:
        self._database = database
        self._boards = boards
        self._clock = clock
        self._unsaved: set[tuple[int, int]] = set()  # Channels and users with an action waiting.

    async def act(
        self,
        interaction: discord.Interaction,
        action: Callable[Concatenate[Connection, Request, P], Outcome],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run an action, commit it, and only then show its outcome or its refusal."""
        request = self._request(interaction)
        actor = (request.channel_id, request.user_id)
        request = request._replace(racing=actor in self._unsaved)
        self._unsaved.add(actor)
        try:
            outcome = await self._database.run(
                partial(attempt, lambda db: action(db, request, *args, **kwargs))
            )
        finally:
            self._unsaved.discard(actor)

        if isinstance(outcome, Refusal):
            log.debug("interaction %d refused: %s", request.id, outcome.reason)
            await tell(interaction, notices.explain(outcome))
            return
        log.debug(
            "interaction %d: game %d is at move %d",
            request.id,
            outcome.game.id,
            len(outcome.game.moves),
        )
        try:
            await self._boards.answer(interaction, outcome.game, anew=outcome.anew)
        finally:
            for game in outcome.others:
                await self._boards.redraw(game)

    async def read(
        self, interaction: discord.Interaction, query: Callable[[Connection, Request], T]
    ) -> T:
        """Look something up for whoever is asking, without answering."""
        request = self._request(interaction)
        return await self._database.run(lambda db: query(db, request))

    def _request(self, interaction: discord.Interaction) -> Request:
        return Request(
            id=interaction.id,
            user_id=interaction.user.id,
            channel_id=interaction.channel_id or 0,
            guild_id=interaction.guild_id,
            can_post=interaction.is_guild_integration() or interaction.context.dm_channel,
            now=int(self._clock()),
        )


async def tell(interaction: discord.Interaction, screen: Screen) -> None:
    """Say something that only the user sees."""
    if interaction.response.is_done():
        await interaction.followup.send(**screen.arguments(), ephemeral=True)
    else:
        await interaction.response.send_message(**screen.arguments(), ephemeral=True)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """Log a failure and, if the user is still waiting, apologise."""
    if isinstance(error, discord.HTTPException) and error.code in _TOO_LATE:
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
