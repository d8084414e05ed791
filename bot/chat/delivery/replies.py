"""An interaction's answer: giving it in time, or acknowledging it and answering late."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType as Response

from bot.chat.delivery.sender import ACKNOWLEDGED, EXPIRED, Repeated, sender_of
from bot.chat.delivery.transports import Call
from bot.chat.delivery.wire import message_json
from bot.chat.library import Json, note_response
from bot.metrics import ANSWER_SECONDS, INTERACTIONS
from bot.screens.screen import Screen

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a request raises when Discord refuses it or cannot be reached."""

ALREADY_ANSWERED = {EXPIRED, ACKNOWLEDGED}
"""Discord's codes for an answer that is too late, or that another worker gave first."""

INVALID_BODY = 50035
"""Discord's code for a message that it will not take, as with an emoji that it does not know."""

_PRIVATE = discord.MessageFlags.ephemeral.flag
_counter_for = cache(INTERACTIONS.labels)

_LONGEST_QUEUE_SECONDS = 1.4

ACKNOWLEDGE_SECONDS = 1.7
"""An answer that takes longer is acknowledged first, and sent once it is ready."""


@dataclass(slots=True)
class _Progress:
    """How far the answer to an interaction has come."""

    arrived: float = field(default_factory=time.monotonic)
    timer: asyncio.TimerHandle | None = None
    acknowledging: asyncio.Task[Any] | None = None
    has_answer: bool = False
    is_placeholder: bool = False  # Whether the next `tell` replaces the message below.
    message: int | str = "@original"


def note_arrival(interaction: discord.Interaction) -> None:
    """Count an interaction, and start timing its answer."""
    _counter_for(interaction.type.name).inc()
    interaction.extras["progress"] = _Progress()


def age(interaction: discord.Interaction) -> float:
    """Return the seconds since an interaction arrived."""
    return time.monotonic() - _progress(interaction).arrived


def acknowledge_if_slow(interaction: discord.Interaction, now: float) -> asyncio.TimerHandle:
    """Keep an interaction alive if its response is not on its way in time."""
    progress = _progress(interaction)

    def begin() -> None:
        progress.acknowledging = asyncio.create_task(_acknowledge(interaction))

    # In a rush it has waited in the gateway's socket, which used up some of its three seconds.
    # Its id tells when Discord made it. The limit guards against a wrong system clock.
    made_at = ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000
    queued = min(max(0, now - made_at), _LONGEST_QUEUE_SECONDS)
    progress.timer = asyncio.get_running_loop().call_later(ACKNOWLEDGE_SECONDS - queued, begin)
    return progress.timer


async def acknowledge(interaction: discord.Interaction) -> None:
    """Respond with no answer yet. The functions below then use the interaction's token."""
    if await _may_respond(interaction):
        await _acknowledge(interaction)


async def post(
    interaction: discord.Interaction, screen: Screen, *, private: bool = False
) -> tuple[int, bool]:
    """Answer with a new message. Return its id, and whether it turned out private."""
    data = message_json(screen) | {"flags": _PRIVATE if private else 0}
    progress = _progress(interaction)
    if await _may_respond(interaction):
        posted = (await call_back(interaction, Response.channel_message, data))["interaction"]
        progress.has_answer = True
        is_private = posted.get("response_message_ephemeral", False)
        return int(posted.get("response_message_id", 0)), is_private

    # A follow-up would take the place of a private "thinking", so that is filled in first.
    had_placeholder = progress.is_placeholder
    if had_placeholder:
        await _replace(interaction, Screen("…"))
    message = await _send(interaction, "POST", "", data, {"wait": "1"})
    progress.has_answer, progress.is_placeholder = True, False
    progress.message = int(message["id"])
    if had_placeholder:
        with suppress(*UNDELIVERED):
            await _send(interaction, "DELETE", "/messages/@original")
    return progress.message, bool(message["flags"] & _PRIVATE)


async def edit(interaction: discord.Interaction, screen: Screen) -> None:
    """Answer by changing the message that was pressed."""
    if await _may_respond(interaction):
        await call_back(interaction, Response.message_update, message_json(screen))
    else:
        await _send(interaction, "PATCH", "/messages/@original", message_json(screen))
    _progress(interaction).has_answer = True


async def defer(interaction: discord.Interaction) -> None:
    """Respond with a private "thinking", for `tell` to fill in."""
    if await _may_respond(interaction):
        await call_back(interaction, Response.deferred_channel_message, {"flags": _PRIVATE})
        replace_next(interaction)


