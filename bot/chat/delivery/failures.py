"""When an interaction cannot be served: logging why, and apologising."""

import logging

import discord
from cachetools.func import ttl_cache

from bot.chat.delivery.limits import HeldBack
from bot.chat.delivery.replies import ALREADY_ANSWERED, UNDELIVERED, has_answer, tell
from bot.language import say
from bot.metrics import ERRORS
from bot.screens import notices
from bot.screens.screen import Screen
from bot.storage.database import Overloaded, Unavailable
from bot.storage.games import Erased

log = logging.getLogger(__name__)


async def apologise(interaction: discord.Interaction, text: str) -> None:
    """Tell the user why nothing happened, unless they have had an answer. This never raises."""
    try:
        if not has_answer(interaction):
            await tell(interaction, Screen(text))
    except UNDELIVERED as error:
        log.debug("interaction %d got no apology: %r", interaction.id, error)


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
        if isinstance(error, Overloaded):  # These come in thousands.
            _warn_once_a_minute(str(error))
        elif not isinstance(error, HeldBack):  # `Limits` has logged why it holds requests back.
            log.warning("interaction %d failed: %r", interaction.id, error)
    else:
        ERRORS.labels("bug").inc()
        log.error("interaction %d failed", interaction.id, exc_info=error)
    await apologise(interaction, say(notices.UNAVAILABLE if is_outage else notices.APOLOGY))


@ttl_cache(ttl=60)
def _warn_once_a_minute(cause: str) -> None:
    log.warning("interactions are failing: %s", cause)
