"""The request that carries an interaction's one response.

The first try goes straight through aiohttp. That is cheaper than discord.py's way, outlives a
dropped connection, and shows whether there was a retry. discord.py makes any further tries.
"""

import asyncio
from typing import Any

import aiohttp
import discord
import orjson
from discord.http import Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from yarl import URL

_ACKNOWLEDGED = 40060  # Discord's code for a second response.
_WITH_RESPONSE = {"with_response": "1"}
_PAUSE_SECONDS = 0.25  # Discord allows three seconds in all.


async def call_back(interaction: discord.Interaction, body: Any, *, is_post: bool) -> Any:
    """Send a response. For a post, return what Discord says of the new message."""
    if type(async_context.get()) is not AsyncWebhookAdapter:  # The demo has put in its own.
        return await _send_through_library(interaction, body, is_post)
    api = URL(Route.BASE)
    path = f"{api.raw_path}/interactions/{interaction.id}/{interaction.token}/callback"
    url = api.with_path(path, encoded=True)
    params = _WITH_RESPONSE if is_post else None
    data = aiohttp.BytesPayload(orjson.dumps(body), content_type="application/json")
    try:
        response = await interaction._session.post(url, data=data, params=params)
        receipt: Any = None if response.status == 204 else await json_or_text(response)
    except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
        return await _try_again(interaction, body, is_post, _PAUSE_SECONDS)
    if response.status < 300:
        return receipt
    if response.status >= 500:
        return await _try_again(interaction, body, is_post, _PAUSE_SECONDS)
    if response.status == 429 and "Via" in response.headers:  # Without that header it is a ban.
        return await _try_again(interaction, body, is_post, receipt["retry_after"])
    raise discord.HTTPException(response, receipt)


async def _try_again(
    interaction: discord.Interaction, body: Any, is_post: bool, pause: float
) -> Any:
    await asyncio.sleep(pause)
    try:
        return await _send_through_library(interaction, body, is_post)
    except discord.HTTPException as error:
        if error.code != _ACKNOWLEDGED:
            raise
    # An earlier try took effect, and only the word of that was lost.
    if not is_post:
        return None
    message = await interaction.original_response()
    is_private = message.flags.ephemeral
    return {
        "interaction": {"response_message_id": message.id, "response_message_ephemeral": is_private}
    }


async def _send_through_library(interaction: discord.Interaction, body: Any, is_post: bool) -> Any:
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    return await async_context.get().request(
        Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload=body,
        params=_WITH_RESPONSE if is_post else None,
    )
