"""Keeps a game's messages true: one live board, showing the latest position."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

import aiohttp
import discord
from cachetools import TTLCache

from bot.chat.drawing import draw, draw_outdated, draw_retired
from bot.chat.screen import Screen
from bot.sessions.playing import record_board
from bot.storage.database import Database
from bot.storage.games import Game

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a request raises when Discord refuses it or cannot be reached."""

_TOKEN_SECONDS = 14 * 60  # Discord allows 15.
_MOST_TOKENS = 5000


@dataclass
class _Latest:
    """The newest state of a game that any request still under way has seen."""

    game: Game


class Boards:
    """Posts, edits and retires boards."""

    def __init__(
        self, client: discord.Client, database: Database, clock: Callable[[], float]
    ) -> None:
        self._client = client
        self._database = database
        self._latest: WeakValueDictionary[int, _Latest] = WeakValueDictionary()
        # By message. Where only a user installed the app, nothing else can edit that message.
        self._tokens: TTLCache[int, str] = TTLCache(_MOST_TOKENS, _TOKEN_SECONDS, clock)

    async def answer(self, interaction: discord.Interaction, game: Game, *, anew: bool) -> None:
        """Answer with the board: in place of the pressed one, or else in a new message."""
        latest = self._note(game)
        if interaction.message and not anew:
            outdated = interaction.message.id < game.message_id
            screen = draw_outdated(game) if outdated else draw(game)
            await interaction.response.edit_message(**screen.arguments())
            message_id, private = interaction.message.id, interaction.message.flags.ephemeral
        else:
            posted = await interaction.response.send_message(**draw(game).arguments())
            message_id, private = posted.message_id or 0, posted.is_ephemeral()

        if private:  # Discord can force this. The board that the others see must stay live.
            await self.redraw(game)
            return
        self._tokens[message_id] = interaction.token
        shown, previous = game, 0
        if message_id > game.message_id:
            game, previous = await self._database.run(
                partial(record_board, game_id=game.id, message_id=message_id)
            )
            self._note(game)
            shown = shown._replace(message_id=message_id)
        await self._catch_up(latest, message_id, shown)
        if previous:
            await self._catch_up(latest, previous)

    async def redraw(self, game: Game) -> None:
        """Bring the live board up to date unasked, if Discord allows."""
        if game.message_id:
            await self._catch_up(self._note(game), game.message_id)

    def _note(self, game: Game) -> _Latest:
        latest = self._latest.setdefault(game.id, _Latest(game))
        if game.version > latest.game.version:
            latest.game = game
        return latest

    async def _catch_up(self, latest: _Latest, message_id: int, shown: Game | None = None) -> None:
        """Edit a message until it shows the latest state, as edits can land in any order."""
        while shown is None or shown._replace(version=latest.game.version) != latest.game:
            shown = latest.game
            screen = draw_retired(shown) if message_id < shown.message_id else draw(shown)
            if not await self._edit(shown, message_id, screen):
                return

    async def _edit(self, game: Game, message_id: int, screen: Screen) -> bool:
        try:
            if token := self._tokens.get(message_id):
                await self._webhook(token).edit_message(message_id, **screen.arguments())
            elif game.can_post:
                channel = self._client.get_partial_messageable(game.channel_id)
                await channel.get_partial_message(message_id).edit(**screen.arguments())
            else:
                return False
        except UNDELIVERED as error:
            self._tokens.pop(message_id, None)
            log.info("could not edit a board of game %d: %s", game.id, error)
            return False
        return True

    def _webhook(self, token: str) -> discord.Webhook:
        return discord.Webhook.partial(self._client.application_id or 0, token, client=self._client)
