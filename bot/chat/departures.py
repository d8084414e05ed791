"""Finds out that a member has left a server. Without intents, Discord never says so."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.delivery.replies import UNDELIVERED
from bot.chat.delivery.sender import is_lasting, sender_of
from bot.chat.delivery.transports import Call

_UNKNOWN_MEMBER = 10007
_PATIENCE_SECONDS = 1.2  # Somebody is waiting for an answer.
_TRUSTED_SECONDS = 10 * 60
_MOST_REMEMBERED = 20_000


class Departures:
    """Asks only about the people on a page of a leaderboard, and not often."""

    def __init__(self, clock: Callable[[], float]) -> None:
        # By server and user. A user of None stands for a server that Discord will not talk about.
        self._settled: TTLCache[tuple[int, int | None], bool] = TTLCache(
            _MOST_REMEMBERED, _TRUSTED_SECONDS, clock
        )

    async def find(self, client: discord.Client, guild_id: int, ids: Iterable[int]) -> set[int]:
        """Return those of some users who, Discord says in time, are no longer members."""
        gone: set[int] = set()
        if (guild_id, None) in self._settled:
            return gone

        async def check(user_id: int) -> None:
            try:
                await sender_of(client).send(Call("GET", f"/guilds/{guild_id}/members/{user_id}"))
                self._settled[guild_id, user_id] = True
            except UNDELIVERED as error:
                if getattr(error, "code", None) == _UNKNOWN_MEMBER:
                    gone.add(user_id)
                elif is_lasting(error):  # The app may be installed without its bot.
                    self._settled[guild_id, None] = True

        checks = [check(user_id) for user_id in ids if (guild_id, user_id) not in self._settled]
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*checks), _PATIENCE_SECONDS)
        return gone
