"""An interaction's response: giving it, timing it, and apologising if that is all there is."""

import logging
import time
from collections.abc import Iterable
from functools import cache
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType as Response

from bot.chat.delivery.sender import ACKNOWLEDGED, EXPIRED, Repeated, sender_of
from bot.chat.delivery.transports import Call
from bot.chat.delivery.wire import message_json
from bot.chat.library import Json, note_response
from bot.language import say
from bot.metrics import ANSWER_SECONDS, ERRORS, INTERACTIONS
from bot.screens import notices
from bot.screens.screen import Screen
from bot.storage.database import Unavailable
from bot.storage.games import Erased

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a request raises when Discord refuses it or cannot be reached."""

ALREADY_ANSWERED = {EXPIRED, ACKNOWLEDGED}
"""Discord's codes for an answer that is too late, or that another worker gave first."""

INVALID_BODY = 50035
"""Discord's code for a message that it will not take, as with an emoji that it does not know."""

_PRIVATE = discord.MessageFlags.ephemeral.flag
_counter_for = cache(INTERACTIONS.labels)


def note_arrival(interaction: discord.Interaction) -> None:
    """Count an interaction, and start timing its answer."""
    _counter_for(interaction.type.name).inc()
    interaction.extras["arrived"] = time.monotonic()


async def post(
    interaction: discord.Interaction, screen: Screen, *, private: bool = False
) -> tuple[int, bool]:
    """Respond with a new message. Return its id, and whether it turned out private."""
    data = message_json(screen) | {"flags": _PRIVATE if private else 0}
    posted = (await call_back(interaction, Response.channel_message, data))["interaction"]
    is_private = posted.get("response_message_ephemeral", False)
    return int(posted.get("response_message_id", 0)), is_private


async def edit(interaction: discord.Interaction, screen: Screen) -> None:
    """Respond by changing the message that was pressed."""
    await call_back(interaction, Response.message_update, message_json(screen))


async def defer(interaction: discord.Interaction) -> None:
    """Respond with a private "thinking", for `tell` to fill in."""
    await call_back(interaction, Response.deferred_channel_message, {"flags": _PRIVATE})
    replace_next(interaction)


async def suggest(interaction: discord.Interaction, values: Iterable[str]) -> None:
    """Respond to an autocomplete."""
    choices = [{"name": value, "value": value} for value in values]
    await call_back(interaction, Response.autocomplete_result, {"choices": choices})


def replace_next(interaction: discord.Interaction) -> None:
    """Have the next `tell` replace the response instead of following it."""
    interaction.extras["replace"] = True


async def tell(interaction: discord.Interaction, screen: Screen) -> None:
    """Say something that only the user sees. Autocomplete can say nothing, so it offers nothing."""
    send, webhook = sender_of(interaction.client).send, _webhook(interaction)
    if interaction.type is discord.InteractionType.autocomplete:
        await suggest(interaction, ())
    elif interaction.extras.pop("replace", False):
        await send(Call("PATCH", f"{webhook}/messages/@original", message_json(screen)))
    elif interaction.response.is_done():
        await send(Call("POST", webhook, message_json(screen) | {"flags": _PRIVATE}))
    else:
        await post(interaction, screen, private=True)


async def call_back(interaction: discord.Interaction, kind: Response, data: Json) -> Any:
    """Send an interaction's one response. For a new message, return Discord's receipt."""
    path = f"/interactions/{interaction.id}/{interaction.token}/callback"
    query = {"with_response": "1"} if kind is Response.channel_message else None
    call = Call("POST", path, {"type": kind.value, "data": data}, query)
    try:
        receipt = await sender_of(interaction.client).send(call)
    except Repeated:
        if not (receipt := await _lost_receipt(interaction, kind, data)):
            raise
    note_response(interaction, kind)
    if arrived := interaction.extras.get("arrived"):
        ANSWER_SECONDS.observe(time.monotonic() - arrived)
    return receipt


async def apologise(interaction: discord.Interaction, text: str) -> None:
    """Tell the user why nothing happened, unless they have had an answer. This never raises."""
    try:
        if not interaction.response.is_done() or "replace" in interaction.extras:
            await tell(interaction, Screen(text))
    except UNDELIVERED as error:
        log.info("interaction %d got no apology: %r", interaction.id, error)


async def report(interaction: discord.Interaction, error: BaseException) -> None:
    """Log and count a failure, and apologise."""
    if isinstance(error, discord.HTTPException) and error.code in ALREADY_ANSWERED:
        ERRORS.labels("late").inc()
        log.info("interaction %d was already answered or has expired", interaction.id)
        return
    if isinstance(error, Erased):
        await apologise(interaction, say(notices.GAME_GONE))
        return
    is_outage = isinstance(error, Unavailable)
    if is_outage or isinstance(error, UNDELIVERED):
        ERRORS.labels("database" if is_outage else "discord").inc()
        log.warning("interaction %d failed: %r", interaction.id, error)
    else:
        ERRORS.labels("bug").inc()
        log.error("interaction %d failed", interaction.id, exc_info=error)
    await apologise(interaction, say(notices.UNAVAILABLE if is_outage else notices.APOLOGY))


async def _lost_receipt(
    interaction: discord.Interaction, kind: Response, data: Json
) -> Json | None:
    """Stand in for the receipt of an earlier try, unless the response is plainly another's."""
    if kind is not Response.channel_message:
        return {"interaction": {}}
    original = Call("GET", f"{_webhook(interaction)}/messages/@original")
    message = await sender_of(interaction.client).send(original)
    is_private = bool(message["flags"] & _PRIVATE)
    if is_private and message["content"] != data["content"]:
        return None
    receipt = {"response_message_id": message["id"], "response_message_ephemeral": is_private}
    return {"interaction": receipt}


def _webhook(interaction: discord.Interaction) -> str:
    return f"/webhooks/{interaction.application_id}/{interaction.token}"
