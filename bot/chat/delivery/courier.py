"""Edits and posts when no interaction is waiting for an answer, wherever Discord allows that."""

import logging
from collections.abc import Callable
from typing import Literal

import discord
from cachetools import TTLCache

from bot.chat.delivery.limits import HeldBack
from bot.chat.delivery.replies import INVALID_BODY, UNDELIVERED, can_edit_pressed
from bot.chat.delivery.sender import is_lasting, sender_of
from bot.chat.delivery.transports import Call
from bot.chat.delivery.wire import message_json
from bot.model import Game
from bot.screens.screen import Screen

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # Discord allows 15.
MOST_TOKENS = 5000

# Discord's error codes.
_DEAD_TOKEN = {10015, 50027}
_DELETED = {10003, 10008}

Delivery = Literal["delivered", "held back", "failed", "unreachable", "deleted"]
"""After "held back" and "failed", a later try may work."""


class Courier:
    """Tries a message's interaction token, then the bot's own."""

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        # By message. Where only a user installed the app, nothing else can edit that message.
        self._tokens: TTLCache[int, str] = TTLCache(MOST_TOKENS, TOKEN_SECONDS, clock)

    def keep_token(self, interaction: discord.Interaction, answer_id: int) -> None:
        """Remember an answered interaction's token, for the messages that it is sure to reach."""
        self._tokens[answer_id] = interaction.token
        pressed = interaction.message
        if pressed and pressed.id != answer_id and can_edit_pressed(interaction):
            self._tokens[pressed.id] = interaction.token

    def has_token(self, message_id: int) -> bool:
        """Say whether a message can be edited even where the bot's own token is refused."""
        return message_id in self._tokens

    async def edit(self, game: Game, message_id: int, screen: Screen) -> bool:
        """Change one of a game's messages. Say whether that worked."""
        return await self.try_edit(game, message_id, screen) == "delivered"

    async def try_edit(self, game: Game, message_id: int, screen: Screen) -> Delivery:
        """Change one of a game's messages, and say how that went."""
        body, ways = message_json(screen), self._ways(game, message_id)
        calls = [Call("PATCH", f"{way}/messages/{message_id}", body) for way in ways]
        return await self._try(calls, message_id)

    async def post(self, game: Game, screen: Screen) -> bool:
        """Add a message to a game's channel. Say whether that worked."""
        body, ways = message_json(screen), self._ways(game, game.message_id)
        paths = [way if way.startswith("/webhooks") else f"{way}/messages" for way in ways]
        calls = [Call("POST", path, body) for path in paths]
        return await self._try(calls, game.message_id) == "delivered"

    def _ways(self, game: Game, message_id: int) -> list[str]:
        ways = []
        if token := self._tokens.get(message_id):
            ways.append(f"/webhooks/{self._client.application_id}/{token}")
        if game.can_post:
            ways.append(f"/channels/{game.channel_id}")
        return ways

    async def _try(self, calls: list[Call], message_id: int) -> Delivery:
        delivery: Delivery = "unreachable"
        for call in calls:
            try:
                await sender_of(self._client).send(call)
                return "delivered"
            except HeldBack:
                return "held back"
            except UNDELIVERED as error:
                code = getattr(error, "code", None)
                if code == INVALID_BODY:  # No other way would take it either.
                    raise
                log.info("could not reach message %d or its channel: %r", message_id, error)
                if not is_lasting(error):
                    delivery = "failed"
                if code in _DEAD_TOKEN | _DELETED:
                    self._tokens.pop(message_id, None)
                if code in _DELETED:
                    return "deleted"
        return delivery
