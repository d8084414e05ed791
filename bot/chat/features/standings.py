"""Stats and leaderboards. A command's answer is for everyone, and a button's is private."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.chat.delivery.replies import edit, post, tell
from bot.chat.feature import VARIANT_CHOICES, Feature, anyone
from bot.chat.responding import Responder
from bot.language import phrase, speaking
from bot.screens import standings as screens
from bot.screens.screen import Screen
from bot.sessions import admin, standings

feature = Feature()


@feature.command("ttt stats", phrase("Show a player's record and rating here."), who=anyone)
@app_commands.describe(player=phrase("Whose stats to show (default: yours)"))
async def stats(
    responder: Responder, interaction: discord.Interaction, player: discord.User | None = None
) -> None:
    await show_stats(responder, interaction, (player or interaction.user).id)


@feature.button(screens.STATS, who=anyone)
async def show_stats(
    responder: Responder, interaction: discord.Interaction, user_id: int, variant: str | None = None
) -> None:
    stats = await responder.run(interaction, standings.stats, user_id, variant)
    await _show(responder, interaction, lambda: screens.draw_stats(stats))


@feature.command("ttt leaderboard", phrase("Show the best players here."), who=anyone)
@app_commands.describe(variant=phrase("Which ratings to show"))
@app_commands.choices(variant=VARIANT_CHOICES)
async def leaderboard(
    responder: Responder, interaction: discord.Interaction, variant: str | None = None
) -> None:
    await show_leaderboard(responder, interaction, variant)


@feature.button(screens.LEADERBOARD, who=anyone)
async def show_leaderboard(
    responder: Responder, interaction: discord.Interaction, variant: str | None, page: int = 0
) -> None:
    leaderboard = await responder.run(interaction, standings.leaderboard, variant, page)
    await _show(responder, interaction, lambda: screens.draw_leaderboard(leaderboard))


async def _show(
    responder: Responder, interaction: discord.Interaction, draw: Callable[[], Screen]
) -> None:
    if pressed := interaction.message:
        await (edit if pressed.flags.ephemeral else tell)(interaction, draw())
    else:
        with speaking(await responder.run(interaction, admin.shared_language)):
            await post(interaction, draw())
