"""Finds out that a listed channel or role is gone. Without intents, Discord never says so."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.chat.replies import UNDELIVERED
from bot.sessions.request import Refusal

_PATIENCE_SECONDS = 1.5  # Somebody is waiting for an answer.
_TRUSTED_SECONDS = 30  # Keeps a run of refusals from becoming a run of requests.
_MOST_REMEMBERED = 1000


class Deletions:
    """Asks only when a list has just turned somebody away."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._checked: TTLCache[Refusal, bool] = TTLCache(_MOST_REMEMBERED, _TRUSTED_SECONDS, clock)

    async def behind(self, client: discord.Client, refusal: Refusal) -> set[int]:
        """Return the deleted ids in the list that caused a refusal, as far as Discord says."""
        deleted: set[int] = set()
        if not (server := refusal.server) or refusal in self._checked:
            return deleted
        with suppress(*UNDELIVERED):  # That includes running out of patience.
            async with asyncio.timeout(_PATIENCE_SECONDS):
                if refusal.reason == "wrong role":
                    roles = await client.http.get_roles(server.id)
                    deleted = set(server.role_ids) - {int(role["id"]) for role in roles}
                else:
                    # The server's list of channels leaves out hidden ones as if they were gone.
                    for channel_id in server.channel_ids:
                        with suppress(discord.NotFound):
                            await client.http.get_channel(channel_id)
                            break
                        deleted.add(channel_id)
        if not deleted:
            self._checked[refusal] = True
        return deleted
