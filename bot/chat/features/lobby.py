"""The lobby, and the private choices behind its More."""

from typing import Any

import discord

from bot.chat.delivery.replies import edit, post, tell
from bot.chat.feature import Feature, anyone, picked_ids
from bot.chat.features.starting import begin
from bot.chat.responding import Responder
from bot.language import phrase, speaking
from bot.model import COMPUTER
from bot.screens import lobby as screens
from bot.screens.invitations import MORE
from bot.sessions import admin, lobby, starting
from bot.sessions.request import Refused, Setup

feature = Feature()


@feature.command(
    "ttt lobby", phrase("Post a message to pin, whose buttons start games."), who=anyone
)
async def post_lobby(responder: Responder, interaction: discord.Interaction) -> None:
    with speaking(await responder.run(interaction, admin.shared_language)):
        await post(interaction, screens.draw_lobby(is_alone=interaction.context.dm_channel))


@feature.button(MORE, who=anyone)
async def show_more(
    responder: Responder, interaction: discord.Interaction, variant: str | None, pace: str | None
) -> None:
    screen = screens.draw_more(await responder.run(interaction, lobby.visit), variant, pace)
    await (edit if variant else tell)(interaction, screen)  # Only its own menus name a variant.


@feature.button(screens.PICK, who=anyone)
async def challenge_picked(
    responder: Responder, interaction: discord.Interaction, variant: str | None, pace: str | None
) -> None:
    if len(picked := picked_ids(interaction)) != 1:
        raise Refused("unknown button")
    data: Any = interaction.data
    user, member = (
        data.get("resolved", {}).get(kind, {}).get(str(picked[0])) for kind in ("users", "members")
    )
    is_me = interaction.client.user and picked[0] == interaction.client.user.id
    if user and user.get("bot") and not is_me:
        raise Refused("a bot")
    setup = Setup(variant, opponent_id=COMPUTER if is_me else picked[0], pace=pace)
    roles = list(map(int, member["roles"])) if member and not is_me else None
    await begin(
        responder, interaction, starting.start, setup, opponent_roles=roles, goes_ahead=True
    )
