"""Sends requests despite passing trouble.

discord.py's own retries give up on a dropped connection, pause too long for Discord's three
seconds, and cannot tell the bot's earlier try from another worker's.
"""

import asyncio
from typing import Any

import aiohttp
import discord

from bot.chat.delivery.limits import Limits
from bot.chat.delivery.transports import Call, Transport, through_library

# Discord's error codes.
ACKNOWLEDGED = 40060  # The interaction has had its response.
EXPIRED = 10062

_PAUSES = (0.25, 0.5, 1)  # Seconds before each further try.
_LONGEST_PAUSE = 10
_LONGEST_PAUSE_IN_A_RESPONSE = 2.5
_IN_DOUBT = (
    discord.DiscordServerError,
    aiohttp.ClientConnectionError,
    aiohttp.ClientPayloadError,
    TimeoutError,
)


class Repeated(discord.HTTPException):
    """A response was refused as a second one, after a try of our own that may have landed."""


class Sender:
    """Every message leaves through here, by the transport that it has been given."""

    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self.limits = Limits()

    async def send(self, call: Call) -> Any:
        """Return Discord's answer, or raise the last failure."""
        pauses, may_have_landed = iter(_PAUSES), False
        while True:
            try:
                return await self.transport(call)
            except discord.RateLimited as limit:
                longest = _LONGEST_PAUSE_IN_A_RESPONSE if call.is_response else _LONGEST_PAUSE
                if not next(pauses, None) or limit.retry_after > longest:
                    raise
                await asyncio.sleep(limit.retry_after)
            except _IN_DOUBT as error:
                is_safe = never_arrived(error) or not call.posts_publicly
                if not (is_safe and (pause := next(pauses, None))):
                    raise
                may_have_landed = True
                await asyncio.sleep(pause)
            except discord.HTTPException as error:
                if may_have_landed and error.code == ACKNOWLEDGED:
                    details = {"code": error.code, "message": error.text}
                    raise Repeated(error.response, details) from None
                raise


def never_arrived(error: Exception) -> bool:
    """Say whether a request that failed for a passing reason is sure to have done nothing."""
    is_turned_away = isinstance(error, aiohttp.ClientConnectorError | discord.RateLimited)
    return is_turned_away or getattr(error, "status", 0) == 503


def sender_of(client: discord.Client) -> Sender:
    """Return the bot's sender. Any other client sends in discord.py's own way."""
    return getattr(client, "sender", None) or Sender(through_library(client))


def is_lasting(error: Exception) -> bool:
    """Say whether Discord would refuse the same request again later."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429
