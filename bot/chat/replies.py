"""An interaction's response: giving it, timing it, and apologising if that is all there is."""

import logging
import time
from functools import cache

import aiohttp
import discord
from discord import InteractionResponseType as Response

from bot.chat.callback import call_back
from bot.chat.wire import arguments, respond
from bot.language import say
from bot.metrics import ANSWER_SECONDS, ERRORS, INTERACTIONS
from bot.screens import notices
from bot.screens.screen import Screen
from bot.storage.database import Unavailable
from bot.storage.games import Erased

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a request raises when Discord refuses it or cannot be reached."""

ALREADY_ANSWERED = {10062, 40060}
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
    flags = _PRIVATE if private else 0
    receipt = await respond(interaction, Response.channel_message, screen, flags=flags)
    _note_answer(interaction)
    posted = receipt["interaction"]
    is_private = posted.get("response_message_ephemeral", False)
    return int(posted.get("response_message_id", 0)), is_private


async def edit(interaction: discord.Interaction, screen: Screen) -> None:
    """Respond by changing the message that was pressed."""
    await respond(interaction, Response.message_update, screen)
    _note_answer(interaction)


async def defer(interaction: discord.Interaction) -> None:
    """Respond with a private "thinking", for `tell` to fill in."""
    await call_back(interaction, Response.deferred_channel_message, {"flags": _PRIVATE})
    _note_answer(interaction)
    take_back(interaction)


def take_back(interaction: discord.Interaction) -> None:
    """Have the next `tell` replace the response instead of following it."""
    interaction.extras["replace"] = True


async def tell(interaction: discord.Interaction, screen: Screen) -> None:
    """Say something that only the user sees. Autocomplete can say nothing, so it offers nothing."""
    if interaction.type is discord.InteractionType.autocomplete:
        await interaction.response.autocomplete([])
    elif interaction.extras.pop("replace", False):
        await interaction.edit_original_response(**arguments(screen))
    elif interaction.response.is_done():
        await interaction.followup.send(**arguments(screen), ephemeral=True)
    else:
        await post(interaction, screen, private=True)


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


def _note_answer(interaction: discord.Interaction) -> None:
    ANSWER_SECONDS.observe(time.monotonic() - interaction.extras["arrived"])
