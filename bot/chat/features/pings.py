"""Pings that no answer has carried, and the switch that turns all pings off."""

import discord
from discord import app_commands

from bot.chat.delivery.replies import tell_in_place
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.language import phrase
from bot.screens import pings as screens
from bot.sessions import pings

feature = Feature()


@feature.command("ttt pings", phrase("Turn pings about your games off or on."), who=anyone)
@app_commands.describe(allow=phrase("Whether I may ping you when a game needs you"))
async def allow_pings(responder: Responder, interaction: discord.Interaction, allow: bool) -> None:
    await responder.run(interaction, pings.allow_pings, allow=allow)
    await tell_in_place(interaction, screens.draw_switch(allowed=allow))


@feature.button(screens.SWITCH, who=anyone)
async def switch(responder: Responder, interaction: discord.Interaction, state: str) -> None:
    await allow_pings(responder, interaction, allow=state == "on")


@feature.on(pings.PingDue)
def ping(responder: Responder, event: pings.PingDue) -> None:
    responder.spawn(responder.boards.ping(event.game, event.user_id))
