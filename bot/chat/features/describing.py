"""Playing in words, in a private message."""

from functools import partial

import discord

from bot.chat.delivery.replies import edit, tell
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.screens import describing as screens
from bot.sessions import playing

feature = Feature()


@feature.button(screens.DESCRIBE, who=anyone)
async def describe(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    game = await responder.run(interaction, playing.look_at, game_id)
    await responder.boards.mend(interaction, game)
    await responder.boards.keep_in_reach(interaction, game)
    await tell(interaction, screens.draw_in_words(game, interaction.user.id))


@feature.button(screens.REFRESH, who=anyone)
async def refresh(responder: Responder, interaction: discord.Interaction, game_id: int) -> None:
    game = await responder.run(interaction, playing.look_at, game_id)
    await edit(interaction, screens.draw_in_words(game, interaction.user.id))


@feature.button(screens.NAMED_MOVE, who=anyone)
async def play(
    responder: Responder, interaction: discord.Interaction, game_id: int, stamp: int, square: int
) -> None:
    draw = partial(screens.draw_in_words, user_id=interaction.user.id)
    # A description is never replaced as a board is, so it counts as the newest message.
    newest = interaction.id
    await responder.act_privately(interaction, draw, playing.tap, game_id, stamp, square, newest)
