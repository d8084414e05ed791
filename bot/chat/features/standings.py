"""Stats and leaderboards. A command's answer is for everyone, if it has anything to show."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.chat.delivery.replies import post, tell_in_place
from bot.chat.feature import VARIANT_CHOICES, Feature, anyone
from bot.chat.library import can_post
from bot.chat.responding import Responder
from bot.language import phrase, speaking
from bot.screens import standings as screens
from bot.screens.screen import Screen
from bot.sessions import admin, standings

feature = Feature()

_MOST_REFILLS = 3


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
    await _show(responder, interaction, lambda: screens.draw_stats(stats), bool(stats.records))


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
    for _ in range(_MOST_REFILLS):  # Those who move up onto the page may have left too.
        if not (gone := await _who_has_left(responder, interaction, leaderboard)):
            break
        await responder.run(interaction, standings.note_departures, gone)
        leaderboard = await responder.run(interaction, standings.leaderboard, variant, page)
    draw = partial(screens.draw_leaderboard, leaderboard)
    await _show(responder, interaction, draw, bool(leaderboard.leaders))


async def _who_has_left(
    responder: Responder, interaction: discord.Interaction, leaderboard: standings.Leaderboard
) -> set[int]:
    if not (interaction.guild_id and can_post(interaction)):
        return set()
    others = [user_id for user_id, _ in leaderboard.leaders if user_id != interaction.user.id]
    return await responder.departures.find(interaction.client, interaction.guild_id, others)


async def _show(
    responder: Responder,
    interaction: discord.Interaction,
    draw: Callable[[], Screen],
    is_worth_sharing: bool,
) -> None:
    if interaction.message or not is_worth_sharing:
        await tell_in_place(interaction, draw())
    else:
        with speaking(await responder.run(interaction, admin.shared_language)):
            await post(interaction, draw())
