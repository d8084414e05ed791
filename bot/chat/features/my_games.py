"""The private list of one player's games."""

import discord

from bot.chat.delivery.replies import tell_in_place
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.language import phrase
from bot.screens import my_games as screens
from bot.sessions import my_games

feature = Feature()


@feature.command("ttt games", phrase("List your games, everywhere."), who=anyone)
async def list_games(responder: Responder, interaction: discord.Interaction) -> None:
    await turn_page(responder, interaction, 0)


@feature.button(screens.GAMES, who=anyone)
async def turn_page(responder: Responder, interaction: discord.Interaction, page: int) -> None:
    listing = await responder.run(interaction, my_games.list_games, page)
    await tell_in_place(interaction, screens.draw_games(listing))
