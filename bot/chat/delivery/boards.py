"""Keeps a game's messages true: one live board, showing the latest position."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache, TTLCache

from bot.chat.delivery.courier import MOST_TOKENS, TOKEN_SECONDS, Courier
from bot.chat.delivery.replies import ALREADY_ANSWERED, INVALID_BODY, UNDELIVERED, edit, post
from bot.language import speaking
from bot.model import Game
from bot.screens.board import draw, draw_outdated, draw_reminder, draw_retired
from bot.sessions.admin import drop_emojis
from bot.sessions.playing import store_board
from bot.sessions.request import Outcome
from bot.storage.database import Database, Unavailable

T = TypeVar("T")

_ANSWER_SECONDS = 3


@dataclass
class _Latest:
    """The newest state of a game that any request still under way has seen."""

    game: Game


class Boards:
    """Posts, edits and retires boards."""

    def __init__(
        self, client: discord.Client, database: Database, clock: Callable[[], float]
    ) -> None:
        self._courier = Courier(client, clock)
        self._database = database
        self._clock = clock
        self._latest: WeakValueDictionary[int, _Latest] = WeakValueDictionary()
        # By game. Where Discord forces replies to be private, a game has no live board but this.
        self._private: TTLCache[int, int] = TTLCache(MOST_TOKENS, TOKEN_SECONDS, clock)
        # By game: the version that its live board is known to show.
        self._shown: LRUCache[int, int] = LRUCache(MOST_TOKENS)

    async def answer(self, interaction: discord.Interaction, outcome: Outcome) -> bool:
        """Answer with the board, in place of the pressed one or anew. Say whether others see it."""
        game = outcome.game
        latest = self._note(game)
        respond = partial(_respond, interaction, anew=outcome.anew, chosen=outcome.chosen)
        try:
            message_id, private = await self._send(game, respond)
        except UNDELIVERED as error:
            if self._was_beaten_to(interaction, error):
                self._shown[game.id] = game.version  # The other worker has drawn it.
            raise

        self._courier.keep_token(interaction, message_id)
        if private and not game.message_id and interaction.user.id == game.host_id:
            self._private[game.id] = message_id
        is_newer = message_id > game.message_id and not private
        if is_newer or message_id == self._live_id(game):
            self._shown[game.id] = game.version
        if is_newer:
            await self._make_live(latest, game._replace(message_id=message_id))
        elif not private:
            await self._catch_up(latest, message_id, shown=game)
        return not private

    def is_behind(self, game: Game) -> bool:
        """Say whether a game has a live board that may not show this version yet."""
        return bool(self._live_id(game)) and self._shown.get(game.id, -1) < game.version

    async def redraw(self, game: Game) -> None:
        """Bring the live board up to date unasked, if Discord allows."""
        if message_id := self._live_id(game):
            await self._catch_up(self._note(game), message_id)

    async def remind(self, game: Game) -> None:
        """Ping the player on turn, if Discord allows."""
        with speaking(game.language):
            await self._courier.post(game, draw_reminder(game))

    def _live_id(self, game: Game) -> int:
        return game.message_id or self._private.get(game.id, 0)

    def _was_beaten_to(self, interaction: discord.Interaction, error: Exception) -> bool:
        """Say whether another worker answered first. Later, the same codes only mean "too late"."""
        in_time = self._clock() - interaction.created_at.timestamp() < _ANSWER_SECONDS
        return in_time and getattr(error, "code", None) in ALREADY_ANSWERED

    def _note(self, game: Game) -> _Latest:
        latest = self._latest.setdefault(game.id, _Latest(game))
        if game.version > latest.game.version:
            latest.game = game
        return latest

    async def _make_live(self, latest: _Latest, shown: Game) -> None:
        """Store where the board now is, and retire the one before it."""
        action = partial(store_board, game_id=shown.id, message_id=shown.message_id)
        game, retired = await self._database.run(action)
        self._note(game)
        await self._catch_up(latest, shown.message_id, shown)
        if retired:
            await self._catch_up(latest, retired)

    async def _catch_up(self, latest: _Latest, message_id: int, shown: Game | None = None) -> None:
        """Edit a message until it shows the latest state, as edits can land in any order."""
        while shown is None or not _look_alike(shown, latest.game):
            shown = latest.game
            if not await self._edit(shown, message_id):
                return

    async def _edit(self, game: Game, message_id: int) -> bool:
        drawn = draw_retired if message_id < game.message_id else draw
        return await self._send(game, lambda g: self._courier.edit(g, message_id, drawn(g)))

    async def _send(self, game: Game, send: Callable[[Game], Awaitable[T]]) -> T:
        """Send a board in its game's language, and without an emoji that has been deleted."""
        with speaking(game.language):
            try:
                return await send(game)
            except discord.HTTPException as error:
                if error.code != INVALID_BODY or not game.emojis:
                    raise
            sent = await send(game._replace(emojis=""))
        with suppress(Unavailable):
            await self._database.run(partial(drop_emojis, game=game))
        return sent


async def _respond(
    interaction: discord.Interaction, game: Game, *, anew: bool, chosen: int | None
) -> tuple[int, bool]:
    """Send the one response. Return its message's id, and whether that is private."""
    if (pressed := interaction.message) and not anew:
        is_outdated = pressed.id < game.message_id and chosen is None
        await edit(interaction, draw_outdated(game) if is_outdated else draw(game, chosen))
        return pressed.id, pressed.flags.ephemeral
    return await post(interaction, draw(game))


def _look_alike(one: Game, another: Game) -> bool:
    return one is another or one._replace(version=another.version) == another
