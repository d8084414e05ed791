"""Answering a challenge, and the switch that turns them off."""

import discord
from discord import app_commands

from bot.chat.delivery.replies import tell_in_place
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.language import phrase
from bot.screens import challenge as screens
from bot.sessions import challenges

feature = Feature(refusals=screens.REFUSALS)


@feature.button(screens.ACCEPT, who=anyone)
async def accept(
    responder: Responder, interaction: discord.Interaction, game_id: int, leaving: int | None = None
) -> None:
    await responder.act(interaction, challenges.accept, game_id, leaving)


@feature.button(screens.DECLINE, who=anyone)
async def decline(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    await responder.act(interaction, challenges.decline, game_id)


@feature.button(screens.WITHDRAW, who=anyone)
async def withdraw(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    await responder.act(interaction, challenges.withdraw, game_id)


@feature.button(screens.PLAY_COMPUTER, who=anyone)
async def give_way(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    await responder.act(interaction, challenges.play_computer_instead, game_id)


@feature.command("ttt challenges", phrase("Turn challenges to you off or on."), who=anyone)
@app_commands.describe(allow=phrase("Whether people may challenge you"))
async def allow_challenges(
    responder: Responder, interaction: discord.Interaction, allow: bool
) -> None:
    await responder.run(interaction, challenges.allow_challenges, allow=allow)
    await tell_in_place(interaction, screens.draw_switch(allowed=allow))


@feature.button(screens.SWITCH, who=anyone)
async def switch(responder: Responder, interaction: discord.Interaction, state: str) -> None:
    await allow_challenges(responder, interaction, allow=state == "on")
