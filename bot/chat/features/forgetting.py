"""Erasing what is stored about a user, at their own request."""

import discord

from bot.chat.delivery.replies import edit, tell_in_place
from bot.chat.feature import Feature, anyone
from bot.chat.responding import Responder
from bot.language import phrase
from bot.screens import forgetting as screens
from bot.screens.notices import notice
from bot.sessions import forgetting

feature = Feature()


@feature.command("ttt forget", phrase("Erase what is stored about you."), who=anyone)
@feature.button(screens.ASK, who=anyone)
async def ask(responder: Responder, interaction: discord.Interaction) -> None:
    await tell_in_place(interaction, screens.ask_to_forget())


@feature.button(screens.ERASE, who=anyone)
async def forget(responder: Responder, interaction: discord.Interaction) -> None:
    await responder.run(
        interaction, lambda db, request: forgetting.forget(db, request.user_id, request.now)
    )
    await edit(interaction, notice(screens.ERASED))


@feature.button(screens.KEEP, who=anyone)
async def keep(responder: Responder, interaction: discord.Interaction) -> None:
    await edit(interaction, notice(screens.KEPT))
