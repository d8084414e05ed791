"""Stats and leaderboards. A command's answer is for everyone, and a button's is private."""

from collections.abc import Callable

import discord

from bot.chat.replies import edit, post, tell
from bot.chat.responder import Responder
from bot.language import speaking
from bot.screens.screen import Screen
from bot.screens.standings import draw_leaderboard, draw_stats
from bot.sessions import admin, standings


async def show_stats(
    responder: Responder, interaction: discord.Interaction, user_id: int, variant: str | None = None
) -> None:
    """Show a player's card."""
    stats = await responder.run(interaction, standings.stats, user_id, variant)
    await _show(responder, interaction, lambda: draw_stats(stats))


async def show_leaderboard(
    responder: Responder, interaction: discord.Interaction, variant: str | None, page: int = 0
) -> None:
    """Show a page of a leaderboard."""
    leaderboard = await responder.run(interaction, standings.leaderboard, variant, page)
    await _show(responder, interaction, lambda: draw_leaderboard(leaderboard))


async def _show(
    responder: Responder, interaction: discord.Interaction, draw: Callable[[], Screen]
) -> None:
    if pressed := interaction.message:
        await (edit if pressed.flags.ephemeral else tell)(interaction, draw())
    else:
        with speaking(await responder.run(interaction, admin.shared_language)):
            await post(interaction, draw())
