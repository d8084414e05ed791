"""Edits, posts and deletes when no interaction is waiting, wherever Discord allows that."""

import logging
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import discord
from cachetools import TLRUCache

from bot.chat.delivery.limits import HeldBack
from bot.chat.delivery.replies import INVALID_BODY, UNDELIVERED, can_edit_pressed
from bot.chat.delivery.sender import is_lasting, never_arrived, sender_of
from bot.chat.delivery.transports import Call
from bot.chat.delivery.wire import message_json
from bot.chat.library import can_post
from bot.model import Game
from bot.screens.screen import Screen
from bot.storage.gatherings import Gathering

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # Discord allows 15.
MOST_TOKENS = 5000

# Discord's error codes.
_DEAD_TOKEN = {10015, 50027}
UNKNOWN_MESSAGE = 10008
_DELETED = {10003, UNKNOWN_MESSAGE}

Delivery = Literal["delivered", "held back", "failed", "unreachable", "deleted"]
"""After "held back" and "failed", a later try may work. A post that "failed" may have landed."""


class _Token(NamedTuple):
    text: str
    until: float


def _token_cache(clock: Callable[[], float]) -> TLRUCache[int, _Token]:
    return TLRUCache(MOST_TOKENS, lambda _, token, __: token.until, clock)


class Courier:
    """Tries a message's interaction token, then the bot's own."""

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._clock = clock
        # Where only a user installed the app, nothing but a token can edit a message or post one.
        self._tokens = _token_cache(clock)  # By the message that each can edit.
        self._newest = _token_cache(clock)  # By channel.

    def keep_token(self, interaction: discord.Interaction, answer_id: int) -> None:
        """Remember an answered interaction's token, for the messages that it is sure to reach."""
        token = self._tokens[answer_id] = self._token_of(interaction)
        pressed = interaction.message
        if pressed and pressed.id != answer_id and can_edit_pressed(interaction):
            self._tokens[pressed.id] = token

    def keep_token_for_channel(self, interaction: discord.Interaction) -> None:
        """Remember an answered interaction's token, if nothing else could post in its channel."""
        if interaction.channel_id and not can_post(interaction):
            self._newest[interaction.channel_id] = self._token_of(interaction)

    def has_token(self, message_id: int) -> bool:
        """Say whether a message can be edited even where the bot's own token is refused."""
        return message_id in self._tokens

    async def edit(self, game: Game, message_id: int, screen: Screen) -> bool:
        """Change one of a game's messages. Say whether that worked."""
        return await self.try_edit(game, message_id, screen) == "delivered"

    async def try_edit(self, game: Game | Gathering, message_id: int, screen: Screen) -> Delivery:
        """Change one of a game's messages, and say how that went."""
        return await self._change("PATCH", game, message_id, message_json(screen))

    async def try_delete(self, game: Game | Gathering, message_id: int) -> Delivery:
        """Delete one of a game's messages, and say how that went."""
        return await self._change("DELETE", game, message_id, None)

    async def post(self, game: Game, screen: Screen) -> bool:
        """Add a message to a game's channel. Say whether that worked."""
        delivery, _ = await self.try_post(game, screen)
        return delivery == "delivered"

    async def try_post(self, game: Game | Gathering, screen: Screen) -> tuple[Delivery, int]:
        """Add a message to a game's channel. Say how that went, and give its id or else 0."""
        body = message_json(screen)
        if token := self._newest.get(game.channel_id) or self._tokens.get(game.message_id):
            call = Call("POST", self._webhook(token), body, {"wait": "1"})
            delivery, message = await self._try(call, token)
            if message and not message["flags"] & discord.MessageFlags.ephemeral.flag:
                self._tokens[int(message["id"])] = token
                return delivery, int(message["id"])
            if delivery in {"failed", "held back"}:  # A second way might post it twice.
                return delivery, 0
            self._newest.pop(game.channel_id, None)  # It is used up, or its posts are private.
        if not game.can_post:
            return "unreachable", 0
        call = Call("POST", f"/channels/{game.channel_id}/messages", body)
        delivery, message = await self._try(call)
        return delivery, int(message["id"]) if message else 0

    async def _change(
        self, method: str, game: Game | Gathering, message_id: int, body: Any
    ) -> Delivery:
        path = f"/messages/{message_id}"
        by_token: Delivery = "unreachable"
        if token := self._tokens.get(message_id):
            by_token, _ = await self._try(Call(method, self._webhook(token) + path, body), token)
        if by_token not in {"unreachable", "failed"} or not game.can_post:
            return by_token
        as_bot, _ = await self._try(Call(method, f"/channels/{game.channel_id}{path}", body))
        return by_token if as_bot == "unreachable" else as_bot

    def _token_of(self, interaction: discord.Interaction) -> _Token:
        return _Token(interaction.token, self._clock() + TOKEN_SECONDS)

    def _webhook(self, token: _Token) -> str:
        return f"/webhooks/{self._client.application_id}/{token.text}"

    async def _try(self, call: Call, token: _Token | None = None) -> tuple[Delivery, Any]:
        """Send one request. Return how it went, and Discord's answer if there is one."""
        try:
            return "delivered", await sender_of(self._client).send(call)
        except HeldBack:
            return "held back", None
        except UNDELIVERED as error:
            code = getattr(error, "code", None)
            if code == INVALID_BODY:  # No other way would take it either.
                raise
            log.info("could not reach a message or its channel: %r", error)
            if token and code in _DEAD_TOKEN:
                self._forget(token)
            if code in _DELETED:
                return "deleted", None
            if call.posts_publicly and never_arrived(error):
                return "held back", None
            return "unreachable" if is_lasting(error) else "failed", None

    def _forget(self, token: _Token) -> None:
        for key in [key for key, kept in self._tokens.items() if kept == token]:
            del self._tokens[key]
