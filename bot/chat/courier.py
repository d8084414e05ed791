"""Edits and posts when no interaction is waiting for an answer, wherever Discord allows that."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import discord
from cachetools import TTLCache

from bot.chat.replies import INVALID_BODY, UNDELIVERED
from bot.chat.wire import arguments
from bot.screens.screen import Screen
from bot.storage.games import Game

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # Discord allows 15.
MOST_TOKENS = 5000

# Discord's error codes.
_DEAD_TOKEN = {10015, 50027}
_DELETED = {10003, 10008}

Way = Callable[..., Awaitable[object]]


class Courier:
    """Tries a message's interaction token, then the bot's own, once each."""

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        # By message. Where only a user installed the app, nothing else can edit that message.
        self._tokens: TTLCache[int, str] = TTLCache(MOST_TOKENS, TOKEN_SECONDS, clock)

    def keep_token(self, interaction: discord.Interaction, answer_id: int) -> None:
        """Remember an answered interaction, whose token reaches its answer and what was pressed."""
        self._tokens[answer_id] = interaction.token
        if interaction.message and interaction.message.id != answer_id:
            self._tokens.setdefault(interaction.message.id, interaction.token)

    async def edit(self, game: Game, message_id: int, screen: Screen) -> bool:
        """Change one of a game's messages. Say whether that worked."""
        ways: list[Way] = []
        if webhook := self._webhook(message_id):
            ways.append(partial(webhook.edit_message, message_id))
        if game.can_post:
            ways.append(self._channel(game).get_partial_message(message_id).edit)
        return await self._try(ways, message_id, screen)

    async def post(self, game: Game, screen: Screen) -> bool:
        """Add a message to a game's channel. Say whether that worked."""
        ways: list[Way] = []
        if webhook := self._webhook(game.message_id):
            ways.append(webhook.send)
        if game.can_post:
            ways.append(self._channel(game).send)
        return await self._try(ways, game.message_id, screen)

    async def _try(self, ways: list[Way], message_id: int, screen: Screen) -> bool:
        for way in ways:
            try:
                await way(**arguments(screen))
                return True
            except UNDELIVERED as error:
                code = getattr(error, "code", None)
                if code == INVALID_BODY:  # No other way would take it either.
                    raise
                log.info("could not reach message %d or its channel: %s", message_id, error)
                if code in _DEAD_TOKEN | _DELETED:
                    self._tokens.pop(message_id, None)
                if code in _DELETED:
                    break
        return False

    def _webhook(self, message_id: int) -> discord.Webhook | None:
        token, app_id = self._tokens.get(message_id), self._client.application_id or 0
        return discord.Webhook.partial(app_id, token, client=self._client) if token else None

    def _channel(self, game: Game) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(game.channel_id)
