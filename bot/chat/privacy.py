"""What users decide about themselves: whether to be challenged, and whether to be remembered."""

import discord

from bot.chat.replies import edit, tell
from bot.chat.responder import Responder
from bot.screens import notices
from bot.sessions import challenges, forgetting


async def allow_challenges(
    responder: Responder, interaction: discord.Interaction, *, allow: bool
) -> None:
    """Turn challenges to the user on or off, and confirm it."""
    await responder.run(interaction, challenges.allow_challenges, allow=allow)
    await tell(interaction, notices.challenges(allowed=allow))


async def forget(responder: Responder, interaction: discord.Interaction) -> None:
    """Erase the user, confirm it, and show the games that this ended."""
    ended, _ = await responder.run(
        interaction, lambda db, request: forgetting.forget(db, request.user_id, request.now)
    )
    try:
        await edit(interaction, notices.notice(notices.ERASED))
    finally:
        for game in ended:
            await responder.boards.redraw(game)
