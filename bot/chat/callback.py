"""The request that carries an interaction's one response.

discord.py's own way costs more, gives up on a dropped connection, pauses too long for Discord's
three seconds, and cannot tell its own earlier try from another worker's.
"""

import asyncio
import json
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context
from yarl import URL

Json = dict[str, Any]

_PAUSES = (0.25, 0.5, 1)  # Seconds before each further try.
_LONGEST_PAUSE = 2.5
_ACKNOWLEDGED = 40060  # Discord's code for a second response.
_IN_DOUBT = (discord.DiscordServerError, aiohttp.ClientConnectionError, aiohttp.ClientPayloadError)


async def call_back(interaction: discord.Interaction, kind: Response, data: Json) -> Any:
    """Send a response, despite passing trouble. For a new message, return Discord's receipt."""
    pauses, may_have_landed = iter(_PAUSES), False
    while True:
        try:
            receipt = await _send(interaction, kind, data)
            break
        except discord.RateLimited as limit:
            if not next(pauses, None) or limit.retry_after > _LONGEST_PAUSE:
                raise
            await asyncio.sleep(limit.retry_after)
        except _IN_DOUBT:
            if not (pause := next(pauses, None)):
                raise
            may_have_landed = True
            await asyncio.sleep(pause)
        except discord.HTTPException as error:
            is_repeat = may_have_landed and error.code == _ACKNOWLEDGED
            if not (is_repeat and (receipt := await _lost_receipt(interaction, kind, data))):
                raise
            break
    response: Any = interaction.response
    response._response_type = kind
    response._parent = None  # It is spent, and a cycle would keep both until a collection.
    return receipt


async def _send(interaction: discord.Interaction, kind: Response, data: Json) -> Any:
    body = {"type": kind.value, "data": data}
    params = {"with_response": "1"} if kind is Response.channel_message else None
    path = f"/interactions/{interaction.id}/{interaction.token}/callback"
    if type(adapter := async_context.get()) is not AsyncWebhookAdapter:  # The demo has its own.
        route = Route("POST", path)
        return await adapter.request(route, interaction._session, payload=body, params=params)

    api = URL(Route.BASE)
    response = await interaction._session.post(
        api.with_path(api.raw_path + path, encoded=True),
        data=aiohttp.BytesPayload(json.dumps(body).encode(), content_type="application/json"),
        params=params,
    )
    receipt: Any = None if response.status == 204 else await json_or_text(response)
    if response.status < 300:
        return receipt
    if response.status == 429 and "Via" in response.headers:  # Without that header it is a ban.
        raise discord.RateLimited(receipt["retry_after"])
    failure = discord.DiscordServerError if response.status >= 500 else discord.HTTPException
    raise failure(response, receipt)


async def _lost_receipt(
    interaction: discord.Interaction, kind: Response, data: Json
) -> Json | None:
    """Stand in for the receipt of an earlier try, unless the response is plainly another's."""
    if kind is not Response.channel_message:
        return {"interaction": {}}
    message = await interaction.original_response()
    is_private = message.flags.ephemeral
    if is_private and message.content != data["content"]:
        return None
    return {
        "interaction": {"response_message_id": message.id, "response_message_ephemeral": is_private}
    }