async def suggest(interaction: discord.Interaction, values: Iterable[str]) -> None:
    """Answer an autocomplete, unless it is too late."""
    if await _may_respond(interaction):
        choices = [{"name": value, "value": value} for value in values]
        await call_back(interaction, Response.autocomplete_result, {"choices": choices})


def replace_next(interaction: discord.Interaction) -> None:
    """Have the next `tell` replace the answer instead of following it."""
    progress = _progress(interaction)
    progress.is_placeholder, progress.has_answer = True, False


async def tell(interaction: discord.Interaction, screen: Screen) -> None:
    """Say something that only the user sees. Autocomplete can say nothing, so it offers nothing."""
    progress = _progress(interaction)
    if interaction.type is discord.InteractionType.autocomplete:
        await suggest(interaction, ())
    elif await _may_respond(interaction):
        data = message_json(screen) | {"flags": _PRIVATE}
        await call_back(interaction, Response.channel_message, data, wants_receipt=False)
        progress.has_answer = True
    elif progress.is_placeholder:
        await _replace(interaction, screen)
        progress.has_answer, progress.is_placeholder = True, False
    else:
        await post(interaction, screen, private=True)


async def tell_in_place(interaction: discord.Interaction, screen: Screen) -> None:
    """Say something privately, in place of the pressed message if that is private too."""
    await (edit if is_private_press(interaction) else tell)(interaction, screen)


def is_private_press(interaction: discord.Interaction) -> bool:
    """Say whether it was made on a message that only its user sees."""
    return bool(interaction.message and interaction.message.flags.ephemeral)


def can_edit_pressed(interaction: discord.Interaction) -> bool:
    """Say whether Discord promises that this interaction's token reaches the pressed message."""
    return interaction.response.type in {Response.message_update, Response.deferred_message_update}


async def call_back(
    interaction: discord.Interaction, kind: Response, data: Json, *, wants_receipt: bool = True
) -> Any:
    """Send an interaction's one response. For a new message, return Discord's receipt."""
    path = f"/interactions/{interaction.id}/{interaction.token}/callback"
    query = {"with_response": "1"} if wants_receipt and kind is Response.channel_message else None
    call = Call("POST", path, {"type": kind.value, "data": data}, query)
    try:
        receipt = await sender_of(interaction.client).send(call)
    except Repeated:
        if not (receipt := await _lost_receipt(interaction, kind, data)):
            raise
    note_response(interaction, kind)
    ANSWER_SECONDS.observe(age(interaction))
    return receipt


def has_answer(interaction: discord.Interaction) -> bool:
    """Say whether the user has been shown more than an acknowledgement."""
    return _progress(interaction).has_answer


async def _lost_receipt(
    interaction: discord.Interaction, kind: Response, data: Json
) -> Json | None:
    """Stand in for the receipt of an earlier try, unless the response is plainly another's."""
    if kind is not Response.channel_message:
        return {"interaction": {}}
    message = await _send(interaction, "GET", "/messages/@original")
    is_private = bool(message["flags"] & _PRIVATE)
    if is_private and message["content"] != data["content"]:
        return None
    receipt = {"response_message_id": message["id"], "response_message_ephemeral": is_private}
    return {"interaction": receipt}


def _progress(interaction: discord.Interaction) -> _Progress:
    progress: _Progress = interaction.extras.get("progress") or _Progress()
    interaction.extras["progress"] = progress
    return progress


async def _may_respond(interaction: discord.Interaction) -> bool:
    """Say whether the response is still to be given, once any acknowledgement has gone out."""
    progress = _progress(interaction)
    if progress.timer:
        progress.timer.cancel()
    if progress.acknowledging:
        await progress.acknowledging
    return not interaction.response.is_done()


async def _acknowledge(interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        await call_back(interaction, Response.autocomplete_result, {"choices": []})
    elif interaction.message:
        await call_back(interaction, Response.deferred_message_update, {})
    else:  # It is private because a refusal may follow, and privacy cannot be changed later.
        await call_back(interaction, Response.deferred_channel_message, {"flags": _PRIVATE})
        replace_next(interaction)


async def _replace(interaction: discord.Interaction, screen: Screen) -> None:
    path = f"/messages/{_progress(interaction).message}"
    await _send(interaction, "PATCH", path, message_json(screen))


async def _send(
    interaction: discord.Interaction,
    method: str,
    path: str,
    body: Json | None = None,
    query: Json | None = None,
) -> Any:
    webhook = f"/webhooks/{interaction.application_id}/{interaction.token}"
    return await sender_of(interaction.client).send(Call(method, webhook + path, body, query))
